/* The traversal of trees.
 *
 * No ray has a stack. One loop tests a list of (ray, node) pairs and appends the children that are
 * met to another, with one compression. A second loop files those by kind, eight at a time. Neither
 * has a branch to mispredict, and no turn waits for the one before, so the CPU overlaps their cache
 * misses.
 *
 * The nodes that are due are taken from the end of their list, where their children go too. So when
 * the list grows, the deeper work is finished first, and it never overflows. */
#ifndef RSV_BVH_KERNEL_NODES_H
#define RSV_BVH_KERNEL_NODES_H

#include "bvh/kernel/boxes.h"
#include "bvh/kernel/kernels.h"
#include "bvh/kernel/rows.h"

typedef enum node_test { MESH_NODES, INSTANCE_NODES, BODY_NODES, BODY_NODES_AROUND } node_test;

enum { NODES_AHEAD = 8 };

BVH_INLINE uint32_t test_node(const bvh_rays *rays, size_t ray, const void *node, node_test test,
                              i8 *distance)
{
    if (test == BODY_NODES)
        return cross_boxes(rays, ray, body_node_boxes(node), false, distance);
    if (test != BODY_NODES_AROUND)
        return cross_boxes(rays, ray, mesh_node_boxes(node), true, distance);
    const f8 gap =
        box_distances(body_node_boxes(node), rays_get(rays->origin, ray), (rsv_vec3){1, 1, 1});
    *distance = f8_bits(gap);
    return m8_bits(f8_at_most(gap, f8_all(rays->limit[ray])));
}

/* Returns how many children were met. */
BVH_INLINE size_t test_nodes(const bvh_rays *rays, const void *base, bvh_round nodes,
                             node_test test, bvh_pairs *found)
{
    const bool of_meshes = test == MESH_NODES || test == INSTANCE_NODES;
    size_t count = 0;
    for (size_t i = 0; i < nodes.count; i++) {
        const size_t ray = key_ray(nodes.keys[i]), later = i + NODES_AHEAD;
        const bool own = test == INSTANCE_NODES;
        const void *node = link_follow(own ? rays->tree[ray] : base, nodes.links[i]);
        prefetch_bytes(
            link_follow(own ? rays->tree[key_ray(nodes.keys[later])] : base, nodes.links[later]),
            of_meshes ? sizeof(bvh_mesh_node) : sizeof(bvh_body_node));
        i8 distance;
        const uint32_t met = test_node(rays, ray, node, test, &distance);
        const i8 links =
            of_meshes ? mesh_node_links(node) : i8_load(((const bvh_body_node *)node)->links);
        count =
            pairs_append(found, count, met, links, i8_join(distance, i8_all_from(nodes.keys + i)));
    }
    return count;
}

/* Files pairs by kind, or has them wait. With `rays`, it first drops those that no longer matter.
 * The list may be the waiting one itself, emptied, since it is read faster than it is written. */
BVH_INLINE void file_pairs(bvh_frontier *frontier, const bvh_pairs *pairs, size_t count,
                           uint32_t horizon, const bvh_rays *rays)
{
    size_t nodes = frontier->nodes.count, leaves = frontier->leaves.count;
    size_t waiting = frontier->waiting.count;
    for (size_t i = 0; i < count; i += 8) {
        const i8 links = i8_load(pairs->links + i), keys = i8_load(pairs->keys + i);
        const uint32_t live =
            bits_for(count - i) & (rays ? keys_within(pairs->keys + i, rays->limit) : 0xff);
        const uint32_t beyond = m8_bits(i8_greater(keys, i8_all(horizon))), due = live & ~beyond;
        const uint32_t leaf = i8_top_bits(i8_up(links, 31));
        nodes = pairs_append(&frontier->nodes, nodes, due & ~leaf, links, keys);
        leaves = pairs_append(&frontier->leaves, leaves, due & leaf, links, keys);
        waiting = pairs_append(&frontier->waiting, waiting, live & beyond, links, keys);
    }
    frontier->nodes.count = nodes;
    frontier->leaves.count = leaves;
    frontier->waiting.count = waiting;
}

/* How many of `count` nodes the next round takes: as many as have room for all their children, or
 * else one, for which there is the reserve. */
BVH_INLINE size_t round_length(size_t count)
{
    enum { ROOM = BVH_PAIR_ROOM - BVH_PAIR_RESERVE };
    if (count <= BVH_ROUND)
        return count;
    const size_t fit = count + BVH_WIDTH < ROOM ? (ROOM - count) / BVH_WIDTH : 1;
    return fit < BVH_ROUND ? fit : BVH_ROUND;
}

BVH_INLINE void descend(const bvh_rays *rays, bvh_frontier *frontier, bvh_pairs *found,
                        uint32_t horizon, size_t busy, node_test test)
{
    bvh_pairs *nodes = &frontier->nodes;
    do {
        const size_t length = round_length(nodes->count), first = nodes->count - length;
        const size_t count =
            test_nodes(rays, frontier->base,
                       (bvh_round){nodes->links + first, nodes->keys + first, length}, test, found);
        nodes->count = first;
        frontier->nodes_visited += length;
        /* Waiting only saves work. Where there is no room for it, everything is due. */
        const bool can_wait = frontier->waiting.count + count <= BVH_PAIR_ROOM - BVH_PAIR_RESERVE;
        file_pairs(frontier, found, count, can_wait ? horizon : INT32_MAX, NULL);
    } while (nodes->count > 0 && frontier_due(frontier) <= busy);
}

static void KERNEL(descend_meshes)(const bvh_rays *rays, bvh_frontier *frontier,
                                   bvh_workspace *work, uint32_t horizon, size_t busy)
{
    if (frontier->base)
        descend(rays, frontier, &work->found, horizon, busy, MESH_NODES);
    else
        descend(rays, frontier, &work->found, horizon, busy, INSTANCE_NODES);
}

static void KERNEL(descend_bodies)(const bvh_rays *rays, bvh_frontier *frontier,
                                   bvh_workspace *work, uint32_t horizon, size_t busy)
{
    descend(rays, frontier, &work->found, horizon, busy, BODY_NODES);
}

static void KERNEL(descend_around)(const bvh_rays *rays, bvh_frontier *frontier,
                                   bvh_workspace *work, uint32_t horizon, size_t busy)
{
    descend(rays, frontier, &work->found, horizon, busy, BODY_NODES_AROUND);
}

static void KERNEL(advance_horizon)(const bvh_rays *rays, bvh_frontier *frontier, uint32_t horizon)
{
    const size_t count = frontier->waiting.count;
    frontier->waiting.count = 0;
    file_pairs(frontier, &frontier->waiting, count, horizon, rays);
}

#endif
