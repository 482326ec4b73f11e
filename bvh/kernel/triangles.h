/* Rays through meshes, and the triangle test.
 *
 * The test is that of Woop, Benthin and Wald, "Watertight Ray/Triangle Intersection" (2013): shear
 * the corners so that the ray is the last axis, and see on which side of each edge that passes.
 * Triangles that share a corner shear it to the same bits, so they leave no crack.
 *
 * Eight triangles are sifted in floats, where rounding can turn a sign into zero but never flip it.
 * The few that are left are decided in doubles, which hold the products exactly. The distance is
 * then true for the sheared corners even if the ray lies in their plane, so a hit is always within
 * rounding of its triangle, and inside every box that covers it. */
#ifndef RSV_BVH_KERNEL_TRIANGLES_H
#define RSV_BVH_KERNEL_TRIANGLES_H

#include "bvh/kernel/walk.h"

/* A probe, and the bits of the triangles in its leaf that it may hit. */
typedef struct sifted {
    bvh_probe *probe;
    uint32_t bits;
    float distance; /* to the lowest of them */
} sifted;

/* The bits of the triangles that the ray's line may cross. */
BVH_INLINE uint32_t sift_for_ray(const bvh_probe *probe)
{
    const bvh_shear_axes *axes = &probe->axes;
    f8 x[3], y[3];
    for (size_t corner = 0; corner < 3; corner++) {
        f8 offset[3];
        for (int k = 0; k < 3; k++)
            offset[k] = f8_sub(f8_load(row_at(probe->at, axes->row[k]) + corner * BVH_WIDTH),
                               f8_all(probe->ray_floats[0][axes->axis[k]]));
        x[corner] = f8_sub(offset[0], f8_mul(f8_all(probe->shear[0]), offset[2]));
        y[corner] = f8_sub(offset[1], f8_mul(f8_all(probe->shear[1]), offset[2]));
    }
    f8 u = f8_sub(f8_mul(x[2], y[1]), f8_mul(y[2], x[1]));
    f8 v = f8_sub(f8_mul(x[0], y[2]), f8_mul(y[0], x[2]));
    f8 w = f8_sub(f8_mul(x[1], y[0]), f8_mul(y[1], x[0]));
    return m8_bits(m8_or(f8_at_most(f8_all(0), f8_min(f8_min(u, v), w)),
                         f8_at_most(f8_max(f8_max(u, v), w), f8_all(0))));
}

/* How far along its line the ray crosses a triangle. NaN if it does not, or lies in its plane. */
BVH_INLINE float ray_distance(const bvh_probe *probe, bvh_triangle triangle)
{
    const bvh_shear_axes *axes = &probe->axes;
    quad offset[3];
    for (int k = 0; k < 3; k++) {
        const float *row = row_at(triangle.first, axes->row[k]);
        offset[k] = quad_sub(quad_of_strided(row, BVH_WIDTH),
                             quad_all(probe->ray_floats[0][axes->axis[k]]));
    }
    quad x = quad_sub(offset[0], quad_mul(quad_all(probe->shear[0]), offset[2]));
    quad y = quad_sub(offset[1], quad_mul(quad_all(probe->shear[1]), offset[2]));
    w3 edges = w3_sub(w3_mul(w3_of(quad_turn_back(x)), w3_of(quad_turn(y))),
                      w3_mul(w3_of(quad_turn_back(y)), w3_of(quad_turn(x))));
    double depth = w3_sum(w3_mul(edges, w3_of(offset[2]))), area = w3_sum(edges);
    /* Adding zero takes the sign off a zero. */
    float distance = (float)(depth / (area * (double)probe->ray_floats[1][axes->axis[2]]));
    static const float verdicts[2] = {0, NAN};
    return distance + verdicts[w3_signs_differ(edges)];
}

/* Gives a probe this hit if it is better than the one that it has. */
BVH_INLINE void offer_hit(bvh_probe *probe, uint32_t slot, float distance, bvh_mesh_mode mode)
{
    const bvh_leaf *leaf = probe->at;
    const uint32_t primitive = leaf->primitives[slot];
    const bool by_primitive = mode == BVH_LOWEST || distance == probe->hit.distance;
    if (by_primitive ? primitive >= probe->hit.primitive : distance > probe->hit.distance)
        return;
    probe->hit = (bvh_mesh_hit){distance, primitive, leaf_triangle(leaf, slot)};
    if (mode == BVH_CLOSEST) {
        probe->ray.end = distance;
        shorten(probe);
    } else if (mode == BVH_ANY) {
        probe->ray.end = -1;
        abandon(probe);
    }
}

BVH_INLINE bool is_within_reach(const bvh_probe *probe, float distance)
{
    return (distance >= probe->ray.start) & (distance <= probe->ray.end);
}

/* Each pass keeps only what the next must look at, so that none has a branch to mispredict. */
BVH_INLINE void test_leaves(const bvh_wave *at_leaf, bvh_mesh_mode mode)
{
    sifted open[BVH_LANES + 1], hits[BVH_LANES + 1];
    size_t count = 0;
    for (size_t i = 0; i < at_leaf->count; i++) {
        const uint32_t bits = sift_for_ray(at_leaf->probes[i]);
        open[count].probe = at_leaf->probes[i];
        open[count].bits = bits;
        count += bits != 0;
    }
    while (count > 0) {
        size_t still_open = 0, hit_count = 0;
        for (size_t i = 0; i < count; i++) {
            bvh_probe *probe = open[i].probe;
            const uint32_t bits = open[i].bits, others = bits & (bits - 1);
            const float distance = ray_distance(probe, leaf_triangle(probe->at, bits_lowest(bits)));
            hits[hit_count] = (sifted){probe, bits, distance};
            hit_count += is_within_reach(probe, distance);
            open[still_open].probe = probe;
            open[still_open].bits = others;
            still_open += others != 0;
        }
        for (size_t i = 0; i < hit_count; i++)
            offer_hit(hits[i].probe, bits_lowest(hits[i].bits), hits[i].distance, mode);
        count = still_open;
    }
}

typedef void leaf_test(const bvh_wave *at_leaf, bvh_mesh_mode mode);

BVH_INLINE void walk_meshes(bvh_walk *walk, const bvh_wave *wave, bvh_mesh_mode mode,
                            leaf_test *test)
{
    for (size_t i = 0; i < wave->count; i++) {
        wave->probes[i]->hit.distance = INFINITY;
        wave->probes[i]->hit.primitive = BVH_NO_PRIMITIVE;
    }
    enter_roots(walk, wave);
    while (walk->at_node.count + walk->at_leaf.count > 0) {
        test_nodes(walk);
        advance(walk, &walk->at_node, true);
        if (walk->at_leaf.count < walk->at_node.count)
            continue;
        test(&walk->at_leaf, mode);
        walk->leaves_visited += walk->at_leaf.count;
        advance(walk, &walk->at_leaf, true);
    }
}

static void KERNEL(cross_leaves)(const bvh_wave *at_leaf, bvh_mesh_mode mode)
{
    test_leaves(at_leaf, mode);
}

static void KERNEL(trace_meshes)(bvh_walk *walk, const bvh_wave *wave, bvh_mesh_mode mode)
{
    walk_meshes(walk, wave, mode, KERNEL(cross_leaves));
}

#endif
