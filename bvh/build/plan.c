/* Changes to a plan, one leaf at a time, that leave the rest of it alone. */
#include "bvh/build/plan.h"

static const bvh_box NOTHING = {{INFINITY, INFINITY, INFINITY, 0},
                                {-INFINITY, -INFINITY, -INFINITY, 0}};

bvh_plan_node *rsv_bvh_plan_node(bvh_plan *plan, uint32_t parent)
{
    bvh_plan_node *node = &plan->nodes[plan->node_count++];
    for (uint32_t slot = 0; slot < BVH_WIDTH; slot++) {
        node->boxes[slot] = &NOTHING;
        node->links[slot] = 0;
    }
    node->parent = parent;
    return node;
}

/* The slot whose box the item would enlarge least. An unused one grows by the item's own area, and
 * a leaf by the area of the node that would have to be made for the two. */
static uint32_t cheapest_slot(const bvh_plan_node *node, const bvh_box *item)
{
    uint32_t cheapest = 0;
    float least_growth = INFINITY;
    for (uint32_t slot = 0; slot < BVH_WIDTH; slot++) {
        const bvh_box *box = node->boxes[slot];
        const bool is_paid_for =
            (node->links[slot] & BVH_LINK_NODE) && box->lower[0] <= box->upper[0];
        bvh_box both = *box;
        box_merge(&both, item);
        const float growth = box_area(&both) - (is_paid_for ? box_area(box) : 0);
        cheapest = growth < least_growth ? slot : cheapest;
        least_growth = least(growth, least_growth);
    }
    return cheapest;
}

/* Puts a new node in the place of a leaf, and the leaf into it. */
static uint32_t push_leaf_down(bvh_plan *plan, uint32_t parent, uint32_t slot)
{
    const uint32_t child = plan->node_count, leaf = link_number(plan->nodes[parent].links[slot]);
    rsv_bvh_plan_node(plan, parent)->box = plan->boxes[leaf];
    plan_set_leaf(plan, child, 0, leaf);
    plan_set_child(plan, parent, slot, child);
    return child;
}

uint32_t rsv_bvh_plan_add(bvh_plan *plan, uint32_t leaf)
{
    const bvh_box *item = &plan->boxes[leaf];
    uint32_t index = 0;
    for (uint32_t depth = 0; plan->changes_left > 0 && depth < BVH_FREE_DEPTH; depth++) {
        uint32_t slot = cheapest_slot(&plan->nodes[index], item);
        const bvh_link link = plan->nodes[index].links[slot];
        box_merge(&plan->nodes[index].box, item);
        if (link & BVH_LINK_NODE) {
            index = (uint32_t)link_node_index(link);
            continue;
        }
        if (link & BVH_LINK_LEAF) {
            index = push_leaf_down(plan, index, slot);
            box_merge(&plan->nodes[index].box, item);
            slot = 1;
        }
        plan_set_leaf(plan, index, slot, leaf);
        plan->changes_left--;
        return index;
    }
    plan->changes_left = 0;
    return BVH_NO_NODE;
}

uint32_t rsv_bvh_plan_drop(bvh_plan *plan, uint32_t leaf)
{
    if (plan->changes_left == 0)
        return BVH_NO_NODE;
    bvh_plan_node *home = &plan->nodes[plan->homes[leaf]];
    uint32_t slot = 0;
    while (home->links[slot] != link_to_leaf(leaf))
        slot++;
    home->boxes[slot] = &NOTHING;
    home->links[slot] = 0;
    plan->changes_left--;
    return plan->homes[leaf];
}
