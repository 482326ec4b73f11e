#include "bvh/figure.h"

#include "bvh/shape/hitbox.h"
#include "bvh/transform.h"

static void store_vec3(float *rows, uint32_t slot, rsv_vec3 v)
{
    rows[slot] = v.x;
    rows[BVH_WIDTH + slot] = v.y;
    rows[2 * BVH_WIDTH + slot] = v.z;
}

static void prepare_hitbox(bvh_figure *figure, uint32_t index)
{
    const rsv_hitbox *hitbox = &figure->hitboxes[index];
    uint32_t number = index / BVH_WIDTH, slot = index % BVH_WIDTH, bit = 1u << slot;
    bvh_hitbox_block *block = &figure->blocks[number];
    rsv_vec3 center = hitbox_center(hitbox), span = rsv_vec3_sub(hitbox->b, hitbox->a);
    float half_length = rsv_vec3_length(span) / 2;
    rsv_vec3 axis = half_length > 0 ? rsv_vec3_unit(span) : (rsv_vec3){0, 1, 0};

    if (hitbox->bone == RSV_BONE_ROOT) {
        store_vec3(figure->rest_pose + pose_positions(number), slot, center);
        center = (rsv_vec3){0};
    } else {
        block->bone[slot] = hitbox->bone;
        block->moving[slot] = 1;
        block->moving_bits |= bit;
    }
    store_vec3((float *)block->center, slot, center);
    store_vec3((float *)block->axis, slot, axis);
    block->half_length[slot] = half_length;
    block->radius[slot] = hitbox->radius;
    float furthest_end = greatest(rsv_vec3_length(rsv_vec3_along(center, axis, half_length)),
                                  rsv_vec3_length(rsv_vec3_along(center, axis, -half_length)));
    block->bound[slot] =
        (furthest_end + hitbox->radius + rsv_vec3_length(hitbox->half)) * (1 + 0x1p-14f);
    block->used_bits |= bit;
    block->box_bits |= hitbox->shape == RSV_SHAPE_BOX ? bit : 0;
    block->centered &= vec3_largest(center) == 0;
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
    memset(figure->rest_pose, 0, pose_floats(figure->block_count) * sizeof(float));
    for (uint32_t number = 0; number < figure->block_count; number++) {
        bvh_hitbox_block *block = &figure->blocks[number];
        *block = (bvh_hitbox_block){.centered = 1};
        for (uint32_t slot = 0; slot < BVH_WIDTH; slot++) {
            block->bound[slot] = -INFINITY;
            block->bone[slot] = figure->bone_count - 1;
            figure->rest_pose[pose_rotations(figure, number) + BLOCK_POSITION_FLOATS + slot] = 1;
        }
    }
    for (uint32_t i = 0; i < figure->hitbox_count; i++)
        prepare_hitbox(figure, i);
}

rsv_transform rsv_bvh_figure_bone(const bvh_stance *stance, uint32_t hitbox)
{
    if (stance->figure->hitboxes[hitbox].bone == RSV_BONE_ROOT)
        return rsv_transform_at(0, 0, 0);
    const size_t row = BVH_WIDTH;
    uint32_t block = hitbox / BVH_WIDTH, slot = hitbox % BVH_WIDTH;
    const float *p = stance->pose + pose_positions(block) + slot;
    const float *q = stance->pose + pose_rotations(stance->figure, block) + slot;
    return (rsv_transform){{p[0], p[row], p[2 * row]}, {q[0], q[row], q[2 * row], q[3 * row]}};
}

rsv_hitbox rsv_bvh_figure_hitbox(const bvh_stance *from, const bvh_stance *to, float fraction,
                                 uint32_t hitbox)
{
    rsv_transform before = rsv_bvh_figure_bone(from, hitbox);
    rsv_transform after = rsv_bvh_figure_bone(to, hitbox);
    return rsv_bvh_hitbox_moved(&from->figure->hitboxes[hitbox],
                                transform_blend(&before, &after, fraction));
}
