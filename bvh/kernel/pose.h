/* Storing a character's pose, and bounding it. */
#ifndef RSV_BVH_KERNEL_POSE_H
#define RSV_BVH_KERNEL_POSE_H

#include "bvh/kernels.h"
#include "bvh/simd/lanes.h"
#include "bvh/transform.h"

BVH_INLINE m8 is_unit(q8 rotation)
{
    return f8_at_most(f8_abs(f8_sub(q8_dot(rotation, rotation), f8_all(1))),
                      f8_all(BVH_ROTATION_TOLERANCE));
}

/* Dividing by the largest part first keeps the squares in range. No length gives NaN. */
BVH_INLINE q8 normalised(q8 q)
{
    f8 largest = f8_max(v8_largest(q.axis), f8_abs(q.w));
    q = (q8){{f8_div(q.axis.x, largest), f8_div(q.axis.y, largest), f8_div(q.axis.z, largest)},
             f8_div(q.w, largest)};
    f8 factor = f8_div(f8_all(1), f8_sqrt(q8_dot(q, q)));
    return (q8){v8_scale(q.axis, factor), f8_mul(q.w, factor)};
}

BVH_INLINE q8 q8_select(m8 mask, q8 a, q8 b)
{
    return (q8){v8_select(mask, a.axis, b.axis), f8_select(mask, a.w, b.w)};
}

BVH_INLINE m8 is_in_range(v8 position)
{
    const f8 limit = f8_all(RSV_MAX_COORDINATE);
    return m8_and(
        m8_and(f8_at_most(f8_abs(position.x), limit), f8_at_most(f8_abs(position.y), limit)),
        f8_at_most(f8_abs(position.z), limit));
}

static uint32_t KERNEL(store_pose)(const bvh_figure *figure, const rsv_transform *bones,
                                   size_t stride, float *pose)
{
    for (uint32_t number = 0; number < figure->block_count; number++) {
        const bvh_hitbox_block *block = &figure->blocks[number];
        const size_t positions = pose_positions(number), rotations = pose_rotations(figure, number);
        const void *sources[8];
        for (int slot = 0; slot < 8; slot++)
            sources[slot] = (const char *)bones + block->bone[slot] * stride;
        v8 position = v8_gather(sources, offsetof(rsv_transform, position), NULL);
        q8 rotation = q8_gather(sources, offsetof(rsv_transform, rotation));
        if (block->moving_bits != 0xff) {
            m8 moving = f8_less(f8_all(0), f8_load(block->moving));
            position = v8_select(moving, position, v8_load(figure->rest_pose + positions));
            rotation = q8_select(moving, rotation, q8_load(figure->rest_pose + rotations));
        }
        if (m8_bits(m8_and(is_unit(rotation), is_in_range(position))) != 0xff) {
            rotation = q8_select(is_unit(rotation), rotation, normalised(rotation));
            uint32_t bad = m8_bits(m8_and(is_unit(rotation), is_in_range(position))) ^ 0xff;
            if (bad)
                return block->bone[bits_lowest(bad)];
        }
        v8_store(pose + positions, position);
        q8_store(pose + rotations, rotation);
    }
    return UINT32_MAX;
}

/* The box of the bone spheres, which hold the hitboxes however their bones turn. */
static void KERNEL(bound_figure)(const bvh_stance *stance, bvh_bounds *bounds)
{
    rsv_vec3 rows[3];
    quat_rows(stance->root.rotation, rows);
    const f8 nothing = f8_all(-INFINITY);
    f8 below[3] = {nothing, nothing, nothing}, above[3] = {nothing, nothing, nothing};
    f8 arm_squared = f8_all(0);
    for (uint32_t number = 0; number < stance->figure->block_count; number++) {
        v8 bone = v8_load(stance->pose + pose_positions(number));
        f8 bound = f8_load(stance->figure->blocks[number].bound);
        arm_squared = f8_max(arm_squared, v8_dot(bone, bone));
        for (int axis = 0; axis < 3; axis++) {
            v8 row = {f8_all(rows[axis].x), f8_all(rows[axis].y), f8_all(rows[axis].z)};
            f8 turned = v8_rough_dot(row, bone);
            below[axis] = f8_max(below[axis], f8_sub(bound, turned));
            above[axis] = f8_max(above[axis], f8_add(bound, turned));
        }
    }
    float up[4];
    quad_store(up, f8_greatest(above[0], above[1], above[2], arm_squared));
    rsv_vec3 at = stance->root.position;
    quad root = quad_of(at.x, at.y, at.z);
    bounds->box = box_of(quad_sub(root, f8_greatest(below[0], below[1], below[2], arm_squared)),
                         quad_add(root, quad_load(up)));
    bounds->arm = sqrtf(up[3]);
}

#endif
