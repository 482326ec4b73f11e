/* Splitting from the top down decides early and cannot go back. This takes each subtree out in turn
 * and puts it where the tree costs least, searching outward from where it is: Meister and Bittner,
 * "Parallel Reinsertion for Bounding Volume Hierarchy Optimization" (2018). */
#include "bvh/build/binary.h"

enum {
    PASSES = 2,
    MOST_VISITS = 256 /* in one search, since where all boxes overlap nothing is ruled out */
};

/* Of the root's cost: a node that costs less is hardly ever met, and what is under it stays. */
#define NEGLIGIBLE 0x1p-17f

typedef struct search {
    binary_node *nodes;
    float volume_weight;
    const binary_node *moving;
    float own_cost, best_saving;
    uint32_t best, visits;
} search;

BVH_INLINE uint32_t sibling_of(const binary_node *nodes, uint32_t node)
{
    return 2 * nodes[nodes[node].parent].first + 1 - node;
}

/* Returns whether that has changed the node. */
BVH_INLINE bool fit(binary_node *nodes, uint32_t index)
{
    binary_node *node = &nodes[index];
    const binary_node *children = &nodes[node->first];
    bvh_box box = children[0].box;
    box_merge(&box, &children[1].box);
    const uint32_t height =
        1 + (children[0].height > children[1].height ? children[0].height : children[1].height);
    const uint32_t same =
        quad_at_most_bits(quad_abs(quad_sub(quad_load(box.lower), quad_load(node->box.lower))),
                          quad_all(0)) &
        quad_at_most_bits(quad_abs(quad_sub(quad_load(box.upper), quad_load(node->box.upper))),
                          quad_all(0));
    const bool changes = (same & 7) != 7 || height != node->height;
    node->box = box;
    node->height = height;
    return changes;
}

static void fit_upward(binary_node *nodes, uint32_t index)
{
    while (fit(nodes, index) && index != 0)
        index = nodes[index].parent;
}

static void link_and_fit(binary_node *nodes, uint32_t index)
{
    if (nodes[index].count > 0)
        return;
    for (uint32_t child = nodes[index].first; child < nodes[index].first + 2; child++) {
        nodes[child].parent = index;
        link_and_fit(nodes, child);
    }
    fit(nodes, index);
}

/* Tries each node of a subtree as the moving one's new sibling. `saving` is what the move saves
 * above that subtree, which lies at `depth`. */
static void search_below(search *s, uint32_t index, uint32_t depth, float saving)
{
    for (; saving - s->own_cost > s->best_saving && s->visits++ < MOST_VISITS; depth++) {
        const binary_node *node = &s->nodes[index];
        bvh_box both = node->box;
        box_merge(&both, &s->moving->box);
        saving -= box_cost(&both, s->volume_weight);
        const uint32_t height = node->height > s->moving->height ? node->height : s->moving->height;
        if (saving > s->best_saving && depth + height < BVH_MAX_DEPTH) {
            s->best_saving = saving;
            s->best = index;
        }
        if (node->count > 0)
            return;
        saving += box_cost(&node->box, s->volume_weight);
        search_below(s, node->first, depth + 1, saving);
        index = node->first + 1;
    }
}

/* Leaves `best` at zero if no place is clearly better. */
static void find_place(search *s, uint32_t index, uint32_t depth)
{
    const binary_node *nodes = s->nodes;
    s->moving = &nodes[index];
    s->own_cost = box_cost(&s->moving->box, s->volume_weight);
    s->best = s->visits = 0;
    float saving = box_cost(&nodes[s->moving->parent].box, s->volume_weight);
    s->best_saving = saving / 64;
    bvh_box without = box_empty();
    for (uint32_t at = index; at != 0; at = nodes[at].parent, depth--) {
        if (at != index && at != s->moving->parent)
            saving +=
                box_cost(&nodes[at].box, s->volume_weight) - box_cost(&without, s->volume_weight);
        const uint32_t other = sibling_of(nodes, at);
        search_below(s, other, depth, saving);
        box_merge(&without, &nodes[other].box);
    }
}

/* Copies a node to another place, which keeps its parent. */
static void put(binary_node *nodes, uint32_t place, binary_node node)
{
    node.parent = nodes[place].parent;
    nodes[place] = node;
    if (node.count == 0)
        nodes[node.first].parent = nodes[node.first + 1].parent = place;
}

/* Its sibling takes their parent's place, and the two places that this frees hold it and `target`.
 */
static void move(binary_node *nodes, uint32_t index, uint32_t target)
{
    const uint32_t parent = nodes[index].parent, sibling = sibling_of(nodes, index);
    const uint32_t children = nodes[parent].first;
    put(nodes, parent, nodes[sibling]);
    if (parent != 0)
        fit_upward(nodes, nodes[parent].parent);
    put(nodes, sibling, nodes[target]);
    nodes[target].first = children;
    nodes[target].count = 0;
    nodes[index].parent = nodes[sibling].parent = target;
    fit_upward(nodes, target);
}

static uint32_t depth_of(const binary_node *nodes, uint32_t index)
{
    uint32_t depth = 0;
    for (; index != 0; index = nodes[index].parent)
        depth++;
    return depth;
}

/* Lists the children of the nodes that cost more than `negligible`, level by level. */
static uint32_t list_nodes(const binary_tree *tree, float negligible)
{
    uint32_t *list = tree->node_list, count = 1;
    list[0] = 0;
    for (uint32_t i = 0; i < count; i++) {
        const binary_node *node = &tree->nodes[list[i]];
        if (node->count == 0 && count + 2 <= BINARY_MOST_MOVED &&
            box_cost(&node->box, tree->volume_weight) > negligible) {
            list[count++] = node->first;
            list[count++] = node->first + 1;
        }
    }
    return count;
}

void rsv_bvh_reinsert(const binary_tree *tree)
{
    link_and_fit(tree->nodes, 0);
    const float negligible = box_cost(&tree->nodes->box, tree->volume_weight) * NEGLIGIBLE;
    search s = {.nodes = tree->nodes, .volume_weight = tree->volume_weight};
    for (uint32_t pass = 0; pass < PASSES; pass++) {
        const uint32_t count = list_nodes(tree, negligible);
        for (uint32_t i = 1; i < count; i++) {
            const uint32_t index = tree->node_list[i];
            find_place(&s, index, depth_of(s.nodes, index));
            if (s.best != 0)
                move(s.nodes, index, s.best);
        }
    }
}
