/* Rays against leaves of triangles.
 *
 * The test is that of Woop, Benthin and Wald, "Watertight Ray/Triangle Intersection" (2013): shear
 * the corners so that the ray is the last axis, and see on which side of each edge that passes.
 * Triangles that share a corner shear it to the same bits, so they leave no crack.
 *
 * Eight triangles are sifted in floats, where rounding can turn a sign into zero but never flip
 * it. The few that are left are decided in doubles, which hold the products exactly. The distance
 * is then true for the sheared corners even if the ray lies in their plane, so a hit is always
 * within rounding of its triangle, and inside every box that covers it. */
#ifndef RSV_BVH_KERNEL_TRIANGLES_H
#define RSV_BVH_KERNEL_TRIANGLES_H

#include "bvh/kernel/kernels.h"
#include "bvh/kernel/rows.h"

enum { LEAVES_AHEAD = 16 / LANE_REGISTERS };

BVH_INLINE const float *leaf_row(const bvh_leaf *leaf, const bvh_sheared_ray *ray, int turned_axis)
{
    return (const float *)((const char *)leaf + ray->rows[turned_axis]);
}

/* One coordinate of a leaf's sixteen corners, as that of eight triangles' three. */
BVH_INLINE v8 corners_of_triangles(f8 first_quads, f8 last_quads)
{
    return (v8){f8_first_pairs(first_quads, last_quads), f8_middle_pairs(first_quads, last_quads),
                f8_last_pairs(first_quads, last_quads)};
}

/* The slot of the triangle in each of those lanes, where a key has it. */
static const uint32_t LANE_SLOTS[8] = {0 << 16, 1 << 16, 8 << 16,  9 << 16,
                                       4 << 16, 5 << 16, 12 << 16, 13 << 16};

/* The lanes of the triangles that the ray's line may cross. */
BVH_INLINE uint32_t sift_triangles(const bvh_sheared_ray *ray, const bvh_leaf *leaf)
{
    f8 seen[2][2];
    for (size_t half = 0; half < 2; half++) {
        f8 back[3];
        for (int k = 0; k < 3; k++)
            back[k] = f8_sub(f8_all(ray->origin[k]), f8_load(leaf_row(leaf, ray, k) + 8 * half));
        for (int k = 0; k < 2; k++)
            seen[k][half] = f8_sub(back[k], f8_mul(f8_all(ray->shear[k]), back[2]));
    }
    /* Of each edge, the side that the ray passes on. The one that min and max take last, and so
     * pass on, is NaN for a triangle that is not there. */
    const v8 sides = v8_cross(corners_of_triangles(seen[0][0], seen[0][1]),
                              corners_of_triangles(seen[1][0], seen[1][1]));
    return m8_bits(m8_or(f8_at_most(f8_all(0), f8_min(f8_min(sides.z, sides.y), sides.x)),
                         f8_at_most(f8_max(f8_max(sides.z, sides.y), sides.x), f8_all(0))));
}

/* Appends the triangles of leaf `i` whose lanes have a bit, and returns the new count. */
BVH_INLINE size_t append_triangles(bvh_pairs *candidates, size_t count, bvh_round leaves, size_t i,
                                   uint32_t bits)
{
    i8_compress(candidates->keys + count,
                i8_join(i8_load(LANE_SLOTS), i8_all_from(leaves.keys + i)), bits);
    i8_store(candidates->links + count, i8_all_from(leaves.links + i));
    return count + bits_count(bits);
}

/* Lists the candidates, and says how many. As with nodes, each leaf's are appended a turn late. */
BVH_INLINE size_t sift_leaves(const bvh_rays *rays, const void *base, bool own_trees,
                              bvh_round leaves, bvh_pairs *candidates)
{
    const lookahead ahead = {LEAVES_AHEAD, sizeof(bvh_leaf), own_trees, base};
    if (leaves.count == 0)
        return 0;
    size_t count = 0;
    uint32_t last = 0;
    prefetch_first(rays, leaves, ahead);
    for (size_t i = 0; i < leaves.count; i++) {
        const size_t ray = key_ray(leaves.keys[i]);
        prefetch_later(rays, leaves, i, ahead);
        const uint32_t bits =
            sift_triangles(&rays->records[ray].sheared,
                           leaf_at(own_trees ? rays->tree[ray] : base, leaves.links[i]));
        if (i > 0)
            count = append_triangles(candidates, count, leaves, i - 1, last);
        last = bits;
    }
    return append_triangles(candidates, count, leaves, leaves.count - 1, last);
}

