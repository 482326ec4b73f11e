/* Top-down splits by the surface area heuristic, over bins of the items' centres: Wald, "On fast
 * Construction of SAH-based Bounding Volume Hierarchies" (2007). */
#include <raysalvo/toolkit.h>

#include "bvh/build/binary.h"

enum { MOST_BINS = 32, STRAY_BLOCK = 64 };

/* Items that are still to be split, and the node that will hold them. */
typedef struct range {
    uint32_t node, first, count, depth;
} range;

/* Maps twice an item's centre to a bin on each axis. */
typedef struct binning {
    float lower[4], scale[4];
    int32_t count;
} binning;

/* The bins of one number on the three axes. */
typedef struct bin {
    alignas(32) bvh_box boxes[3];
    int32_t counts[4];
} bin;

typedef struct split {
    float cost; /* INFINITY if there is none */
    int axis;
    int32_t first_right_bin;
    uint32_t left_count;
} split;

static binning choose_bins(const bvh_box *items, uint32_t count)
{
    bvh_box centers = box_empty();
    for (uint32_t i = 0; i < count; i++)
        box_cover(&centers, box_twice_center(&items[i]), box_twice_center(&items[i]));
    binning bins = {.count = count / 8 + 6 < MOST_BINS ? (int32_t)(count / 8 + 6) : MOST_BINS};
    const quad scale = quad_div(quad_all((float)bins.count * 0.999f),
                                quad_max(box_size(&centers), quad_all(0x1p-100f)));
    quad_store(bins.lower, quad_load(centers.lower));
    quad_store(bins.scale, quad_with_last(scale, quad_all(0)));
    return bins;
}

BVH_INLINE uint32_t leaves_for(const binary_tree *tree, uint32_t items)
{
    return tree->leaves.most_items == 1 ? items : (items + BVH_LEAF_QUADS - 1) / BVH_LEAF_QUADS;
}

BVH_INLINE bin bin_empty(void)
{
    return (bin){{box_empty(), box_empty(), box_empty()}, {0}};
}

/* One side of a split on each axis. */
typedef struct sides {
    bvh_box boxes[3];
    quad counts;
} sides;

/* Adds a bin to the sides, and returns their costs: NaN for an empty one.
 *
 * A leaf costs the same however full it is, so items count by the leaves that they would fill. A
 * ray meets few of those, so their count is taken to the power of 3/4. */
BVH_INLINE quad grow_sides(const binary_tree *tree, sides *side, const bin *more)
{
    quad size[4];
    for (int axis = 0; axis < 3; axis++) {
        box_merge(&side->boxes[axis], &more->boxes[axis]);
        size[axis] = box_size(&side->boxes[axis]);
    }
    size[3] = size[2];
    quad_transpose(&size[0], &size[1], &size[2], &size[3]);
    const quad depth = quad_add(quad_all(1), quad_mul(quad_all(tree->volume_weight), size[2]));
    const quad box_costs = quad_add(quad_mul(quad_mul(size[0], size[1]), depth),
                                    quad_mul(size[2], quad_add(size[0], size[1])));
    side->counts = quad_add(side->counts, quad_of((float)more->counts[0], (float)more->counts[1],
                                                  (float)more->counts[2]));
    /* Floats from 2^23 on are whole, so this rounds a quarter of the count up. */
    const quad whole = quad_all(0x1p23f);
    const quad quarters = quad_add(quad_mul(side->counts, quad_all(0.25f)), quad_all(0.375f));
    const quad root = quad_sqrt(
        tree->leaves.most_items == 1 ? side->counts : quad_sub(quad_add(quarters, whole), whole));
    return quad_mul(quad_mul(box_costs, root), quad_sqrt(root));
}

