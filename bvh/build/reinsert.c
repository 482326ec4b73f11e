/* Splitting from the top down decides early and cannot go back. This takes each subtree out in turn
 * and puts it where the tree costs least, searching outward from where it is: Meister and Bittner,
 * "Parallel Reinsertion for Bounding Volume Hierarchy Optimization" (2018). */
#include "bvh/build/binary.h"

/* In one search, since where all boxes overlap nothing is ruled out. */
enum { MOST_PLACES = 128 };

/* For each pass, in items' shares of the root's cost: a node that costs less is seldom met, and
 * what is under it stays. */
static const float LEAST_SHARES[] = {3, 16, 32};

/* A subtree to search, and what the move saves above it. */
typedef struct place {
    uint32_t node;
    float saving;
} place;

typedef struct search {
    binary_node *nodes;
    float volume_weight;
    binary_node moving;
    place best;
} search;

BVH_INLINE uint32_t sibling_of(const binary_node *nodes, uint32_t node)
{
    return 2 * nodes[nodes[node].parent].first + 1 - node;
}

/* Returns whether that has changed the node. */
BVH_INLINE bool fit(const search *s, uint32_t index)
{
    binary_node *node = &s->nodes[index];
    const binary_node *children = &s->nodes[node->first];
    bvh_box box = children[0].box;
    box_merge(&box, &children[1].box);
    const int height =
        1 + (children[0].height > children[1].height ? children[0].height : children[1].height);
    const bool stays =
        box_holds(&box, &node->box) && box_holds(&node->box, &box) && height == node->height;
    node->box = box;
    node->height = (uint16_t)height;
    node->cost = box_cost(&box, s->volume_weight);
    return !stays;
}

static void fit_upward(const search *s, uint32_t index)
{
    while (fit(s, index) && index != 0)
        index = s->nodes[index].parent;
}

static void link_and_fit(const search *s, uint32_t index)
{
    binary_node *node = &s->nodes[index];
    if (node->count > 0) {
        node->cost = box_cost(&node->box, s->volume_weight);
        return;
    }
    for (uint32_t child = node->first; child < node->first + 2; child++) {
        s->nodes[child].parent = index;
        link_and_fit(s, child);
    }
    fit(s, index);
}

static uint32_t depth_of(const binary_node *nodes, uint32_t index)
{
    uint32_t depth = 0;
    for (; index != 0; index = nodes[index].parent)
        depth++;
    return depth;
}

/* Tries a node as the moving one's new sibling, and appends it to the places if one below it could
 * be better still. Returns their new count. */
BVH_INLINE size_t try_place(search *s, place at, place *places, size_t count)
{
    const binary_node *node = &s->nodes[at.node];
    bvh_box both = node->box;
    box_merge(&both, &s->moving.box);
    const float saving = at.saving - box_cost(&both, s->volume_weight);
    if (saving > s->best.saving)
        s->best = (place){at.node, saving};
    places[count] = (place){node->first, saving + node->cost};
    return count + ((node->count == 0) & (saving + node->cost - s->moving.cost > s->best.saving));
}

/* Returns the best new sibling for a node, or zero if none is clearly better. The places are
 * searched breadth first, so that no try waits for the one before. */
static uint32_t find_place(search s, uint32_t index)
{
    const binary_node *nodes = s.nodes;
    place places[MOST_PLACES + 2];
    size_t count = 0;
    s.moving = nodes[index];
    float saving = nodes[s.moving.parent].cost;
    s.best = (place){0, saving / 64};
    bvh_box without = box_empty();
    for (uint32_t at = index; at != 0; at = nodes[at].parent) {
        if (at != index && at != s.moving.parent)
            saving += nodes[at].cost - box_cost(&without, s.volume_weight);
        const uint32_t other = sibling_of(nodes, at);
        count = try_place(&s, (place){other, saving}, places, count);
        box_merge(&without, &nodes[other].box);
    }
    for (size_t i = 0; i < count && count < MOST_PLACES; i++) {
        count = try_place(&s, places[i], places, count);
        count = try_place(&s, (place){places[i].node + 1, places[i].saving}, places, count);
    }
    return s.best.node;
}

/* Whether the tree stays within its depth if two nodes become siblings in the second's place. */
static bool has_room(const binary_node *nodes, uint32_t index, uint32_t target)
{
    const uint32_t one = nodes[index].height, other = nodes[target].height;
    return depth_of(nodes, target) + (one > other ? one : other) < BVH_MAX_DEPTH;
}

/* Copies a node to another place, which keeps its parent. */
static void put(binary_node *nodes, uint32_t to, binary_node node)
{
    node.parent = nodes[to].parent;
    nodes[to] = node;
    if (node.count == 0)
        nodes[node.first].parent = nodes[node.first + 1].parent = to;
}

/* Its sibling takes their parent's place, and the two places that this frees hold it and `target`.
 */
static void move(const search *s, uint32_t index, uint32_t target)
{
    binary_node *nodes = s->nodes;
    const uint32_t parent = nodes[index].parent, sibling = sibling_of(nodes, index);
    const uint32_t children = nodes[parent].first;
    put(nodes, parent, nodes[sibling]);
    if (parent != 0)
        fit_upward(s, nodes[parent].parent);
    put(nodes, sibling, nodes[target]);
    nodes[target].first = children;
    nodes[target].count = 0;
    nodes[index].parent = nodes[sibling].parent = target;
    fit_upward(s, target);
}

/* Lists the children of the nodes that cost more than `negligible`, level by level. */
static uint32_t list_nodes(const binary_tree *tree, float negligible)
{
    uint32_t *list = tree->node_list, count = 1;
    list[0] = 0;
    for (uint32_t i = 0; i < count; i++) {
        const binary_node *node = &tree->nodes[list[i]];
        if (node->count == 0 && count + 2 <= BINARY_MOST_MOVED && node->cost > negligible) {
            list[count++] = node->first;
            list[count++] = node->first + 1;
        }
    }
    return count;
}

void rsv_bvh_reinsert(const binary_tree *tree)
{
    const search s = {.nodes = tree->nodes, .volume_weight = tree->volume_weight};
    link_and_fit(&s, 0);
    for (size_t pass = 0; pass < sizeof LEAST_SHARES / sizeof *LEAST_SHARES; pass++) {
        const float share = tree->nodes->cost / (float)tree->item_count;
        const uint32_t count = list_nodes(tree, share * LEAST_SHARES[pass]);
        for (uint32_t i = 1; i < count; i++) {
            const uint32_t index = tree->node_list[i], target = find_place(s, index);
            if (target != 0 && has_room(s.nodes, index, target))
                move(&s, index, target);
        }
    }
}
