/* Storing a character's pose, and bounding it. */
#ifndef RSV_BVH_KERNEL_POSE_H
#define RSV_BVH_KERNEL_POSE_H

#include "bvh/kernels.h"
#include "bvh/simd/lanes.h"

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

/* Eight roots' rotations as matrices: matrices[row][column][root]. */
BVH_INLINE void store_matrices(q8 q, float matrices[3][3][BVH_WIDTH])
{
    const v8 twice = v8_scale(q.axis, f8_div(f8_all(2), q8_dot(q, q))), skew = v8_scale(twice, q.w);
    const f8 xx = f8_mul(twice.x, q.axis.x), yy = f8_mul(twice.y, q.axis.y),
             zz = f8_mul(twice.z, q.axis.z);
    const f8 xy = f8_mul(twice.x, q.axis.y), yz = f8_mul(twice.y, q.axis.z),
             zx = f8_mul(twice.z, q.axis.x);
    const f8 one = f8_all(1);
    v8_store((float *)matrices[0],
             (v8){f8_sub(one, f8_add(yy, zz)), f8_sub(xy, skew.z), f8_add(zx, skew.y)});
    v8_store((float *)matrices[1],
             (v8){f8_add(xy, skew.z), f8_sub(one, f8_add(xx, zz)), f8_sub(yz, skew.x)});
    v8_store((float *)matrices[2],
             (v8){f8_sub(zx, skew.y), f8_add(yz, skew.x), f8_sub(one, f8_add(xx, yy))});
}

/* Copies a block's bones into the pose. Returns the bits of those that are bad. */
BVH_INLINE uint32_t store_block(const bvh_posing *posing, uint32_t number, size_t stride)
{
    const bvh_figure *figure = posing->figure;
    const bvh_hitbox_block *block = &figure->blocks[number];
    const size_t positions = pose_positions(number), rotations = pose_rotations(figure, number);
    const void *sources[8];
    for (int slot = 0; slot < 8; slot++)
        sources[slot] = (const char *)posing->bones + block->bone[slot] * stride;
    v8 position = v8_gather(sources, offsetof(rsv_transform, position), NULL);
    q8 rotation = q8_gather(sources, offsetof(rsv_transform, rotation));
    if (block->moving_bits != 0xff) {
        m8 moving = f8_less(f8_all(0), f8_load(block->moving));
        position = v8_select(moving, position, v8_load(figure->rest_pose + positions));
        rotation = q8_select(moving, rotation, q8_load(figure->rest_pose + rotations));
    }
    /* The sum is there to catch a NaN, which a maximum may drop. */
    const f8 size =
        f8_rough_mul_add(f8_add(position.x, position.y), f8_all(0), v8_largest(position));
    const m8 in_range = f8_at_most(size, f8_all(RSV_MAX_COORDINATE));
    uint32_t good = m8_bits(m8_and(is_unit(rotation), in_range));
    if (good != 0xff) {
        rotation = q8_select(is_unit(rotation), rotation, normalised(rotation));
        good = m8_bits(m8_and(is_unit(rotation), in_range));
    }
    v8_store(posing->store + positions, position);
    q8_store(posing->store + rotations, rotation);
    return good ^ 0xff;
}

BVH_INLINE void store_pose(bvh_posing *posing, size_t stride)
{
    posing->bad_bone = UINT32_MAX;
    for (uint32_t number = 0; posing->bones && number < posing->figure->block_count; number++) {
        const uint32_t bad = store_block(posing, number, stride);
        if (bad) {
            posing->bad_bone = posing->figure->blocks[number].bone[bits_lowest(bad)];
            return;
        }
    }
}

/* The box of the bone spheres, which hold the hitboxes however their bones turn. The root's matrix
 * has its entries BVH_WIDTH floats apart. */
BVH_INLINE void bound_pose(bvh_posing *posing, const float *matrix)
{
    const f8 nothing = f8_all(-INFINITY);
    f8 below[3] = {nothing, nothing, nothing}, above[3] = {nothing, nothing, nothing};
    f8 arm_squared = f8_all(0);
    for (uint32_t number = 0; number < posing->figure->block_count; number++) {
        v8 bone = v8_load(posing->pose + pose_positions(number));
        f8 bound = f8_load(posing->figure->blocks[number].bound);
        arm_squared = f8_max(arm_squared, v8_rough_dot(bone, bone));
        for (size_t axis = 0; axis < 3; axis++) {
            const float *row = matrix + axis * 3 * BVH_WIDTH;
            f8 turned = v8_rough_dot(
                (v8){f8_all(row[0]), f8_all(row[BVH_WIDTH]), f8_all(row[2 * BVH_WIDTH])}, bone);
            below[axis] = f8_max(below[axis], f8_sub(bound, turned));
            above[axis] = f8_max(above[axis], f8_add(bound, turned));
        }
    }
    float up[4];
    quad_store(up, f8_greatest(above[0], above[1], above[2], arm_squared));
    const quad root = quad_load(&posing->root);
    posing->bounds.box =
        box_of(quad_sub(root, f8_greatest(below[0], below[1], below[2], arm_squared)),
               quad_add(root, quad_load(up)));
    posing->bounds.arm = sqrtf(up[3]);
}

static void KERNEL(pose_figures)(bvh_posing *posings, uint32_t count, size_t stride)
{
    alignas(32) float matrices[BVH_POSINGS / 8][3][3][BVH_WIDTH];
    for (uint32_t first = 0; first < count; first += 8) {
        const void *picked[8];
        for (uint32_t i = 0; i < 8; i++)
            picked[i] = &posings[first + i < count ? first + i : count - 1];
        store_matrices(q8_gather(picked, offsetof(bvh_posing, root.rotation)), matrices[first / 8]);
    }
    for (uint32_t i = 0; i < count; i++)
        store_pose(&posings[i], stride);
    for (uint32_t i = 0; i < count; i++)
        if (posings[i].bad_bone == UINT32_MAX)
            bound_pose(&posings[i], (const float *)matrices[i / 8] + i % 8);
}

#endif
