/* The walk through meshes, and the triangle test.
 *
 * The test is that of Woop, Benthin and Wald, "Watertight Ray/Triangle Intersection" (2013): shear
 * the corners so that the ray is the last axis, and see on which side of each edge that passes.
 * Triangles that share a corner shear it to the same bits, so they leave no crack.
 *
 * Eight triangles are sifted in floats, where rounding can turn a sign into zero but never flip it.
 * The rare ones left are decided in doubles, which hold the products exactly. The distance is then
 * true for the sheared corners even if the ray lies in their plane, so a hit is always within
 * rounding of its triangle, and inside every box that covers it. */
#ifndef RSV_BVH_KERNEL_TRIANGLES_H
#define RSV_BVH_KERNEL_TRIANGLES_H

#include "bvh/kernel/walk.h"
#include "bvh/shape/triangle.h"

/* Turns the axes round so that the one that `x_leads` or `y_leads` names comes last. */
BVH_INLINE v8 leading_last(v8 v, m8 x_leads, m8 y_leads)
{
    return v8_select(x_leads, (v8){v.y, v.z, v.x}, v8_select(y_leads, (v8){v.z, v.x, v.y}, v));
}

BVH_INLINE void prepare_shear(bvh_walk *walk, uint32_t first, const void *const probes[8])
{
    const float row = sizeof(float[3][BVH_WIDTH]);
    v8 direction = v8_gather(probes, offsetof(bvh_probe, ray.direction), NULL);
    f8 largest = v8_largest(direction);
    m8 x_leads = f8_at_most(largest, f8_abs(direction.x));
    m8 y_leads = f8_at_most(largest, f8_abs(direction.y));

    v8 rows = leading_last((v8){f8_all(0), f8_all(row), f8_all(2 * row)}, x_leads, y_leads);
    f8_store_whole(&walk->shear_row[0][first], rows.x);
    f8_store_whole(&walk->shear_row[1][first], rows.y);
    f8_store_whole(&walk->shear_row[2][first], rows.z);
    v8 origin =
        leading_last(v8_gather(probes, offsetof(bvh_probe, ray.origin), NULL), x_leads, y_leads);
    f8_store(&walk->shear_origin[0][first], origin.x);
    f8_store(&walk->shear_origin[1][first], origin.y);
    f8_store(&walk->shear_origin[2][first], origin.z);
    direction = leading_last(direction, x_leads, y_leads);
    f8_store(&walk->shear[0][first], f8_div(direction.x, direction.z));
    f8_store(&walk->shear[1][first], f8_div(direction.y, direction.z));
    f8_store(&walk->shear[2][first], direction.z);
}

/* The bits of the triangles that the ray's line may cross. */
BVH_INLINE uint32_t sift_for_ray(const bvh_walk *walk, size_t lane, const bvh_leaf *leaf)
{
    f8 x[3], y[3];
    for (size_t corner = 0; corner < 3; corner++) {
        f8 offset[3];
        for (int axis = 0; axis < 3; axis++)
            offset[axis] =
                f8_sub(f8_load(row_at(leaf, walk->shear_row[axis][lane]) + corner * BVH_WIDTH),
                       f8_all(walk->shear_origin[axis][lane]));
        x[corner] = f8_sub(offset[0], f8_mul(f8_all(walk->shear[0][lane]), offset[2]));
        y[corner] = f8_sub(offset[1], f8_mul(f8_all(walk->shear[1][lane]), offset[2]));
    }
    f8 u = f8_sub(f8_mul(x[2], y[1]), f8_mul(y[2], x[1]));
    f8 v = f8_sub(f8_mul(x[0], y[2]), f8_mul(y[0], x[2]));
    f8 w = f8_sub(f8_mul(x[1], y[0]), f8_mul(y[1], x[0]));
    return m8_bits(m8_or(f8_at_most(f8_all(0), f8_min(f8_min(u, v), w)),
                         f8_at_most(f8_max(f8_max(u, v), w), f8_all(0))));
}

/* How far along its line the ray crosses a triangle, or NaN. */
BVH_INLINE float ray_distance(const bvh_walk *walk, size_t lane, bvh_triangle triangle)
{
    double x[3], y[3], z[3];
    for (size_t corner = 0; corner < 3; corner++) {
        float offset[3];
        for (int axis = 0; axis < 3; axis++)
            offset[axis] = row_at(triangle.first, walk->shear_row[axis][lane])[corner * BVH_WIDTH] -
                           walk->shear_origin[axis][lane];
        x[corner] = (double)(offset[0] - walk->shear[0][lane] * offset[2]);
        y[corner] = (double)(offset[1] - walk->shear[1][lane] * offset[2]);
        z[corner] = (double)offset[2];
    }
    double u = x[2] * y[1] - y[2] * x[1];
    double v = x[0] * y[2] - y[0] * x[2];
    double w = x[1] * y[0] - y[1] * x[0];
    double area = u + v + w;
    if (u * area < 0 || v * area < 0 || w * area < 0 || area == 0)
        return NAN;
    /* Adding zero takes the sign off a zero. */
    return (float)((u * z[0] + v * z[1] + w * z[2]) / (area * (double)walk->shear[2][lane])) + 0.0f;
}

