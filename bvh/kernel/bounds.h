/* A character's box in the world: that of a sphere about each bone, which holds the bone's hitbox
 * however the bone turns. */
#ifndef RSV_BVH_KERNEL_BOUNDS_H
#define RSV_BVH_KERNEL_BOUNDS_H

#include "bvh/figure.h"
#include "bvh/simd/lanes.h"

/* Eight roots' rotations as matrices: matrices[row][column][root]. */
BVH_INLINE void store_matrices(q8 q, float matrices[3][3][BVH_WIDTH])
{
    const v8 twice = v8_scale(q.axis, f8_div(f8_all(2), q8_dot(q, q))), skew = v8_scale(twice, q.w);
    const f8 xx = f8_mul(twice.x, q.axis.x), xy = f8_mul(twice.x, q.axis.y);
    const f8 yy = f8_mul(twice.y, q.axis.y), yz = f8_mul(twice.y, q.axis.z);
    const f8 zz = f8_mul(twice.z, q.axis.z), zx = f8_mul(twice.z, q.axis.x);
    const f8 one = f8_all(1);
    v8_store((float *)matrices[0],
             (v8){f8_sub(one, f8_add(yy, zz)), f8_sub(xy, skew.z), f8_add(zx, skew.y)});
    v8_store((float *)matrices[1],
             (v8){f8_add(xy, skew.z), f8_sub(one, f8_add(xx, zz)), f8_sub(yz, skew.x)});
    v8_store((float *)matrices[2],
             (v8){f8_sub(zx, skew.y), f8_add(yz, skew.x), f8_sub(one, f8_add(xx, yy))});
}

/* How far the spheres reach from the root. */
typedef struct reaches {
    f8 below[3], above[3], arm_squared;
} reaches;

/* The root's matrix has its entries BVH_WIDTH floats apart. */
BVH_INLINE void reach_further(reaches *all, v8 bones, const bvh_hitbox_block *block,
                              const float *matrix)
{
    const f8 bound = f8_load(block->bound);
    all->arm_squared = f8_max(all->arm_squared, v8_rough_dot(bones, bones));
    for (size_t axis = 0; axis < 3; axis++) {
        const float *row = matrix + axis * 3 * BVH_WIDTH;
        f8 turned = v8_rough_dot(
            (v8){f8_all(row[0]), f8_all(row[BVH_WIDTH]), f8_all(row[2 * BVH_WIDTH])}, bones);
        all->below[axis] = f8_max(all->below[axis], f8_sub(bound, turned));
        all->above[axis] = f8_max(all->above[axis], f8_add(bound, turned));
    }
}

BVH_INLINE reaches reach_nowhere(void)
{
    const f8 nothing = f8_all(-INFINITY);
    return (reaches){{nothing, nothing, nothing}, {nothing, nothing, nothing}, nothing};
}

BVH_INLINE bvh_bounds bounds_of(const reaches *all, const rsv_transform *root)
{
    float up[4];
    quad_store(up, f8_greatest(all->above[0], all->above[1], all->above[2], all->arm_squared));
    const quad down = f8_greatest(all->below[0], all->below[1], all->below[2], all->below[2]);
    const quad at = quad_load(root);
    return (bvh_bounds){box_of(quad_sub(at, down), quad_add(at, quad_load(up))), sqrtf(up[3])};
}

#endif
