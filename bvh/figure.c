#include "bvh/figure.h"

#include "bvh/shape/hitbox.h"
#include "core/base/maths.h"

static void prepare_hitbox(bvh_figure *figure, uint32_t index)
{
    const rsv_hitbox *hitbox = &figure->hitboxes[index];
    uint32_t number = index / BVH_WIDTH, slot = index % BVH_WIDTH, bit = 1u << slot;
    bvh_hitbox_block *block = &figure->blocks[number];
    rsv_vec3 center = hitbox_center(hitbox), span = rsv_vec3_sub(hitbox->b, hitbox->a);
    float half_length = rsv_vec3_length(span) / 2;
    rsv_vec3 axis = half_length > 0 ? rsv_vec3_unit(span) : (rsv_vec3){0, 1, 0};

    if (hitbox->bone == RSV_BONE_ROOT) {
        block->rest[slot].position = center;
        center = (rsv_vec3){0};
    } else {
        block->bone[slot] = hitbox->bone;

        block->moving_bits |= bit;
    }
    block->capsules[slot] = (bvh_capsule){center, hitbox->radius, axis, half_length};
    float furthest_end = greatest(rsv_vec3_length(rsv_vec3_along(center, axis, half_length)),
                                  rsv_vec3_length(rsv_vec3_along(center, axis, -half_length)));
    block->bound[slot] =
        (furthest_end + hitbox->radius + rsv_vec3_length(hitbox->half)) * (1 + 0x1p-14f);
    block->used_bits |= bit;
    block->box_bits |= hitbox->shape == RSV_SHAPE_BOX ? bit : 0;
}

/* A body whose parts hang together is no longer than all of them in a row, whatever its units. */
static bvh_sketch_scale choose_sketch_scale(const bvh_figure *figure)
{
    float range = 0x1p-40f;
    for (uint32_t i = 0; i < figure->hitbox_count; i++)
        range += 1.5f * figure->blocks[i / BVH_WIDTH].bound[i % BVH_WIDTH];
    range = least(range, RSV_MAX_COORDINATE / 2);
    /* Ten bits have 512 steps each way; two are left for rounding. Each axis is off by under one.
     */
    const float step = range / 510, unit = step * 0x1p-22f;
    return (bvh_sketch_scale){range * range, 1 / unit, unit, 1.75f * step};
}

void rsv_bvh_figure_prepare(bvh_figure *figure)
{
    figure->block_count = figure_blocks_for(figure->hitbox_count);
    figure->bone_count = 0;
    for (uint32_t i = 0; i < figure->hitbox_count; i++) {
        uint32_t bone = figure->hitboxes[i].bone;
        if (bone != RSV_BONE_ROOT && bone >= figure->bone_count)
            figure->bone_count = bone + 1;
    }
    for (uint32_t number = 0; number < figure->block_count; number++) {
        bvh_hitbox_block *block = &figure->blocks[number];
        *block = (bvh_hitbox_block){0};
        for (uint32_t slot = 0; slot < BVH_WIDTH; slot++) {
            block->bound[slot] = -INFINITY;
            block->rest[slot] = rsv_transform_at(0, 0, 0);
        }
    }

    for (uint32_t i = 0; i < figure->hitbox_count; i++)
        prepare_hitbox(figure, i);
    figure->sketch = choose_sketch_scale(figure);
}

rsv_transform rsv_bvh_figure_bone(const bvh_stance *stance, uint32_t hitbox)
{
    rsv_transform bone = rsv_transform_at(0, 0, 0);
    if (stance->figure->hitboxes[hitbox].bone != RSV_BONE_ROOT) {
        const float *stored = stance->pose + pose_offset(stance->figure, hitbox);
        memcpy(&bone.position, stored, sizeof bone.position);
        memcpy(&bone.rotation, stored + POSE_ROTATION, sizeof bone.rotation);
    }
    return bone;
}

rsv_hitbox rsv_bvh_figure_hitbox(const bvh_stance *from, const bvh_stance *to, float fraction,
                                 uint32_t hitbox)
{
    rsv_transform before = rsv_bvh_figure_bone(from, hitbox);
    rsv_transform after = rsv_bvh_figure_bone(to, hitbox);
    return rsv_bvh_hitbox_moved(&from->figure->hitboxes[hitbox],
                                rsv_transform_blend(before, after, fraction));
}
