/* A tree of bodies, built fast enough to be built anew on every tick. */
#ifndef RSV_BVH_BUILD_MORTON_H
#define RSV_BVH_BUILD_MORTON_H

#include "bvh/tree.h"

typedef struct bvh_body_tree {
    bvh_node *nodes; /* the root first */
    uint32_t node_count;
    float extent; /* no coordinate in it is larger */
} bvh_body_tree;

/* Only the lowest nodes may have empty slots, and each of those has two items or more. */
static inline size_t bvh_body_nodes_for(size_t item_count)
{
    return item_count * 4 / 7 + 2;
}

/* Builds `tree`, which has room for bvh_body_nodes_for(count), over tagged boxes. Each leaf's
 * number is its box's tag. `work` has room for twice the count. */
void rsv_bvh_build_by_place(bvh_body_tree *tree, const bvh_box *items, uint32_t count,
                            uint64_t *work);

#endif
