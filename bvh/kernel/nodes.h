/* The traversal of trees.
 *
 * No ray of a wave has a stack. One loop tests a list of (ray, node) pairs and appends the children
 * that are met to another, with one compression. A second loop files those by kind, eight at a
 * time. Neither has a branch to mispredict, and no turn waits for the one before, so the CPU
 * overlaps their cache misses.
 *
 * The nodes that are due are taken from the end of their list, where their children go too. So when
 * the list grows, the deeper work is finished first, and it never overflows. */
#ifndef RSV_BVH_KERNEL_NODES_H
#define RSV_BVH_KERNEL_NODES_H

#include "bvh/kernel/advance.h"
#include "bvh/kernel/kernels.h"
#include "bvh/kernel/rows.h"

typedef enum node_test {
    MESH_NODES,
    INSTANCE_NODES,
    SHAPE_NODES,
    BODY_NODES,
    BODY_NODES_AROUND
} node_test;

BVH_INLINE bool has_own_tree(node_test test)
{
    return test == INSTANCE_NODES || test == SHAPE_NODES;
}

enum { NODES_AHEAD = 28 / LANE_REGISTERS };

/* Few nodes need it, and inlined it would take the others' registers. */
BVH_NEVER_INLINE uint32_t KERNEL(test_fine_node)(const bvh_rays *rays, size_t ray,
                                                 const bvh_mesh_node *node,
                                                 uint32_t distances[BVH_WIDTH])
{
    const boxes eight = mesh_node_boxes(node);
    i8 distance;
    const uint32_t met = cross_boxes(rays, ray, eight, true, &distance);
    const uint32_t bits = narrow_boxes(rays, ray, eight, met, &distance);
    i8_store(distances, distance);
    return bits;
}

BVH_INLINE uint32_t test_node(const bvh_rays *rays, size_t ray, const void *node, node_test test,
                              i8 *distance)
{
    if (test == BODY_NODES)
        return cross_boxes(rays, ray, body_node_boxes(node), false, distance);
    if (test == SHAPE_NODES && fine_boxes(rays, ray, mesh_node_boxes(node))) {
        uint32_t distances[BVH_WIDTH];
        const uint32_t bits = KERNEL(test_fine_node)(rays, ray, node, distances);
        *distance = i8_load(distances);
        return bits;
    }
    if (test != BODY_NODES_AROUND)
        return cross_boxes(rays, ray, mesh_node_boxes(node), true, distance);
    const f8 gap =
        box_distances(body_node_boxes(node), rays_get(rays->origin, ray), (rsv_vec3){1, 1, 1});
    *distance = f8_bits(gap);
    return m8_bits(f8_at_most(gap, f8_all(rays->limit[ray])));
}

/* The children of a node, as pairs with its ray. */
typedef struct eight_pairs {
    i8 links, keys;
    uint32_t bits; /* of those that count */
} eight_pairs;

BVH_INLINE eight_pairs open_node(const bvh_rays *rays, const void *base, bvh_round nodes, size_t i,
                                 node_test test)
{
    const size_t ray = key_ray(nodes.keys[i]);
    const void *node = link_follow(has_own_tree(test) ? rays->tree[ray] : base, nodes.links[i]);
    i8 distance;
    const uint32_t met = test_node(rays, ray, node, test, &distance);
    const i8 links =
        test < BODY_NODES ? mesh_node_links(node) : i8_load(((const bvh_body_node *)node)->links);
    return (eight_pairs){links, i8_join(distance, i8_all_from(nodes.keys + i)), met};
}

/* Returns how many children were met, of at least one node. Each node's are appended a turn late,
 * when their mask is ready: steps that wait for it would fill the CPU's scheduler. */
BVH_INLINE size_t test_nodes(const bvh_rays *rays, const void *base, bvh_round nodes,
                             node_test test, bvh_pairs *found)
{
    const lookahead ahead = {NODES_AHEAD,
                             test < BODY_NODES ? sizeof(bvh_mesh_node) : sizeof(bvh_body_node),
                             has_own_tree(test), base};
    size_t count = 0;
    prefetch_first(rays, nodes, ahead);
    eight_pairs last = open_node(rays, base, nodes, 0, test);
    for (size_t i = 1; i < nodes.count; i++) {
        prefetch_later(rays, nodes, i - 1, ahead);
        const eight_pairs children = open_node(rays, base, nodes, i, test);
        count = pairs_append(found, count, last.bits, last.links, last.keys);
        last = children;
    }
    return pairs_append(found, count, last.bits, last.links, last.keys);
}

/* The lengths of a frontier's lists, where no store to them can seem to change one. */
typedef struct list_counts {
    size_t nodes, leaves, waiting;
} list_counts;

BVH_INLINE list_counts take_counts(const bvh_frontier *frontier)
{
    return (list_counts){frontier->nodes.count, frontier->leaves.count, frontier->waiting.count};
}

BVH_INLINE void put_counts(bvh_frontier *frontier, list_counts counts)
{
    frontier->nodes.count = counts.nodes;
    frontier->leaves.count = counts.leaves;
    frontier->waiting.count = counts.waiting;
}