typedef struct sorted_three {
    d4 least, middle, most;
} sorted_three;

BVH_INLINE sorted_three sort_three(d4 a, d4 b, d4 c)
{
    const d4 lower = d4_min(a, b), upper = d4_max(a, b);
    return (sorted_three){d4_min(lower, c), d4_max(lower, d4_min(upper, c)), d4_max(upper, c)};
}

/* The same in whatever order the three came, and its opposite for their opposites. So a distance
 * does not depend on how a leaf happens to hold a triangle. */
BVH_INLINE d4 sum_three(sorted_three three)
{
    return d4_add(d4_add(three.least, three.most), three.middle);
}

/* How far along their rays four candidates are crossed. Returns the bits of those that are, between
 * the origin and the end; a ray in a triangle's plane gets NaN. */
BVH_INLINE uint32_t decide_four(const bvh_rays *rays, const void *base, bool own_trees,
                                const bvh_link links[4], const uint32_t keys[4], float distances[4])
{
    quad corners[3][4], origin[4], shear[4];
    for (int i = 0; i < 4; i++) {
        const size_t slot = key_ray(keys[i]);
        const bvh_sheared_ray *ray = &rays->records[slot].sheared;
        const bvh_leaf *leaf = leaf_at(own_trees ? rays->tree[slot] : base, links[i]);
        for (int k = 0; k < 3; k++)
            corners[k][i] = quad_load(leaf_row(leaf, ray, k) + (keys[i] >> 16));
        origin[i] = quad_load(ray->origin);
        shear[i] = quad_load(ray->shear);
    }
    for (int k = 0; k < 3; k++)
        quad_transpose(&corners[k][0], &corners[k][1], &corners[k][2], &corners[k][3]);
    quad_transpose(&origin[0], &origin[1], &origin[2], &origin[3]);
    quad_transpose(&shear[0], &shear[1], &shear[2], &shear[3]);

    d4 x[3], y[3], z[3], sides[3];
    for (int i = 0; i < 3; i++) {
        const quad depth = quad_sub(corners[2][i], origin[2]);
        x[i] = d4_of(quad_sub(quad_sub(corners[0][i], origin[0]), quad_mul(shear[0], depth)));
        y[i] = d4_of(quad_sub(quad_sub(corners[1][i], origin[1]), quad_mul(shear[1], depth)));
        z[i] = d4_of(depth);
    }
    for (int i = 0; i < 3; i++)
        sides[i] =
            d4_sub(d4_mul(x[(i + 2) % 3], y[(i + 1) % 3]), d4_mul(y[(i + 2) % 3], x[(i + 1) % 3]));
    const sorted_three areas = sort_three(sides[0], sides[1], sides[2]);
    const d4 depth = sum_three(
        sort_three(d4_mul(sides[0], z[0]), d4_mul(sides[1], z[1]), d4_mul(sides[2], z[2])));
    /* Adding zero takes the sign off a zero. */
    const quad distance =
        quad_add(d4_round(d4_div(depth, d4_mul(sum_three(areas), d4_of(origin[3])))), quad_all(0));
    quad_store(distances, distance);
    const uint32_t outside =
        d4_less_bits(areas.least, d4_all(0)) & d4_less_bits(d4_all(0), areas.most);
    return ~outside & quad_at_most_bits(quad_all(0), distance) &
           quad_at_most_bits(distance, shear[3]);
}

BVH_INLINE size_t cross_leaves(const bvh_rays *rays, const void *base, bool own_trees,
                               bvh_round leaves, bvh_workspace *work)
{
    bvh_pairs *candidates = &work->found;
    const size_t count = sift_leaves(rays, base, own_trees, leaves, candidates);
    if (count == 0)
        return 0;
    i8_store(candidates->links + count, i8_all(candidates->links[0]));
    i8_store(candidates->keys + count, i8_all(candidates->keys[0]));
    size_t crossed = 0;
    for (size_t first = 0; first < count; first += 4) {
        const uint32_t bits = decide_four(rays, base, own_trees, candidates->links + first,
                                          candidates->keys + first, work->distances + first);
        crossed = numbers_append(work->crossed, crossed, bits, first);
    }
    while (crossed > 0 && work->crossed[crossed - 1] >= count)
        crossed--;
    return crossed;
}

static size_t KERNEL(cross_triangles)(const bvh_rays *rays, const void *base, bvh_round leaves,
                                      bvh_workspace *work)
{
    return base ? cross_leaves(rays, base, false, leaves, work)
                : cross_leaves(rays, NULL, true, leaves, work);
}

#endif
