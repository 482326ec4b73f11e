/* Beckmann, Kriegel, Schneider and Seeger, "The R*-tree" (1990), with surface area for a cost. */
#include "bvh/build/rtree.h"

enum { FEWEST = 3, CROWDED = BVH_WIDTH + 1, REINSERTED = 3 };

/* A child on its way to a node. */
typedef struct entry {
    bvh_box box;
    uint32_t child;
} entry;

static entry entry_at(const bvh_rtree_node *node, uint32_t slot)
{
    return (entry){
        box_of(quad_of(node->lower[0][slot], node->lower[1][slot], node->lower[2][slot]),
               quad_of(node->upper[0][slot], node->upper[1][slot], node->upper[2][slot])),
        node->children[slot]};
}

static void set_box(bvh_rtree *tree, uint32_t index, uint32_t slot, const bvh_box *box)
{
    bvh_rtree_node *node = &tree->nodes[index];
    const uint32_t child = node->children[slot];
    for (int axis = 0; axis < 3; axis++) {
        node->lower[axis][slot] = box->lower[axis];
        node->upper[axis][slot] = box->upper[axis];
    }
    body_node_set(&tree->fitted[index], slot, box,
                  node->height > 0 ? rtree_node_link(tree, child)
                                   : child << BVH_LEAF_SHIFT | BVH_LINK_LEAF | tree->leaf_flags);
}

static void empty_from(bvh_rtree *tree, uint32_t index, uint32_t first)
{
    const bvh_box nothing = box_void();
    for (uint32_t slot = first; slot < tree->nodes[index].count; slot++) {
        tree->nodes[index].children[slot] = 0;
        set_box(tree, index, slot, &nothing);
    }
    tree->nodes[index].count = first;
}

static void append(bvh_rtree *tree, uint32_t index, const entry *added)
{
    bvh_rtree_node *node = &tree->nodes[index];
    node->children[node->count] = added->child;
    set_box(tree, index, node->count++, &added->box);
    *(node->height > 0 ? &tree->nodes[added->child].parent : &tree->homes[added->child]) = index;
}

static uint32_t make_node(bvh_rtree *tree, uint32_t height)
{
    const uint32_t index =
        tree->first_free != BVH_NO_NODE ? tree->first_free : tree->nodes_issued++;
    if (index == tree->first_free)
        tree->first_free = tree->nodes[index].parent;
    tree->nodes[index] =
        (bvh_rtree_node){.count = BVH_WIDTH, .height = height, .parent = BVH_NO_NODE};
    tree->fitted[index].tags = (bvh_tags){0};
    empty_from(tree, index, 0);
    return index;
}

static void free_node(bvh_rtree *tree, uint32_t index)
{
    tree->nodes[index].parent = tree->first_free;
    tree->first_free = index;
}

static bvh_box node_box(const bvh_rtree_node *node)
{
    bvh_box box = {{0}, {0}};
    for (int axis = 0; axis < 3; axis++) {
        quad lower = quad_min(quad_load(node->lower[axis]), quad_load(node->lower[axis] + 4));
        quad upper = quad_max(quad_load(node->upper[axis]), quad_load(node->upper[axis] + 4));
        lower = quad_min(lower, quad_swap_pairs(lower));
        upper = quad_max(upper, quad_swap_pairs(upper));
        box.lower[axis] = quad_first(quad_min(lower, quad_swap_neighbours(lower)));
        box.upper[axis] = quad_first(quad_max(upper, quad_swap_neighbours(upper)));
    }
    return box;
}

static uint32_t slot_of(const bvh_rtree_node *node, uint32_t child)
{
    uint32_t slot = 0;
    while (node->children[slot] != child)
        slot++;
    return slot;
}

/* Fits the boxes above a node, as far as they change. */
static void fit_upward(bvh_rtree *tree, uint32_t index)
{
    while (index != tree->root) {
        const uint32_t parent = tree->nodes[index].parent;
        const uint32_t slot = slot_of(&tree->nodes[parent], index);
        const bvh_box box = node_box(&tree->nodes[index]);
        const bvh_box old = entry_at(&tree->nodes[parent], slot).box;
        if (memcmp(&box, &old, sizeof box) == 0)
            return;
        set_box(tree, parent, slot, &box);
        index = parent;
    }
}

static quad quad_area(const quad size[3])
{
    return quad_add(quad_mul(size[0], size[1]), quad_mul(size[2], quad_add(size[0], size[1])));
}