/* The bits of the triangles whose boxes the swept sphere meets. */
BVH_INLINE uint32_t sift_for_sphere(const bvh_walk *walk, size_t lane, const bvh_leaf *leaf)
{
    alignas(32) float bounds[3][2][BVH_WIDTH];
    for (int axis = 0; axis < 3; axis++) {
        v8 corners = v8_load((const float *)leaf->corners[axis]);
        f8_store(bounds[axis][0], f8_min(f8_min(corners.x, corners.y), corners.z));
        f8_store(bounds[axis][1], f8_max(f8_max(corners.x, corners.y), corners.z));
    }
    f8 distance, used = f8_load(bounds[0][0]);
    return ~m8_bits(miss_boxes(walk, lane, bounds, &distance)) & m8_bits(f8_at_most(used, used));
}

/* How far off a triangle is if it counts for this probe, or NaN. */
BVH_INLINE float measure(const bvh_walk *walk, size_t lane, const bvh_probe *probe,
                         bvh_triangle triangle, bvh_mesh_mode mode)
{
    if (mode == BVH_NEAREST) {
        float gap = rsv_bvh_triangle_nearest(triangle, probe->scale, &probe->ray, 0).distance;
        return gap <= probe->radius ? gap : NAN;
    }
    float distance = probe->radius > 0 ? rsv_bvh_triangle_sweep(triangle, probe->scale, &probe->ray,
                                                                probe->radius)
                                       : ray_distance(walk, lane, triangle);
    return distance >= walk->start[lane] && distance <= walk->end[lane] && distance < INFINITY
               ? distance
               : NAN;
}

BVH_INLINE void decide(bvh_walk *walk, size_t lane, const bvh_probe *probe, uint32_t sifted,
                       bvh_mesh_mode mode, bvh_mesh_hit *hit)
{
    const bvh_leaf *leaf = link_follow(walk->root[lane], walk->link[lane]);
    for (; sifted; sifted &= sifted - 1) {
        uint32_t slot = bits_lowest(sifted);
        bvh_triangle triangle = leaf_triangle(leaf, slot);
        float distance = measure(walk, lane, probe, triangle, mode);
        if (isnan(distance))
            continue;
        uint32_t primitive = leaf->primitives[slot];
        bool by_primitive = mode == BVH_LOWEST || distance == hit->distance;
        if (by_primitive ? primitive >= hit->primitive : distance > hit->distance)
            continue;
        *hit = (bvh_mesh_hit){distance, primitive, triangle};
        if (mode == BVH_CLOSEST)
            shorten(walk, lane, distance);
        else if (mode == BVH_ANY)
            abandon(walk, lane);
    }
}

BVH_INLINE void test_leaves(bvh_walk *walk, const bvh_probe *const *probes, bvh_mesh_mode mode,
                            bvh_mesh_hit *hits)
{
    struct {
        uint32_t lane, bits;
    } sifted[BVH_LANES + 1];
    size_t count = 0;
    for (uint32_t i = 0; i < walk->at_leaf.count; i++) {
        uint32_t lane = walk->at_leaf.lanes[i];
        const bvh_leaf *leaf = link_follow(walk->root[lane], walk->link[lane]);
        uint32_t bits = probes[lane]->radius > 0 || mode == BVH_NEAREST
                            ? sift_for_sphere(walk, lane, leaf)
                            : sift_for_ray(walk, lane, leaf);
        sifted[count].lane = lane;
        sifted[count].bits = bits;
        count += bits != 0;
    }
    for (size_t i = 0; i < count; i++) {
        uint32_t lane = sifted[i].lane;
        decide(walk, lane, probes[lane], sifted[i].bits, mode, &hits[lane]);
    }
    walk->leaves_visited += walk->at_leaf.count;
}

static void KERNEL(trace_meshes)(bvh_walk *walk, const bvh_probe *const *probes, uint32_t count,
                                 bvh_mesh_mode mode, bvh_mesh_hit *hits)
{
    for (uint32_t first = 0; first < count; first += 8) {
        const void *picked[8];
        pick_probes(probes, first, count, picked);
        prepare_boxes(walk, first, picked, MESH_SLACK);
        prepare_shear(walk, first, picked);
    }
    for (uint32_t lane = 0; lane < count; lane++)
        hits[lane] = (bvh_mesh_hit){.distance = INFINITY, .primitive = BVH_NO_PRIMITIVE};
    enter_roots(walk, probes, count);
    while (walk->at_node.count + walk->at_leaf.count > 0) {
        test_nodes(walk);
        advance(walk, &walk->at_node, true);
        test_leaves(walk, probes, mode, hits);
        advance(walk, &walk->at_leaf, true);
    }
}

#endif
