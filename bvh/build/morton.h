/* The shape of a tree of bodies, found fast enough to be found anew on any tick. */
#ifndef RSV_BVH_BUILD_MORTON_H
#define RSV_BVH_BUILD_MORTON_H

#include "bvh/tree.h"

typedef struct bvh_plan_node {
    const void *boxes[BVH_WIDTH]; /* where each slot's box is to be read */
    bvh_link links[BVH_WIDTH];
    bvh_box box;
} bvh_plan_node;

/* It says only what lies under what, so it can be fitted again and again as the boxes move. */
typedef struct bvh_plan {
    bvh_plan_node *nodes; /* the root first; room for bvh_nodes_for(count) */
    uint32_t node_count;
} bvh_plan;

/* Only the lowest nodes may have empty slots, and each of those has two items or more. */
static inline size_t bvh_nodes_for(size_t item_count)
{
    return item_count * 4 / 7 + 2;
}

/* Plans a tree over the boxes at the given indices, which become its leaves' numbers. `work` has
 * room for twice the count. */
void rsv_bvh_plan_by_place(bvh_plan *plan, const bvh_box *boxes, const uint32_t *indices,
                           uint32_t count, uint64_t *work);

#endif
