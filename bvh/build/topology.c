/* Changes to a topology, one leaf at a time, that leave the rest of it alone. */
#include "bvh/build/topology.h"

static const bvh_box NOTHING = {{BVH_VOID_EXTENT, BVH_VOID_EXTENT, BVH_VOID_EXTENT, 0},
                                {-BVH_VOID_EXTENT, -BVH_VOID_EXTENT, -BVH_VOID_EXTENT, 0}};

/* As a node's roles: no leaf has tagged it yet. */
#define UNTAGGED UINT32_MAX

bvh_topology_node *rsv_bvh_topology_append(bvh_topology *topology, uint32_t parent)
{
    bvh_topology_node *node = &topology->nodes[topology->node_count++];
    for (uint32_t slot = 0; slot < BVH_WIDTH; slot++) {
        node->boxes[slot] = &NOTHING;
        node->links[slot] = 0;
    }
    node->tags = (bvh_tags){.roles = UNTAGGED};
    node->parent = parent;
    return node;
}

static bool is_node(bvh_link link)
{
    return link != 0 && !(link & BVH_LINK_LEAF);
}

/* The slot whose box the item would enlarge least. An unused one grows by the item's own area, and
 * a leaf by the area of the node that would have to be made for the two. */
static uint32_t cheapest_slot(const bvh_topology_node *node, const bvh_box *item)
{
    uint32_t cheapest = 0;
    float least_growth = INFINITY;
    for (uint32_t slot = 0; slot < BVH_WIDTH; slot++) {
        const bvh_box *box = node->boxes[slot];
        const bool is_paid_for = is_node(node->links[slot]) && box->lower[0] <= box->upper[0];
        bvh_box both = *box;
        box_merge(&both, item);
        const float growth = box_area(&both) - (is_paid_for ? box_area(box) : 0);
        cheapest = growth < least_growth ? slot : cheapest;
        least_growth = least(growth, least_growth);
    }
    return cheapest;
}

/* Puts a new node in the place of a leaf, and the leaf into it. */
static uint32_t push_leaf_down(bvh_topology *topology, uint32_t parent, uint32_t slot)
{
    const bvh_link link = topology->nodes[parent].links[slot];
    const uint32_t child = topology->node_count, leaf = link >> BVH_LEAF_SHIFT;
    bvh_topology_node *node = rsv_bvh_topology_append(topology, parent);
    topology_set_leaf(topology, child, 0, leaf);
    node->links[0] = link;
    node->box = topology->boxes[leaf];
    node->tags = topology->nodes[parent].tags;
    topology_set_child(topology, parent, slot, child);
    return child;
}

void rsv_bvh_topology_add(bvh_topology *topology, uint32_t leaf)
{
    const bvh_box *item = &topology->boxes[leaf];
    uint32_t index = 0;
    for (uint32_t depth = 0; topology->changes_left > 0 && depth < BVH_FREE_DEPTH; depth++) {
        uint32_t slot = cheapest_slot(&topology->nodes[index], item);
        const bvh_link link = topology->nodes[index].links[slot];
        box_merge(&topology->nodes[index].box, item);
        if (is_node(link)) {
            index = link / link_at(sizeof(bvh_body_node));
            continue;
        }
        if (link & BVH_LINK_LEAF) {
            index = push_leaf_down(topology, index, slot);
            box_merge(&topology->nodes[index].box, item);
            slot = 1;
        }
        topology_set_leaf(topology, index, slot, leaf);
        topology->changes_left--;
        return;
    }
    topology->changes_left = 0;
}

static uint32_t slot_of(const bvh_topology *topology, const bvh_topology_node *home, uint32_t leaf)
{
    uint32_t slot = 0;
    while (home->boxes[slot] != &topology->boxes[leaf])
        slot++;
    return slot;
}

void rsv_bvh_topology_drop(bvh_topology *topology, uint32_t leaf)
{
    if (topology->changes_left == 0)
        return;
    bvh_topology_node *home = &topology->nodes[topology->homes[leaf]];
    const uint32_t slot = slot_of(topology, home, leaf);
    home->boxes[slot] = &NOTHING;
    home->links[slot] = 0;
    topology->changes_left--;
}

void rsv_bvh_topology_flag(bvh_topology *topology, uint32_t leaf, bvh_link flags)
{
    if (topology->changes_left == 0)
        return;
    bvh_topology_node *home = &topology->nodes[topology->homes[leaf]];
    home->links[slot_of(topology, home, leaf)] = leaf << BVH_LEAF_SHIFT | BVH_LINK_LEAF | flags;
}

void rsv_bvh_topology_tag(bvh_topology *topology, uint32_t leaf, bvh_tags tags)
{
    if (topology->changes_left == 0)
        return;
    for (uint32_t index = topology->homes[leaf]; index != BVH_NO_NODE;) {
        bvh_topology_node *node = &topology->nodes[index];
        const bvh_tags old = node->tags;
        if (old.roles != UNTAGGED)
            tags = (bvh_tags){old.layers & tags.layers, old.team == tags.team ? old.team : 0,
                              old.roles & tags.roles};
        if (memcmp(&old, &tags, sizeof tags) == 0)
            return;
        node->tags = tags;
        index = node->parent;
    }
}
