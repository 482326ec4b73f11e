/* Swept and standing spheres through meshes. */
#ifndef RSV_BVH_KERNEL_SPHERES_H
#define RSV_BVH_KERNEL_SPHERES_H

#include "bvh/kernel/triangles.h"
#include "bvh/shape/triangle.h"

/* The bits of the triangles whose boxes the sphere meets. */
BVH_INLINE uint32_t sift_for_sphere(const bvh_probe *probe)
{
    const bvh_leaf *leaf = probe->at;
    alignas(32) float bounds[3][2][BVH_WIDTH];
    for (int axis = 0; axis < 3; axis++) {
        v8 corners = v8_load((const float *)leaf->corners[axis]);
        f8 slack = f8_mul(v8_largest(corners), f8_all(BVH_SLACK));
        f8_store(bounds[axis][0], f8_sub(f8_min(f8_min(corners.x, corners.y), corners.z), slack));
        f8_store(bounds[axis][1], f8_add(f8_max(f8_max(corners.x, corners.y), corners.z), slack));
    }
    f8 distance, used = f8_load(bounds[0][0]);
    return ~m8_bits(miss_boxes(probe, bounds, &distance)) & m8_bits(f8_at_most(used, used));
}

static void KERNEL(touch_leaves)(const bvh_wave *at_leaf, bvh_mesh_mode mode)
{
    for (size_t i = 0; i < at_leaf->count; i++) {
        bvh_probe *probe = at_leaf->probes[i];
        for (uint32_t bits = sift_for_sphere(probe); bits; bits &= bits - 1) {
            const uint32_t slot = bits_lowest(bits);
            const bvh_triangle triangle = leaf_triangle(probe->at, slot);
            const float distance =
                mode == BVH_NEAREST
                    ? rsv_bvh_triangle_nearest(triangle, *probe->scale, &probe->ray, 0).distance
                    : rsv_bvh_triangle_sweep(triangle, *probe->scale, &probe->ray, probe->radius);
            if (mode == BVH_NEAREST ? distance <= probe->radius : is_within_reach(probe, distance))
                offer_hit(probe, slot, distance, mode);
        }
    }
}

static void KERNEL(sweep_meshes)(bvh_walk *walk, const bvh_wave *wave, bvh_mesh_mode mode)
{
    walk_meshes(walk, wave, mode, KERNEL(touch_leaves));
}

#endif
