/* Top-down splits by the surface area heuristic, over bins of the items' centres: Wald, "On fast
 * Construction of SAH-based Bounding Volume Hierarchies" (2007). */
#include <raysalvo/toolkit.h>

#include "bvh/build/binary.h"

enum { MOST_BINS = 32 };

/* Items that are still to be split, and the node that will hold them. */
typedef struct range {
    uint32_t node, first, count, depth;
} range;

/* Maps twice an item's centre to a bin on each axis. */
typedef struct binning {
    float lower[4], scale[4];
    int32_t count;
} binning;

typedef struct bin {
    bvh_box box;
    uint32_t count;
} bin;

typedef struct split {
    float cost; /* INFINITY if there is none */
    int axis;
    int32_t first_right_bin;
} split;

static binning choose_bins(const bvh_box *items, uint32_t count)
{
    bvh_box centers = box_empty();
    for (uint32_t i = 0; i < count; i++)
        box_cover(&centers, box_twice_center(&items[i]), box_twice_center(&items[i]));
    binning bins = {.count = count / 8 + 6 < MOST_BINS ? (int32_t)(count / 8 + 6) : MOST_BINS};
    for (int axis = 0; axis < 3; axis++) {
        float width = centers.upper[axis] - centers.lower[axis];
        bins.lower[axis] = centers.lower[axis];
        bins.scale[axis] = width > 0x1p-100f ? (float)bins.count * 0.999f / width : 0;
    }
    return bins;
}

BVH_INLINE void find_bins(const binning *bins, const bvh_box *item, int32_t indices[4])
{
    quad offset = quad_sub(box_twice_center(item), quad_load(bins->lower));
    quad_store_whole(indices, quad_mul(offset, quad_load(bins->scale)));
}

BVH_INLINE uint32_t leaves_for(const binary_tree *tree, uint32_t items)
{
    return tree->leaves.most_items == 1 ? items : (items + BVH_LEAF_QUADS - 1) / BVH_LEAF_QUADS;
}

/* A leaf costs the same however full it is, so items count by the leaves that they would fill. A
 * ray meets few of those, so their count is taken to the power of 3/4. */
BVH_INLINE float side_cost(const binary_tree *tree, const bin *side)
{
    const uint32_t leaves = leaves_for(tree, side->count);
    const float root = sqrtf((float)leaves);
    return side->count ? box_cost(&side->box, tree->volume_weight) * root * sqrtf(root) : INFINITY;
}

BVH_INLINE void bin_merge(bin *into, const bin *other)
{
    box_merge(&into->box, &other->box);
    into->count += other->count;
}

static void try_axis(const binary_tree *tree, const bin *row, int32_t count, int axis, split *best)
{
    float right_costs[MOST_BINS];
    bin side = {box_empty(), 0};
    for (int32_t i = count - 1; i > 0; i--) {
        bin_merge(&side, &row[i]);
        right_costs[i] = side_cost(tree, &side);
    }
    side = (bin){box_empty(), 0};
    for (int32_t i = 1; i < count; i++) {
        bin_merge(&side, &row[i - 1]);
        float cost = side_cost(tree, &side) + right_costs[i];
        if (cost < best->cost)
            *best = (split){cost, axis, i};
    }
}

static split find_split(const binary_tree *tree, const bvh_box *items, uint32_t count,
                        const binning *bins)
{
    bin rows[3][MOST_BINS];
    for (int axis = 0; axis < 3; axis++)
        for (int32_t i = 0; i < bins->count; i++)
            rows[axis][i] = (bin){box_empty(), 0};
    for (uint32_t i = 0; i < count; i++) {
        int32_t indices[4];
        const bin item = {items[i], 1};
        find_bins(bins, &item.box, indices);
        bin_merge(&rows[0][indices[0]], &item);
        bin_merge(&rows[1][indices[1]], &item);
        bin_merge(&rows[2][indices[2]], &item);
    }
    split best = {.cost = INFINITY};
    for (int axis = 0; axis < 3; axis++)
        try_axis(tree, rows[axis], bins->count, axis, &best);
    return best;
}

/* Returns how many go left. It swaps every item, which is cheaper than a branch that cannot be
 * predicted. */
static uint32_t partition(bvh_box *items, uint32_t count, const binning *bins, split where)
{
    uint32_t left = 0;
    for (uint32_t i = 0; i < count; i++) {
        int32_t indices[4];
        bvh_box item = items[i];
        find_bins(bins, &item, indices);
        items[i] = items[left];
        items[left] = item;
        left += indices[where.axis] < where.first_right_bin;
    }
    return left;
}

/* Splits a range after `left` items into `halves`, whose nodes are the two at `children`. */
static void split_at(const binary_tree *tree, range whole, uint32_t left, uint32_t children,
                     range halves[2])
{
    tree->nodes[whole.node] = (binary_node){.first = children};
    halves[0] = (range){children, whole.first, left, whole.depth + 1};
    halves[1] = (range){children + 1, whole.first + left, whole.count - left, whole.depth + 1};
}

