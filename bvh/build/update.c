#include "bvh/build/update.h"

/* The slot whose box the item would enlarge least. An unused one grows by the item's own area, and
 * a leaf by the area of the node that would have to be made for the two. */
static uint32_t cheapest_slot(const bvh_node *node, const bvh_box *item)
{
    uint32_t cheapest = 0;
    float least_growth = INFINITY;
    for (uint32_t slot = 0; slot < BVH_WIDTH; slot++) {
        bvh_box box = node_box(node, slot), both = box;
        box_merge(&both, item);
        float growth = box_area(&both) - (node->links[slot] & BVH_LINK_NODE ? box_area(&box) : 0);
        if (growth < least_growth) {
            least_growth = growth;
            cheapest = slot;
        }
    }
    return cheapest;
}

bool rsv_bvh_insert(bvh_node *nodes, uint32_t *node_count, const bvh_box *item, uint32_t number)
{
    const bvh_link leaf = link_to_leaf(number);
    bvh_node *node = nodes;
    for (uint32_t depth = 0; depth < BVH_FREE_DEPTH; depth++) {
        uint32_t slot = cheapest_slot(node, item);
        bvh_link link = node->links[slot];
        bvh_box box = node_box(node, slot);
        if (link & BVH_LINK_LEAF) {
            bvh_node *pair = &nodes[*node_count];
            node_clear(pair);
            node_set(pair, 0, &box, link);
            node_set(pair, 1, item, leaf);
            box_merge(&box, item);
            node_set(node, slot, &box, link_to_node((*node_count)++));
            return true;
        }
        box_merge(&box, item);
        node_set(node, slot, &box, link ? link : leaf);
        if (!link)
            return true;
        node = &nodes[link_node_index(link)];
    }
    return false;
}

static bool remove_below(bvh_node *nodes, bvh_node *node, const bvh_box *item, bvh_link leaf)
{
    for (uint32_t slot = 0; slot < BVH_WIDTH; slot++) {
        bvh_link link = node->links[slot];
        bvh_box box = node_box(node, slot), left = box_empty();
        if (link == leaf) {
            node_set(node, slot, &left, 0);
            return true;
        }
        if (!(link & BVH_LINK_NODE) || !box_overlaps(&box, item))
            continue;
        bvh_node *child = &nodes[link_node_index(link)];
        if (!remove_below(nodes, child, item, leaf))
            continue;
        bvh_link any = 0;
        for (uint32_t i = 0; i < BVH_WIDTH; i++) {
            box = node_box(child, i);
            box_merge(&left, &box);
            any |= child->links[i];
        }
        node_set(node, slot, &left, any ? link : 0);
        return true;
    }
    return false;
}

void rsv_bvh_remove(bvh_node *nodes, const bvh_box *item, uint32_t number)
{
    remove_below(nodes, nodes, item, link_to_leaf(number));
}