static split least_split(const binary_tree *tree, const bin *row, int32_t count)
{
    const sides none = {{box_empty(), box_empty(), box_empty()}, quad_all(0)};
    float costs[MOST_BINS][4], least_costs[4];
    sides side = none;
    for (int32_t i = count - 1; i > 0; i--)
        quad_store(costs[i], grow_sides(tree, &side, &row[i]));
    side = none;
    quad so_far = quad_all(INFINITY);
    for (int32_t i = 1; i < count; i++) {
        so_far =
            quad_min(quad_add(grow_sides(tree, &side, &row[i - 1]), quad_load(costs[i])), so_far);
        quad_store(costs[i], so_far);
    }
    quad_store(least_costs, so_far);
    int axis = least_costs[1] < least_costs[0];
    axis = least_costs[2] < least_costs[axis] ? 2 : axis;
    split best = {least_costs[axis], axis, 1, (uint32_t)row[0].counts[axis]};
    for (int32_t i = 1; i < count; i++) {
        const bool is_left = costs[i][axis] > best.cost;
        best.first_right_bin += is_left;
        best.left_count += is_left * (uint32_t)row[i].counts[axis];
    }
    return best;
}

BVH_INLINE void add_to_bins(bin *row, const binning *bins, bvh_box item)
{
    int32_t indices[4];
    quad offset = quad_sub(box_twice_center(&item), quad_load(bins->lower));
    quad_store_whole(indices, quad_mul(offset, quad_load(bins->scale)));
    for (int axis = 0; axis < 3; axis++) {
        box_merge(&row[indices[axis]].boxes[axis], &item);
        row[indices[axis]].counts[axis]++;
    }
}

static split find_split(const binary_tree *tree, const bvh_box *items, uint32_t count,
                        const binning *bins)
{
    bin row[MOST_BINS];
    for (int32_t i = 0; i < bins->count; i++)
        row[i] = bin_empty();
    /* Neighbours mostly share their bins, and would each wait for the one before. */
    for (uint32_t i = 0; i < count / 2; i++) {
        add_to_bins(row, bins, items[i]);
        add_to_bins(row, bins, items[count - 1 - i]);
    }
    if (count % 2)
        add_to_bins(row, bins, items[count / 2]);
    return least_split(tree, row, bins->count);
}

/* Items that lie on the wrong side of a split, found a block at a time. */
typedef struct strays {
    uint32_t next, end; /* of the items that are still to be looked at */
    uint32_t taken, count;
    uint32_t items[STRAY_BLOCK];
} strays;

/* Returns whether any are left. */
BVH_INLINE bool find_strays(strays *found, const bvh_box *items, const binning *bins, split where,
                            bool lie_left)
{
    const int axis = where.axis;
    const float lower = bins->lower[axis], scale = bins->scale[axis];
    while (found->taken == found->count && found->next < found->end) {
        const uint32_t end =
            found->end - found->next < STRAY_BLOCK ? found->end : found->next + STRAY_BLOCK;
        uint32_t count = 0;
        for (uint32_t i = found->next; i < end; i++) {
            const float at = (items[i].lower[axis] + items[i].upper[axis] - lower) * scale;
            found->items[count] = i;
            count += (at < (float)where.first_right_bin) != lie_left;
        }
        found->next = end;
        found->taken = 0;
        found->count = count;
    }
    return found->taken < found->count;
}

/* Listing the items to swap takes no branch that cannot be predicted: Edelkamp and Weiss,
 * "BlockQuicksort" (2016). */
static void partition(bvh_box *items, uint32_t count, const binning *bins, split where)
{
    strays left, right;
    left.next = left.taken = left.count = right.taken = right.count = 0;
    left.end = right.next = where.left_count;
    right.end = count;
    while (find_strays(&left, items, bins, where, true) &&
           find_strays(&right, items, bins, where, false)) {
        bvh_box *one = &items[left.items[left.taken++]],
                *other = &items[right.items[right.taken++]];
        const bvh_box item = *one;
        *one = *other;
        *other = item;
    }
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
        if (best.cost < INFINITY) {
            partition(items, whole.count, &bins, best);
            return best.left_count;
        }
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
        tree->nodes[whole.node] =
            (binary_node){.box = box, .first = whole.first, .count = (uint16_t)whole.count};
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
    const quad size = box_size(bounds);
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
