#include "bvh/hitbox/set.h"

#include "bvh/shape/hitbox.h"
#include "core/base/maths.h"

static void prepare_hitbox(bvh_hitbox_set *set, uint32_t index)
{
    const rsv_hitbox *hitbox = &set->hitboxes[index];
    const uint32_t slot = index % BVH_WIDTH;
    bvh_hitbox_block *block = &set->blocks[index / BVH_WIDTH];
    rsv_vec3 center = hitbox_center(hitbox);
    const rsv_vec3 span = rsv_vec3_sub(hitbox->b, hitbox->a);
    const float half_length = rsv_vec3_length(span) / 2;
    const rsv_vec3 axis = half_length > 0 ? rsv_vec3_unit(span) : (rsv_vec3){0, 1, 0};

    if (hitbox->bone == RSV_BONE_ROOT) {
        block->rest[slot].position = center;
        center = (rsv_vec3){0};
    } else {
        block->bone[slot] = hitbox->bone;
        block->moving_bits |= 1u << slot;
        set->bone_count = hitbox->bone < set->bone_count ? set->bone_count : hitbox->bone + 1;
    }
    const bool is_box = hitbox->shape == RSV_SHAPE_BOX;
    float *capsule = set->capsules + bone_offset(index);
    quad_store(capsule, quad_of_four(center.x, center.y, center.z, is_box ? -1 : hitbox->radius));
    quad_store(capsule + BONE_ROTATION, quad_of_four(axis.x, axis.y, axis.z, half_length));
    const float lever = block->levers[slot] = rsv_vec3_length(center);
    block->centers[slot] = center.x;
    block->centers[BVH_WIDTH + slot] = center.y;
    block->centers[2 * BVH_WIDTH + slot] = center.z;
    set->is_centered &= vec3_is_zero(center);
    /* A rotation that is not quite of length one moves the centre a little. */
    set->bounds[index] =
        (half_length + hitbox->radius + rsv_vec3_length(hitbox->half)) * (1 + 0x1p-14f) +
        lever * 8 * BVH_ROTATION_TOLERANCE;
    set->reach = greatest(set->reach, lever + set->bounds[index]);
}

static void prepare_lines(bvh_hitbox_set *set)
{
    const uint32_t count = sift_lines_for(set->hitbox_count);
    set->largest_bound = BVH_LEAST_PADDING;
    for (uint32_t i = 0; i < set->hitbox_count; i++)
        set->largest_bound = greatest(set->largest_bound, set->bounds[i]);
    memset(set->lines, 0, count * sizeof *set->lines);
    for (uint32_t i = 0; i < set->hitbox_count; i++) {
        bvh_sift_line *line = &set->lines[i / BVH_SIFT_WIDTH];
        line->bounds[i % BVH_SIFT_WIDTH] =
            (int16_t)ceilf(set->bounds[i] / set->largest_bound * INT16_MAX);
        line->used |= (uint16_t)(1u << i % BVH_SIFT_WIDTH);
    }
    for (uint32_t i = set->hitbox_count; i < count * BVH_SIFT_WIDTH; i++)
        set->bounds[i] = -INFINITY;
}

void rsv_bvh_hitbox_set_prepare(bvh_hitbox_set *set)
{
    set->block_count = hitbox_blocks_for(set->hitbox_count);
    set->bone_count = 0;
    set->reach = 0;
    set->is_centered = true;
    for (uint32_t number = 0; number < set->block_count; number++) {
        set->blocks[number] = (bvh_hitbox_block){0};
        for (uint32_t slot = 0; slot < BVH_WIDTH; slot++)
            set->blocks[number].rest[slot] = rsv_transform_at(0, 0, 0);
    }
    for (uint32_t i = 0; i < set->hitbox_count; i++)
        prepare_hitbox(set, i);
    uint32_t in_a_row = 0;
    while (in_a_row < set->hitbox_count && set->hitboxes[in_a_row].bone == in_a_row)
        in_a_row++;
    set->blocks_in_a_row = in_a_row / BVH_WIDTH;
    prepare_lines(set);
}
