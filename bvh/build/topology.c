#include "bvh/build/topology.h"

#include "bvh/build/morton.h"

static const bvh_box NOTHING = {{BVH_VOID_EXTENT, BVH_VOID_EXTENT, BVH_VOID_EXTENT, 0},
                                {-BVH_VOID_EXTENT, -BVH_VOID_EXTENT, -BVH_VOID_EXTENT, 0}};

/* As a node's roles: no leaf has tagged it yet. */
#define UNTAGGED UINT32_MAX

static bvh_topology_node *append_node(bvh_topology *topology, uint32_t parent)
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

BVH_INLINE void set_leaf(bvh_topology *topology, uint32_t node, uint32_t slot, uint32_t leaf)
{
    topology->nodes[node].boxes[slot] = &topology->boxes[leaf];
    topology->nodes[node].links[slot] = leaf << BVH_LEAF_SHIFT | BVH_LINK_LEAF;
    topology->homes[leaf] = node;
}

BVH_INLINE void set_child(bvh_topology *topology, uint32_t node, uint32_t slot, uint32_t child)
{
    topology->nodes[node].boxes[slot] = &topology->nodes[child].box;
    topology->nodes[node].links[slot] = link_at(child * sizeof(bvh_body_node));
}

/* The number of the longest of some runs that has at most `most` items; or else of the first. */
BVH_INLINE uint32_t longest_run(const morton_run *runs, uint32_t count, uint32_t most)
{
    uint32_t longest = 0;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t ranked = runs[i].count <= most ? runs[i].count << 3 | i : 0;
        longest = ranked > longest ? ranked : longest;
    }
    return longest & 7;
}

/* A node's unused slots are tested anyway. So runs that fit into them become single leaves, which
 * spares their own nodes. Says how many parts that makes. */
static uint32_t dissolve(morton_run parts[BVH_WIDTH], uint32_t count)
{
    for (;;) {
        const uint32_t room = BVH_WIDTH - count + 1;
        morton_run *part = &parts[longest_run(parts, count, room)];
        if (part->count == 1 || part->count > room)
            return count;
        while (part->count > 1)
            parts[count++] = (morton_run){part->first + --part->count, 1};
    }
}

/* Splits the longest run until there are eight, or each fits a node. Says how many there are. */
static uint32_t divide(const morton_order *order, morton_run whole, uint32_t depth,
                       morton_run parts[BVH_WIDTH])
{
    parts[0] = whole;
    for (uint32_t count = 1; count < BVH_WIDTH; count++) {
        morton_run *part = &parts[longest_run(parts, count, UINT32_MAX)];
        if (part->count <= BVH_WIDTH)
            return dissolve(parts, count);
        uint32_t before = rsv_bvh_morton_split(order, *part, depth);
        parts[count] = (morton_run){part->first + before, part->count - before};
        part->count = before;
    }
    return BVH_WIDTH;
}

static uint32_t build_run(bvh_topology *topology, const morton_order *order, morton_run items,
                          uint32_t parent, uint32_t depth)
{
    const uint32_t index = topology->node_count;
    append_node(topology, parent);
    if (items.count <= BVH_WIDTH) {
        for (uint32_t slot = 0; slot < items.count; slot++)
            set_leaf(topology, index, slot, morton_item(order, items.first + slot));
        return index;
    }
    morton_run parts[BVH_WIDTH];
    const uint32_t count = divide(order, items, depth, parts);
    for (uint32_t slot = 0; slot < count; slot++) {
        if (parts[slot].count == 1)
            set_leaf(topology, index, slot, morton_item(order, parts[slot].first));
        else
            set_child(topology, index, slot,
                      build_run(topology, order, parts[slot], index, depth + 1));
    }
    return index;
}

void rsv_bvh_topology_build(bvh_topology *topology, const uint32_t *leaves, uint32_t count,
                            uint64_t *work)
{
    const morton_order order = rsv_bvh_morton_sort(topology->boxes, leaves, count, work);
    topology->node_count = 0;
    topology->changes_left = topology_changes_for(count);
    build_run(topology, &order, (morton_run){0, count}, BVH_NO_NODE, 0);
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
    bvh_topology_node *node = append_node(topology, parent);
    set_leaf(topology, child, 0, leaf);
    node->links[0] = link;
    node->box = topology->boxes[leaf];
    node->tags = topology->nodes[parent].tags;
    set_child(topology, parent, slot, child);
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
        set_leaf(topology, index, slot, leaf);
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
        if (old.layers == tags.layers && old.team == tags.team && old.roles == tags.roles)
            return;
        node->tags = tags;
        index = node->parent;
    }
}