/* The child that a box would enlarge least; of those that hold it already, the smallest. */
static uint32_t cheapest_child(const bvh_rtree_node *node, const bvh_box *box)
{
    float costs[BVH_WIDTH];
    for (int first = 0; first < BVH_WIDTH; first += 4) {
        quad before[3], after[3];
        for (int axis = 0; axis < 3; axis++) {
            const quad lower = quad_load(node->lower[axis] + first);
            const quad upper = quad_load(node->upper[axis] + first);
            before[axis] = quad_sub(upper, lower);
            after[axis] = quad_sub(quad_max(upper, quad_all(box->upper[axis])),
                                   quad_min(lower, quad_all(box->lower[axis])));
        }
        quad_store(costs + first,
                   quad_sub(quad_area(after), quad_mul(quad_area(before), quad_all(1 - 0x1p-12f))));
    }
    uint64_t cheapest = UINT64_MAX;
    for (uint32_t slot = 0; slot < node->count; slot++) {
        const uint64_t rank = (uint64_t)float_bits(costs[slot]) << 32 | node->children[slot];
        cheapest = rank < cheapest ? rank : cheapest;
    }
    return (uint32_t)cheapest;
}

/* Without a branch: each entry's place is how many come before it. */
static void sort_by(const entry all[CROWDED], const float keys[CROWDED],
                    const entry *sorted[CROWDED])
{
    for (int i = 0; i < CROWDED; i++) {
        int place = 0;
        for (int k = 0; k < CROWDED; k++)
            place += k < i ? keys[k] <= keys[i] : keys[k] < keys[i];
        sorted[place] = &all[i];
    }
}

/* Orders entries along the axis where a cut leaves the least area, and says how many lie before. */
static uint32_t find_cut(const entry all[CROWDED], const entry *best[CROWDED])
{
    float least_cost = INFINITY;
    uint32_t best_cut = 0;
    for (int axis = 0; axis < 3; axis++) {
        float centers[CROWDED], areas_after[CROWDED];
        const entry *sorted[CROWDED];
        for (int i = 0; i < CROWDED; i++)
            centers[i] = all[i].box.lower[axis] + all[i].box.upper[axis];
        sort_by(all, centers, sorted);
        bvh_box side = box_empty();
        for (int i = CROWDED - 1; i >= FEWEST; i--) {
            box_merge(&side, &sorted[i]->box);
            areas_after[i] = box_area(&side);
        }
        side = box_empty();
        for (uint32_t cut = 1; cut <= CROWDED - FEWEST; cut++) {
            box_merge(&side, &sorted[cut - 1]->box);
            if (cut >= FEWEST && box_area(&side) + areas_after[cut] < least_cost) {
                least_cost = box_area(&side) + areas_after[cut];
                best_cut = cut;
                memcpy(best, sorted, sizeof sorted);
            }
        }
    }
    return best_cut;
}

static void refill(bvh_rtree *tree, uint32_t index, const entry *const *entries, uint32_t count)
{
    empty_from(tree, index, count < tree->nodes[index].count ? count : tree->nodes[index].count);
    tree->nodes[index].count = 0;
    for (uint32_t i = 0; i < count; i++)
        append(tree, index, entries[i]);
}

/* `shed` has a bit for each height where a full node has already given entries back. */
static void insert(bvh_rtree *tree, const entry *added, uint32_t height, uint32_t *shed);
static void add_to(bvh_rtree *tree, uint32_t index, const entry *added, uint32_t *shed);

/* Those furthest from a node's middle may belong elsewhere by now. Moving them is what keeps the
 * tree from depending on the order in which it grew. */
static void shed_outliers(bvh_rtree *tree, uint32_t index, const entry all[CROWDED], uint32_t *shed)
{
    bvh_box whole = node_box(&tree->nodes[index]);
    box_merge(&whole, &all[BVH_WIDTH].box);
    float distances[CROWDED];
    for (int i = 0; i < CROWDED; i++) {
        const quad offset = quad_with_last(
            quad_sub(box_twice_center(&all[i].box), box_twice_center(&whole)), quad_all(0));
        distances[i] = quad_first(quad_dot(offset, offset));
    }
    const entry *sorted[CROWDED];
    sort_by(all, distances, sorted);
    const uint32_t height = tree->nodes[index].height;
    refill(tree, index, sorted, CROWDED - REINSERTED);
    fit_upward(tree, index);
    for (int i = CROWDED - REINSERTED; i < CROWDED; i++)
        insert(tree, sorted[i], height, shed);
}

