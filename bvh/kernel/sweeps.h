/* Swept spheres against a mesh's triangles. */
#ifndef RSV_BVH_KERNEL_SWEEPS_H
#define RSV_BVH_KERNEL_SWEEPS_H

#include "bvh/kernel/boxes.h"
#include "bvh/kernel/triangles.h"
#include "bvh/shape/triangle.h"

/* The padded boxes of a leaf's triangles, by lane. `used` gets the bits of those that it has. */
BVH_INLINE boxes triangle_boxes(const bvh_leaf *leaf, uint32_t *used)
{
    boxes eight = {.origin = NULL};
    for (size_t axis = 0; axis < 3; axis++) {
        const v8 three =
            corners_of_triangles(f8_load(leaf->corners[axis]), f8_load(leaf->corners[axis] + 8));
        const f8 a = three.x, b = three.y, c = three.z;
        const f8 lower = f8_min(f8_min(a, b), c), upper = f8_max(f8_max(a, b), c);
        eight.center[axis] = f8_mul(f8_add(lower, upper), f8_all(0.5f));
        eight.half[axis] =
            f8_rough_mul_add(f8_sub(upper, lower), f8_all(0.5f + BVH_PADDING / 2),
                             f8_mul(f8_abs(eight.center[axis]), f8_all(BVH_PADDING)));
        *used = m8_bits(f8_at_most(c, c));
    }
    return eight;
}

/* The three corners of a leaf's triangles, from a point. */
BVH_INLINE void leaf_corners_from(const bvh_leaf *leaf, rsv_vec3 point, v8 corners[3])
{
    const float from[3] = {point.x, point.y, point.z};
    v8 rows[3];
    for (size_t axis = 0; axis < 3; axis++)
        rows[axis] =
            corners_of_triangles(f8_sub(f8_load(leaf->corners[axis]), f8_all(from[axis])),
                                 f8_sub(f8_load(leaf->corners[axis] + 8), f8_all(from[axis])));
    corners[0] = (v8){rows[0].x, rows[1].x, rows[2].x};
    corners[1] = (v8){rows[0].y, rows[1].y, rows[2].y};
    corners[2] = (v8){rows[0].z, rows[1].z, rows[2].z};
}

/* The bits of a leaf's triangles that a line passes by more than `radius`. Seen along the line, it
 * is then that far to the left of one edge, and to the right of another. */
BVH_INLINE uint32_t triangles_passed(const bvh_leaf *leaf, const bvh_ray *line, float radius)
{
    v8 corners[3];
    leaf_corners_from(leaf, line->origin, corners);
    const v8 way = v8_of(line->direction);
    const f8 size =
        f8_max(f8_max(v8_largest(corners[0]), v8_largest(corners[1])), v8_largest(corners[2]));
    const f8 rounding =
        f8_mul(f8_add(size, f8_all(radius)), f8_all(vec3_largest(line->direction) * 0x1p-17f));
    uint32_t left = 0, right = 0;
    for (size_t i = 0; i < 3; i++) {
        const v8 edge = v8_sub(corners[(i + 1) % 3], corners[i]), across = v8_cross(way, edge);
        const f8 side = v8_rough_dot(corners[i], across);
        /* No square is taken, which could leave the range of floats. */
        const v8 parts = v8_abs(across);
        const f8 length = f8_add(f8_add(parts.x, parts.y), parts.z);
        const f8 reach =
            f8_rough_mul_add(length, f8_all(radius),
                             f8_rough_mul_add(rounding, v8_largest(edge), f8_all(0x1p-100f)));
        left |= m8_bits(f8_less(reach, side));
        right |= m8_bits(f8_less(side, f8_negate(reach)));
    }
    return left & right;
}

/* The lanes of a leaf's triangles that a swept sphere may touch, and no sooner than where. */
BVH_INLINE uint32_t sift_swept(const bvh_rays *rays, size_t ray, const bvh_leaf *leaf, i8 *distance)
{
    uint32_t bits;
    const boxes eight = triangle_boxes(leaf, &bits);
    bits &= cross_boxes(rays, ray, eight, false, distance);
    if (!bits)
        return 0;
    const bvh_ray line = rays_one(rays, ray);
    const rsv_vec3 scale = vec3_abs(rays_get(rays->scale, ray));
    return bits & ~triangles_passed(leaf, &line,
                                    rays->radius[ray] / least(least(scale.x, scale.y), scale.z));
}

BVH_INLINE void sweep_leaf(bvh_rays *rays, size_t ray, const bvh_leaf *leaf, bvh_link link,
                           bvh_mesh_contact *contact)
{
    uint32_t distances[BVH_WIDTH];
    i8 distance;
    uint32_t bits = sift_swept(rays, ray, leaf, &distance);
    i8_store(distances, distance);
    for (; bits; bits &= bits - 1) {
        const uint32_t lane = bits_lowest(bits), slot = LANE_SLOTS[lane] >> 16;
        if (float_of_bits(distances[lane]) > rays->limit[ray])
            continue;
        const bvh_triangle triangle = leaf_triangle(leaf, slot);
        const bvh_ray path = rays_one(rays, ray);
        const float touch =
            rsv_bvh_triangle_sweep(&triangle, rays_get(rays->scale, ray), &path, rays->radius[ray]);
        if (contact_keep(contact,
                         (bvh_mesh_contact){touch, leaf_primitive(leaf, slot), {link, slot}}))
            rays_shorten(rays, ray, touch);
    }
}

/* Also fetches a later one. */
BVH_INLINE const bvh_leaf *take_leaf(const bvh_rays *rays, const void *base, bvh_round leaves,
                                     size_t i)
{
    if (!base)
        prefetch_later(rays, leaves, i, (lookahead){2, sizeof(bvh_leaf), true, NULL});
    return leaf_at(base ? base : rays->tree[key_ray(leaves.keys[i])], leaves.links[i]);
}

static void KERNEL(sweep_triangles)(bvh_rays *rays, const void *base, bvh_round leaves,
                                    bvh_mesh_contact *contacts)
{
    for (size_t i = 0; i < leaves.count; i++) {
        const size_t ray = key_ray(leaves.keys[i]);
        const bvh_leaf *leaf = take_leaf(rays, base, leaves, i);
        if (key_distance(leaves.keys[i]) <= rays->limit[ray])
            sweep_leaf(rays, ray, leaf, leaves.links[i], &contacts[ray]);
    }
}

#endif
