/* A plan: the shape of a tree of bodies. It says only what lies under what, so it can be fitted
 * again and again as the boxes move. */
#ifndef RSV_BVH_BUILD_PLAN_H
#define RSV_BVH_BUILD_PLAN_H

#include "bvh/tree.h"

#define BVH_NO_NODE UINT32_MAX

typedef struct bvh_plan_node {
    const void *boxes[BVH_WIDTH]; /* where each slot's box is to be read */
    bvh_link links[BVH_WIDTH];
    bvh_box box; /* as last fitted */
    uint32_t parent;
} bvh_plan_node;

typedef struct bvh_plan {
    const bvh_box *boxes; /* by leaf number */
    uint32_t *homes;      /* by leaf number: its node */
    bvh_plan_node *nodes; /* the root first, and children after their parents */
    uint32_t node_count;
    uint32_t changes_left; /* at zero the plan is stale, and must be made anew before it is used */
} bvh_plan;

/* Each change makes a plan a little worse. Making it anew after a share of it has changed keeps it
 * good, at a constant cost for each change. */
static inline uint32_t plan_changes_for(size_t leaf_count)
{
    return (uint32_t)(leaf_count / 16 + 16);
}

/* In a new plan only the lowest nodes have empty slots, and each has two leaves or more. A change
 * adds at most one node. */
static inline size_t plan_nodes_for(size_t leaf_count)
{
    return leaf_count * 4 / 7 + 2 + plan_changes_for(leaf_count);
}

/* Appends a node whose slots are all unused. */
bvh_plan_node *rsv_bvh_plan_node(bvh_plan *plan, uint32_t parent);

BVH_INLINE void plan_set_leaf(bvh_plan *plan, uint32_t node, uint32_t slot, uint32_t leaf)
{
    plan->nodes[node].boxes[slot] = &plan->boxes[leaf];
    plan->nodes[node].links[slot] = link_to_leaf(leaf);
    plan->homes[leaf] = node;
}

BVH_INLINE void plan_set_child(bvh_plan *plan, uint32_t node, uint32_t slot, uint32_t child)
{
    plan->nodes[node].boxes[slot] = &plan->nodes[child].box;
    plan->nodes[node].links[slot] = link_to_node(child);
}

/* Makes the plan anew over these leaves. `work` has room for twice their count. */
void rsv_bvh_plan_by_place(bvh_plan *plan, const uint32_t *leaves, uint32_t count, uint64_t *work);

/* Add a leaf to a plan that has been fitted, or drop one that is in it. Each returns the node that
 * needs fitting, as do all above it; or BVH_NO_NODE if the plan is stale. */
uint32_t rsv_bvh_plan_add(bvh_plan *plan, uint32_t leaf);
uint32_t rsv_bvh_plan_drop(bvh_plan *plan, uint32_t leaf);

#endif