static void split(bvh_rtree *tree, uint32_t index, const entry all[CROWDED], uint32_t *shed)
{
    const entry *sorted[CROWDED];
    const uint32_t cut = find_cut(all, sorted), height = tree->nodes[index].height;
    const uint32_t sibling = make_node(tree, height);
    refill(tree, index, sorted, cut);
    refill(tree, sibling, sorted + cut, CROWDED - cut);
    if (index == tree->root) {
        tree->root = make_node(tree, height + 1);
        append(tree, tree->root, &(entry){node_box(&tree->nodes[index]), index});
    }
    fit_upward(tree, index);
    add_to(tree, tree->nodes[index].parent, &(entry){node_box(&tree->nodes[sibling]), sibling},
           shed);
}

static void add_to(bvh_rtree *tree, uint32_t index, const entry *added, uint32_t *shed)
{
    const bvh_rtree_node *node = &tree->nodes[index];
    if (node->count < BVH_WIDTH) {
        append(tree, index, added);
        fit_upward(tree, index);
        return;
    }
    entry all[CROWDED];
    for (uint32_t slot = 0; slot < BVH_WIDTH; slot++)
        all[slot] = entry_at(node, slot);
    all[BVH_WIDTH] = *added;
    const bool sheds = index != tree->root && !(*shed >> node->height & 1);
    *shed |= 1u << node->height;
    if (sheds)
        shed_outliers(tree, index, all, shed);
    else
        split(tree, index, all, shed);
}

static void insert(bvh_rtree *tree, const entry *added, uint32_t height, uint32_t *shed)
{
    uint32_t index = tree->root;
    while (tree->nodes[index].height > height) {
        index = cheapest_child(&tree->nodes[index], &added->box);
        prefetch_bytes(&tree->nodes[index], sizeof *tree->nodes);
    }
    add_to(tree, index, added, shed);
}

void rsv_bvh_rtree_add(bvh_rtree *tree, uint32_t leaf, const bvh_box *box)
{
    if (tree->root == BVH_NO_NODE)
        tree->root = make_node(tree, 0);
    insert(tree, &(entry){*box, leaf}, 0, &(uint32_t){0});
}

/* A node that is left with too few children goes, and they find other places. */
static void take_out(bvh_rtree *tree, uint32_t index, uint32_t child)
{
    bvh_rtree_node *node = &tree->nodes[index];
    const uint32_t slot = slot_of(node, child), count = node->count - 1, height = node->height;
    const entry last = entry_at(node, count);
    node->children[slot] = last.child;
    set_box(tree, index, slot, &last.box);
    empty_from(tree, index, count);
    if (count >= FEWEST || index == tree->root) {
        fit_upward(tree, index);
        return;
    }
    entry orphans[FEWEST];
    for (uint32_t i = 0; i < count; i++)
        orphans[i] = entry_at(node, i);
    take_out(tree, node->parent, index);
    free_node(tree, index);
    for (uint32_t i = 0; i < count; i++)
        insert(tree, &orphans[i], height, &(uint32_t){UINT32_MAX});
}

void rsv_bvh_rtree_remove(bvh_rtree *tree, uint32_t leaf)
{
    take_out(tree, tree->homes[leaf], leaf);
    const uint32_t root = tree->root;
    const bvh_rtree_node *top = &tree->nodes[root];
    if (top->count == (top->height > 0)) {
        tree->root = top->height > 0 ? top->children[0] : BVH_NO_NODE;
        free_node(tree, root);
    }
}

static bool boxes_overlap(const bvh_box *a, const bvh_box *b)
{
    return (quad_at_most_bits(quad_load(a->lower), quad_load(b->upper)) &
            quad_at_most_bits(quad_load(b->lower), quad_load(a->upper)) & 7) == 7;
}

static uint32_t count_under(const bvh_rtree *tree, uint32_t index, const bvh_box *box,
                            float least_area, uint32_t enough)
{
    const bvh_rtree_node *node = &tree->nodes[index];
    uint32_t count = 0;
    for (uint32_t slot = 0; slot < node->count && count < enough; slot++) {
        const entry child = entry_at(node, slot);
        if (boxes_overlap(&child.box, box) && box_area(&child.box) >= least_area)
            count += node->height > 0
                         ? count_under(tree, child.child, box, least_area, enough - count)
                         : 1;
    }
    return count;
}

uint32_t rsv_bvh_rtree_count(const bvh_rtree *tree, const bvh_box *box, float least_area,
                             uint32_t enough)
{
    return tree->root == BVH_NO_NODE ? 0 : count_under(tree, tree->root, box, least_area, enough);
}
