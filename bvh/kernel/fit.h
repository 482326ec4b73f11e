/* Fitting a tree of bodies around their boxes. */
#ifndef RSV_BVH_KERNEL_FIT_H
#define RSV_BVH_KERNEL_FIT_H

#include "bvh/kernel/kernels.h"
#include "bvh/simd/lanes.h"

BVH_INLINE i8 half_sizes(f8 lower, f8 upper)
{
    return bfloats_beyond(f8_mul(f8_sub(upper, lower), f8_all(0.5f)));
}

BVH_INLINE void fit_node(bvh_topology_node *source, bvh_body_node *node, bvh_link place)
{
    f8 lower[4], upper[4];
    f8_load_rows(source->boxes, offsetof(bvh_box, lower), lower);
    f8_load_rows(source->boxes, offsetof(bvh_box, upper), upper);
    const f8 least = f8_min(f8_min(lower[0], lower[1]), f8_min(lower[2], lower[3]));
    const f8 most = f8_max(f8_max(upper[0], upper[1]), f8_max(upper[2], upper[3]));
    source->box =
        box_of(quad_min(f8_low(least), f8_high(least)), quad_max(f8_low(most), f8_high(most)));

    f8_transpose(lower);
    f8_transpose(upper);
    for (int axis = 0; axis < 3; axis++)
        f8_store(node->centers[axis], f8_mul(f8_add(lower[axis], upper[axis]), f8_all(0.5f)));
    i8_store(node->half_xy,
             i8_join(half_sizes(lower[0], upper[0]), i8_down(half_sizes(lower[1], upper[1]), 16)));
    i8_store_halves(node->half_z, i8_down(half_sizes(lower[2], upper[2]), 16));

    const i8 links = i8_load(source->links);
    const i8 unless_leaf = i8_add(i8_and(links, i8_all(BVH_LINK_LEAF)), i8_all(UINT32_MAX));
    i8_store(node->links, i8_add(links, i8_and(unless_leaf, i8_all(place))));
    node->tags = source->tags;
}

/* Children come after their parents, so going backward finds each one's box ready. */
static void KERNEL(fit_nodes)(const bvh_topology *topology, bvh_body_node *nodes, bvh_link place)
{
    enum { NODES_BEHIND = 4 };
    bvh_topology_node *sources = topology->nodes;
    for (size_t i = topology->node_count; i-- > 0;) {
        prefetch_bytes(&nodes[i > NODES_BEHIND ? i - NODES_BEHIND : 0], sizeof *nodes);
        fit_node(&sources[i], &nodes[i], place);
    }
}

#endif
