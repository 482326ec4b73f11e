/* Swept and standing spheres against a mesh's triangles. */
#ifndef RSV_BVH_KERNEL_SPHERES_H
#define RSV_BVH_KERNEL_SPHERES_H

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
        const f8 padding = f8_mul(f8_max(f8_abs(lower), f8_abs(upper)), f8_all(BVH_PADDING));
        eight.center[axis] = f8_mul(f8_add(lower, upper), f8_all(0.5f));
        eight.half[axis] = f8_rough_mul_add(f8_sub(upper, lower), f8_all(0.5f), padding);
        *used = m8_bits(f8_at_most(c, c));
    }
    return eight;
}

/* The bits of a leaf's triangles that a line passes by more than `radius`. Seen along the line, it
 * is then that far to the left of one edge, and to the right of another. */
BVH_INLINE uint32_t triangles_passed(const bvh_leaf *leaf, const bvh_ray *line, float radius)
{
    const float from[3] = {line->origin.x, line->origin.y, line->origin.z};
    v8 rows[3];
    for (size_t axis = 0; axis < 3; axis++)
        rows[axis] =
            corners_of_triangles(f8_sub(f8_load(leaf->corners[axis]), f8_all(from[axis])),
                                 f8_sub(f8_load(leaf->corners[axis] + 8), f8_all(from[axis])));
    const v8 corners[3] = {{rows[0].x, rows[1].x, rows[2].x},
                           {rows[0].y, rows[1].y, rows[2].y},
                           {rows[0].z, rows[1].z, rows[2].z}};
    const v8 way = {f8_all(line->direction.x), f8_all(line->direction.y),
                    f8_all(line->direction.z)};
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

/* Keeps the least by distance, then primitive. */
BVH_INLINE bool keep_contact(bvh_mesh_contact *kept, float distance, const bvh_leaf *leaf,
                             bvh_triangle_place place)
{
    const uint32_t primitive = leaf_primitive(leaf, place.slot);
    const bool better =
        distance < kept->distance || (distance == kept->distance && primitive < kept->primitive);
    if (better)
        *kept = (bvh_mesh_contact){distance, primitive, place};
    return better;
}

BVH_INLINE void sweep_leaf(bvh_rays *rays, size_t ray, bvh_link link, bvh_mesh_contact *contact)
{
    const bvh_leaf *leaf = leaf_at(rays->tree[ray], link);
    uint32_t bits, distances[BVH_WIDTH];
    const boxes eight = triangle_boxes(leaf, &bits);
    i8 distance;
    bits &= cross_boxes(rays, ray, eight, false, &distance);
    if (!bits)
        return;
    const bvh_ray line = rays_one(rays, ray);
    const rsv_vec3 scale = vec3_abs(rays_get(rays->scale, ray));
    bits &=
        ~triangles_passed(leaf, &line, rays->radius[ray] / least(least(scale.x, scale.y), scale.z));
    i8_store(distances, distance);
    for (; bits; bits &= bits - 1) {
        const uint32_t lane = bits_lowest(bits), slot = LANE_SLOTS[lane] >> 16;
        if (float_of_bits(distances[lane]) > rays->limit[ray])
            continue;
        const bvh_triangle triangle = leaf_triangle(leaf, slot);
        const bvh_ray path = rays_one(rays, ray);
        const float touch =
            rsv_bvh_triangle_sweep(&triangle, rays_get(rays->scale, ray), &path, rays->radius[ray]);
        if (keep_contact(contact, touch, leaf, (bvh_triangle_place){link, slot}))
            rays_shorten(rays, ray, touch);
    }
}

static void KERNEL(sweep_triangles)(bvh_rays *rays, bvh_round leaves, bvh_mesh_contact *contacts)
{
    for (size_t i = 0; i < leaves.count; i++) {
        const size_t ray = key_ray(leaves.keys[i]);
        const bvh_link link = leaves.links[i];
        prefetch_bytes(leaf_at(rays->tree[key_ray(leaves.keys[i + 2])], leaves.links[i + 2]),
                       sizeof(bvh_leaf));
        if (key_distance(leaves.keys[i]) <= rays->limit[ray])
            sweep_leaf(rays, ray, link, &contacts[ray]);
    }
}

/* A search for the triangle nearest to a point. All of a wide sphere's triangles may lie at much
 * the same distance, which no horizon tells apart, so this goes nearest first, with a stack. */
typedef struct nearest_search {
    const void *tree;
    bvh_ray point;
    rsv_vec3 scale;
    bvh_mesh_contact found;
    size_t depth;
    struct {
        float distance;
        bvh_link link;
    } stack[BVH_PAIR_RESERVE];
} nearest_search;

BVH_INLINE void stack_children(nearest_search *search, const bvh_mesh_node *node)
{
    const f8 gaps = box_distances(mesh_node_boxes(node), search->point.origin, search->scale);
    alignas(32) float distances[BVH_WIDTH];
    f8_store(distances, gaps);
    const size_t bottom = search->depth;
    for (uint32_t bits = m8_bits(f8_at_most(gaps, f8_all(search->found.distance))); bits;
         bits &= bits - 1) {
        const uint32_t slot = bits_lowest(bits);
        size_t at = search->depth++;
        for (; at > bottom && search->stack[at - 1].distance < distances[slot]; at--)
            search->stack[at] = search->stack[at - 1];
        search->stack[at].distance = distances[slot];
        search->stack[at].link = mesh_node_link(node, slot);
    }
}

BVH_INLINE void search_leaf(nearest_search *search, bvh_link link)
{
    const bvh_leaf *leaf = leaf_at(search->tree, link);
    uint32_t bits;
    const f8 gaps = box_distances(triangle_boxes(leaf, &bits), search->point.origin, search->scale);
    while ((bits &= m8_bits(f8_at_most(gaps, f8_all(search->found.distance))))) {
        const bvh_triangle_place place = {link, LANE_SLOTS[bits_lowest(bits)] >> 16};
        const bvh_triangle triangle = leaf_triangle(leaf, place.slot);
        keep_contact(&search->found,
                     rsv_bvh_triangle_nearest(&triangle, search->scale, &search->point, 0).distance,
                     leaf, place);
        bits &= bits - 1;
    }
}

static bvh_mesh_contact KERNEL(nearest_triangle)(const bvh_rays *rays, size_t ray, bvh_link top,
                                                 uint64_t visits[2])
{
    nearest_search search;
    search.tree = rays->tree[ray];
    search.point = rays_one(rays, ray);
    search.scale = rays_get(rays->scale, ray);
    search.found = (bvh_mesh_contact){.distance = rays->radius[ray], .primitive = BVH_NO_PRIMITIVE};
    search.stack[0].distance = 0;
    search.stack[0].link = top;
    for (search.depth = 1; search.depth > 0;) {
        const bvh_link link = search.stack[--search.depth].link;
        if (search.stack[search.depth].distance > search.found.distance)
            continue;
        visits[link & BVH_LINK_LEAF]++;
        if (link & BVH_LINK_LEAF)
            search_leaf(&search, link);
        else
            stack_children(&search, link_follow(search.tree, link));
    }
    return search.found;
}

#endif
