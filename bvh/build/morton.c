/* Items are sorted along a Morton curve, and split wherever the curve crosses a plane that halves
 * the space: Lauterbach and others, "Fast BVH Construction on GPUs" (2009). For a crowd, whose
 * boxes are all of a size, that is nearly as good as splitting by area. And a topology that keeps
 * nothing from the last one cannot decay, however the crowd roams or respawns. */
#include "bvh/build/topology.h"

#include "bvh/simd/bits.h"

enum { CELLS = 256 }; /* along the longest side */

/* A code in the high half and an item's index in the low one. */
typedef uint64_t entry;

typedef struct builder {
    bvh_topology *topology;
    const bvh_box *items;
    entry *entries, *spare;
} builder;

typedef struct run {
    uint32_t first, count;
} run;

/* clang-format off */
#define SPREAD_2(x) (x), (x) + 1, (x) + 8, (x) + 9
#define SPREAD_4(x) SPREAD_2(x), SPREAD_2((x) + 0x40), SPREAD_2((x) + 0x200), SPREAD_2((x) + 0x240)
#define SPREAD_6(x) SPREAD_4(x), SPREAD_4((x) + 0x1000), SPREAD_4((x) + 0x8000), SPREAD_4((x) + 0x9000)
/* Each byte with its bits three apart. */
static const uint32_t SPREAD[CELLS] = {SPREAD_6(0), SPREAD_6(0x40000), SPREAD_6(0x200000), SPREAD_6(0x240000)};
/* clang-format on */

/* clang-format off */
BVH_INLINE uint32_t code_of(entry e)                            { return (uint32_t)(e >> 32); }
BVH_INLINE const bvh_box *item_of(const builder *b, entry e)    { return &b->items[(uint32_t)e]; }
/* clang-format on */

/* Gives a run codes within its own bounds, and writes it to `coded`. */
static void assign_codes(const builder *b, run items, entry *coded)
{
    const entry *entries = b->entries + items.first;
    bvh_box centers = box_empty();
    for (uint32_t i = 0; i < items.count; i++) {
        quad center = box_twice_center(item_of(b, entries[i]));
        box_cover(&centers, center, center);
    }
    float side = 0x1p-100f;
    for (int axis = 0; axis < 3; axis++)
        side = greatest(side, centers.upper[axis] - centers.lower[axis]);
    const float factor = (CELLS - 0.5f) / side;
    const quad lower = quad_load(centers.lower), scale = quad_of(factor, factor, factor);
    for (uint32_t i = 0; i < items.count; i++) {
        int32_t cell[4];
        quad_store_whole(
            cell, quad_mul(quad_sub(box_twice_center(item_of(b, entries[i])), lower), scale));
        entry code = SPREAD[cell[0]] | SPREAD[cell[1]] << 1 | SPREAD[cell[2]] << 2;
        coded[i] = code << 32 | (uint32_t)entries[i];
    }
}

static void insertion_sort(const entry *from, entry *to, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        uint32_t at = i;
        for (; at > 0 && to[at - 1] > from[i]; at--)
            to[at] = to[at - 1];
        to[at] = from[i];
    }
}

/* A byte at a time. Three passes leave the result in `to`, and `from` spoilt. */
static void radix_sort(entry *from, entry *to, uint32_t count)
{
    uint32_t next[3][256] = {{0}};
    for (uint32_t i = 0; i < count; i++)
        for (int digit = 0; digit < 3; digit++)
            next[digit][code_of(from[i]) >> 8 * digit & 0xff]++;
    uint32_t totals[3] = {0};
    for (int value = 0; value < 256; value++) {
        for (int digit = 0; digit < 3; digit++) {
            uint32_t here = next[digit][value];
            next[digit][value] = totals[digit];
            totals[digit] += here;
        }
    }
    for (int digit = 0; digit < 3; digit++) {
        const entry *source = digit == 1 ? to : from;
        entry *target = digit == 1 ? from : to;
        for (uint32_t i = 0; i < count; i++)
            target[next[digit][code_of(source[i]) >> 8 * digit & 0xff]++] = source[i];
    }
}

static void sort_run(const builder *b, run items)
{
    entry *sorted = b->entries + items.first;
    assign_codes(b, items, b->spare);
    if (items.count < 32)
        insertion_sort(b->spare, sorted, items.count);
    else
        radix_sort(b->spare, sorted, items.count);
}

BVH_INLINE uint32_t differing_bits(const builder *b, run items)
{
    return code_of(b->entries[items.first] ^ b->entries[items.first + items.count - 1]);
}

/* How many of a run lie before the first plane that parts it. A run within one cell is sorted
 * again on a finer grid, so a body far from the rest does not blur the whole crowd. */
static uint32_t find_plane(const builder *b, run items, uint32_t depth)
{
    if (depth >= BVH_FREE_DEPTH)
        return items.count / 2;
    if (!differing_bits(b, items))
        sort_run(b, items);
    uint32_t differing = differing_bits(b, items);
    if (!differing)
        return items.count / 2;
    const entry *entries = b->entries + items.first;
    const entry bit = (entry)1 << (32 + bits_highest(differing));
    uint32_t last_before = 0;
    for (uint32_t left = items.count; left > 1; left -= left / 2)
        last_before += entries[last_before + left / 2] & bit ? 0 : left / 2;
    return last_before + 1;
}

/* Splits the longest run until there are eight, or each fits a node. Says how many there are. */
static uint32_t divide(const builder *b, run whole, uint32_t depth, run parts[BVH_WIDTH])
{
    parts[0] = whole;
    for (uint32_t count = 1; count < BVH_WIDTH; count++) {
        uint32_t longest = 0;
        for (uint32_t i = 0; i < count; i++) {
            uint32_t ranked = parts[i].count << 3 | i;
            longest = ranked > longest ? ranked : longest;
        }
        if (longest >> 3 <= BVH_WIDTH)
            return count;
        run *part = &parts[longest & 7];
        uint32_t before = find_plane(b, *part, depth);
        parts[count] = (run){part->first + before, part->count - before};
        part->count = before;
    }
    return BVH_WIDTH;
}

static uint32_t build_run(const builder *b, run items, uint32_t parent, uint32_t depth)
{
    const uint32_t index = b->topology->node_count;
    rsv_bvh_topology_append(b->topology, parent);
    if (items.count <= BVH_WIDTH) {
        for (uint32_t slot = 0; slot < items.count; slot++)
            topology_set_leaf(b->topology, index, slot, (uint32_t)b->entries[items.first + slot]);
        return index;
    }
    run parts[BVH_WIDTH];
    const uint32_t count = divide(b, items, depth, parts);
    for (uint32_t slot = 0; slot < count; slot++) {
        if (parts[slot].count == 1)
            topology_set_leaf(b->topology, index, slot, (uint32_t)b->entries[parts[slot].first]);
        else
            topology_set_child(b->topology, index, slot,
                               build_run(b, parts[slot], index, depth + 1));
    }
    return index;
}

void rsv_bvh_topology_build(bvh_topology *topology, const uint32_t *leaves, uint32_t count,
                            uint64_t *work)
{
    const builder b = {topology, topology->boxes, work, work + count};
    const run all = {0, count};
    for (uint32_t i = 0; i < count; i++)
        work[i] = leaves[i];
    if (count > BVH_WIDTH)
        sort_run(&b, all);
    topology->node_count = 0;
    topology->changes_left = topology_changes_for(count);
    build_run(&b, all, BVH_NO_NODE, 0);
}