/* Files pairs by kind, or has them wait. */
BVH_INLINE void file_eight(bvh_frontier *frontier, list_counts *counts, eight_pairs eight,
                           uint32_t horizon)
{
    const i8 links = eight.links, keys = eight.keys;
    const uint32_t beyond = m8_bits(i8_greater(keys, i8_all(horizon))), due = eight.bits & ~beyond;
    const uint32_t leaf = i8_top_bits(i8_up(links, 31));
    counts->nodes = pairs_append(&frontier->nodes, counts->nodes, due & ~leaf, links, keys);
    counts->leaves = pairs_append(&frontier->leaves, counts->leaves, due & leaf, links, keys);
    counts->waiting =
        pairs_append(&frontier->waiting, counts->waiting, eight.bits & beyond, links, keys);
}

/* With `rays`, it first drops the pairs that no longer matter. The list may be the waiting one
 * itself, emptied, since it is read faster than it is written. */
BVH_INLINE void file_pairs(bvh_frontier *frontier, list_counts *counts, const bvh_pairs *pairs,
                           size_t count, uint32_t horizon, const bvh_rays *rays)
{
    for (size_t i = 0; i < count; i += 8) {
        const uint32_t live =
            bits_for(count - i) & (rays ? keys_within(pairs->keys + i, rays->limit) : 0xff);
        file_eight(frontier, counts,
                   (eight_pairs){i8_load(pairs->links + i), i8_load(pairs->keys + i), live},
                   horizon);
    }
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
    enum { ROOM = BVH_PAIR_ROOM - BVH_PAIR_RESERVE };
    const bvh_pairs *nodes = &frontier->nodes;
    const void *base = frontier->base;
    list_counts counts = take_counts(frontier);
    do {
        const size_t length = round_length(counts.nodes), first = counts.nodes - length;
        const bvh_round round = {nodes->links + first, nodes->keys + first, length};
        counts.nodes = first;
        frontier->nodes_visited += length;
        /* Waiting only saves work. Where there is no room for it, everything is due. */
        if (length == 1) {
            /* A lone ray waits for every step, so its children skip the list between. */
            file_eight(frontier, &counts, open_node(rays, base, round, 0, test),
                       counts.waiting + BVH_WIDTH <= ROOM ? horizon : INT32_MAX);
        } else {
            const size_t count = test_nodes(rays, base, round, test, found);
            file_pairs(frontier, &counts, found, count,
                       counts.waiting + count <= ROOM ? horizon : INT32_MAX, NULL);
        }
    } while (counts.nodes > 0 && counts.nodes + counts.leaves <= busy);
    put_counts(frontier, counts);
}

static void KERNEL(descend_meshes)(const bvh_rays *rays, bvh_frontier *frontier,
                                   bvh_workspace *work, uint32_t horizon, size_t busy)
{
    if (frontier->base)
        descend(rays, frontier, &work->found, horizon, busy, MESH_NODES);
    else
        descend(rays, frontier, &work->found, horizon, busy, INSTANCE_NODES);
}

static void KERNEL(descend_shapes)(const bvh_rays *rays, bvh_frontier *frontier,
                                   bvh_workspace *work, uint32_t horizon, size_t busy)
{
    descend(rays, frontier, &work->found, horizon, busy, SHAPE_NODES);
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
    list_counts counts = take_counts(frontier);
    counts.waiting = 0;
    file_pairs(frontier, &counts, &frontier->waiting, frontier->waiting.count, horizon, rays);
    put_counts(frontier, counts);
}

static void KERNEL(share_leaves)(const bvh_rays *rays, const bvh_pairs *leaves,
                                 uint32_t escort_offset, bvh_pairs *shared)
{
    size_t count = 0;
    for (size_t i = 0, total = leaves->count; i < total; i += 8) {
        const uint32_t bits =
            bits_for(total - i) & keys_within(leaves->keys + i, rays->escort_limit);
        const i8 escorts = i8_join(i8_all(0), i8_load(leaves->keys + i));
        count = pairs_append(shared, count, bits, i8_load(leaves->links + i),
                             i8_add(escorts, i8_all(0 - escort_offset)));
    }
    shared->count = count;
}

static void KERNEL(split_leaves)(const bvh_rays *rays, bvh_pairs *leaves, uint32_t horizon,
                                 bvh_pairs *near)
{
    size_t near_count = 0, far_count = 0;
    for (size_t i = 0, total = leaves->count; i < total; i += 8) {
        const i8 links = i8_load(leaves->links + i), keys = i8_load(leaves->keys + i);
        const uint32_t live = bits_for(total - i) & keys_within(leaves->keys + i, rays->limit);
        const uint32_t beyond = m8_bits(i8_greater(keys, i8_all(horizon)));
        near_count = pairs_append(near, near_count, live & ~beyond, links, keys);
        far_count = pairs_append(leaves, far_count, live & beyond, links, keys);
    }
    near->count = near_count;
    leaves->count = far_count;
}

#endif