/* Orders a range that is too long for a leaf, and says how many of its items go left. */
static uint32_t part_range(const binary_tree *tree, range whole)
{
    bvh_box *items = tree->items + whole.first;
    if (whole.depth < BVH_FREE_DEPTH) {
        binning bins = choose_bins(items, whole.count);
        split best = find_split(tree, items, whole.count, &bins);
        if (best.cost < INFINITY)
            return partition(items, whole.count, &bins, best);
    }
    return leaves_for(tree, whole.count / 2) * tree->leaves.most_items;
}

/* Of those of a few items that have a bit. */
static bvh_box box_of_some(const bvh_box *items, uint32_t bits)
{
    bvh_box box = box_empty();
    for (; bits; bits &= bits - 1)
        box_merge(&box, &items[bits_lowest(bits)]);
    return box;
}

/* The same for one that fits a leaf, or 0 to make that. A few large walls that enclose a room are
 * met far less often one by one. */
static uint32_t part_leaf(const binary_tree *tree, range whole, const bvh_box *box)
{
    bvh_box *items = tree->items + whole.first;
    const float cost = box_cost(box, tree->volume_weight);
    float own_costs = 0;
    for (uint32_t i = 0; cost > tree->costly_items && i < whole.count; i++)
        own_costs += box_cost(&items[i], tree->volume_weight);
    if (own_costs <= tree->costly_items || whole.depth >= BVH_FREE_DEPTH)
        return 0;
    const uint32_t all = bits_for(whole.count);
    float least_cost = cost * 0.85f;
    uint32_t best = 0, left = 0;
    for (uint32_t bits = 1; bits <= all / 2; bits++) {
        const bvh_box some = box_of_some(items, bits), others = box_of_some(items, all ^ bits);
        const float both =
            box_cost(&some, tree->volume_weight) + box_cost(&others, tree->volume_weight);
        best = both < least_cost ? bits : best;
        least_cost = least(both, least_cost);
    }
    for (; best; best &= best - 1) {
        const bvh_box item = items[bits_lowest(best)];
        items[bits_lowest(best)] = items[left];
        items[left++] = item;
    }
    return left;
}

/* Takes its nodes from `*next` on. */
static void split_fully(const binary_tree *tree, range whole, uint32_t *next)
{
    uint32_t left;
    if (whole.count > tree->leaves.most_items) {
        left = part_range(tree, whole);
    } else {
        const bvh_box box = box_of_some(tree->items + whole.first, bits_for(whole.count));
        tree->nodes[whole.node] = (binary_node){box, whole.first, whole.count, {{0, 0}}};
        left = part_leaf(tree, whole, &box);
    }
    if (left == 0)
        return;
    range halves[2];
    split_at(tree, whole, left, *next, halves);
    *next += 2;
    split_fully(tree, halves[0], next);
    split_fully(tree, halves[1], next);
}

typedef struct jobs {
    const binary_tree *tree;
    range ranges[BINARY_MAX_JOBS];
} jobs;

/* A range needs fewer than two nodes an item, so each has room of its own after the top's. */
static void run_job(void *context, uint32_t index)
{
    const jobs *all = context;
    uint32_t next = 2 * (BINARY_MAX_JOBS + all->ranges[index].first);
    uint64_t float_mode = rsv_float_mode_enter();
    split_fully(all->tree, all->ranges[index], &next);
    rsv_float_mode_leave(float_mode);
}

/* Rays are taken to be about a thirtieth as long as the mesh is. At most one leaf for eight items
 * can be costly, so splitting those takes little memory. */
static void weigh(binary_tree *tree, const bvh_box *bounds)
{
    const quad size = quad_sub(quad_load(bounds->upper), quad_load(bounds->lower));
    tree->volume_weight = 64 / greatest(quad_first(quad_greatest(size)), BVH_LEAST_PADDING);
    double sum = 0;
    for (uint32_t i = 0; i < tree->item_count; i++)
        sum += (double)box_cost(&tree->items[i], tree->volume_weight);
    tree->costly_items = (float)(8 * sum / tree->item_count);
}

void rsv_bvh_split_by_area(binary_tree *tree, const bvh_box *bounds)
{
    enum { WORTH_SHARING = 4096 };
    weigh(tree, bounds);
    jobs all = {tree, {{.count = tree->item_count}}};
    uint32_t count = 1;
    while (tree->parallel_for && count < BINARY_MAX_JOBS) {
        range *largest = all.ranges;
        for (uint32_t i = 1; i < count; i++)
            largest = all.ranges[i].count > largest->count ? &all.ranges[i] : largest;
        if (largest->count < WORTH_SHARING || largest->count < tree->item_count / 16)
            break;
        range halves[2];
        split_at(tree, *largest, part_range(tree, *largest), 2 * count - 1, halves);
        *largest = halves[0];
        all.ranges[count++] = halves[1];
    }
    if (count > 1)
        tree->parallel_for(tree->parallel_user, count, run_job, &all);
    else
        run_job(&all, 0);
}
