/* The one tree walk, for meshes and for bodies.
 *
 * Different shooters' rays part at once, so a packet that shares nodes gains little. What a batch
 * does offer is independent work. Each ray keeps its own stack and tests eight boxes at a time, but
 * the rays take turns: one loop tests every ray that is at a node, another moves each on to its
 * nearest waiting child. Neither loop has a branch to mispredict, and a ray's next node is fetched
 * while the others run. */
#ifndef RSV_BVH_KERNEL_WALK_H
#define RSV_BVH_KERNEL_WALK_H

#include "bvh/kernels.h"
#include "bvh/simd/lanes.h"

/* Boxes are grown by this share of the largest coordinates in play. A shape test reports a point
 * within a few roundings of its shape, so no box that is culled can hold the answer. Bodies get
 * more, since the ray is also turned into their frames. */
#define MESH_SLACK 0x1p-20f
#define BODY_SLACK 0x1p-18f

/* Keeps inverses finite, so that no box test makes a NaN. Over any allowed distance it bends a ray
 * by far less than the slack. */
#define LEAST_SLOPE 0x1p-50f

/* At the bottom of every stack: its children are no links, so a lane that pops it is done. */
static const bvh_node END_OF_WALK;

BVH_INLINE const float *row_at(const void *rows, uint32_t byte_offset)
{
    return (const float *)((const char *)rows + byte_offset);
}

/* Eight probes from `first` on; the last stands in for any that are missing. */
BVH_INLINE void pick_probes(const bvh_probe *const *probes, uint32_t first, uint32_t count,
                            const void *picked[8])
{
    for (uint32_t i = 0; i < 8; i++)
        picked[i] = probes[first + i < count ? first + i : count - 1];
}

BVH_INLINE void prepare_axis(bvh_walk *walk, uint32_t first, int axis, f8 origin, f8 direction,
                             f8 least_slope, f8 margin)
{
    const float row = sizeof(float[BVH_WIDTH]);
    f8 inverse =
        f8_times_sign(f8_div(f8_all(1), f8_max(f8_abs(direction), least_slope)), direction);
    f8 lead = f8_times_sign(margin, direction), behind = f8_negate(origin);
    f8_store(&walk->inverse[axis][first], inverse);
    f8_store(&walk->near_offset[axis][first], f8_mul(f8_sub(behind, lead), inverse));
    f8_store(&walk->far_offset[axis][first], f8_mul(f8_add(behind, lead), inverse));
    f8_store_whole(&walk->near_row[axis][first],
                   f8_select(f8_less(inverse, f8_all(0)), f8_all((float)(2 * axis + 1) * row),
                             f8_all((float)(2 * axis) * row)));
}

BVH_INLINE void prepare_boxes(bvh_walk *walk, uint32_t first, const void *const probes[8],
                              float slack)
{
    f8 start, end, radius, rest[4];
    v8 origin = v8_gather(probes, offsetof(bvh_probe, ray.origin), &start);
    v8 direction = v8_gather(probes, offsetof(bvh_probe, ray.direction), &end);
    v8 scale = v8_gather(probes, offsetof(bvh_probe, scale), &radius);
    f8_gather(probes, offsetof(bvh_probe, extent), rest);
    f8_store(&walk->start[first], start);
    f8_store(&walk->end[first], end);

    f8 size = f8_add(f8_add(v8_largest(origin), rest[0]), f8_all(0x1p-100f));
    f8 margin = f8_mul(size, f8_all(slack));
    v8 margins = {margin, margin, margin};
    if (m8_bits(f8_less(f8_all(0), radius))) {
        radius = f8_mul(radius, f8_all(1 + BODY_SLACK));
        margins =
            v8_add(margins, (v8){f8_div(radius, f8_abs(scale.x)), f8_div(radius, f8_abs(scale.y)),
                                 f8_div(radius, f8_abs(scale.z))});
    }
    f8 least_slope = f8_mul(v8_largest(direction), f8_all(LEAST_SLOPE));
    prepare_axis(walk, first, 0, origin.x, direction.x, least_slope, margins.x);
    prepare_axis(walk, first, 1, origin.y, direction.y, least_slope, margins.y);
    prepare_axis(walk, first, 2, origin.z, direction.z, least_slope, margins.z);
}

/* Puts every lane at its root. */
BVH_INLINE void enter_roots(bvh_walk *walk, const bvh_probe *const *probes, uint32_t count)
{
    for (uint32_t lane = 0; lane < count; lane++) {
        bvh_fork *bottom = &walk->stack[0][lane];
        bottom->node = &END_OF_WALK;
        bottom->left = 2;
        walk->top[lane] = bottom;
        walk->root[lane] = probes[lane]->root;
        walk->link[lane] = link_to_node(0);
        walk->at_node.lanes[lane] = lane;
    }
    walk->at_node.count = count;
    walk->at_leaf.count = 0;
}

/* Which of eight boxes a lane's ray misses, and how far off the others are. */
BVH_INLINE m8 miss_boxes(const bvh_walk *walk, size_t lane, const void *bounds, f8 *distance)
{
    f8 enter[3], leave[3];
    for (int axis = 0; axis < 3; axis++) {
        uint32_t near_row = walk->near_row[axis][lane];
        uint32_t far_row = near_row ^ (uint32_t)sizeof(float[BVH_WIDTH]);
        f8 inverse = f8_all(walk->inverse[axis][lane]);
        enter[axis] = f8_rough_mul_add(f8_load(row_at(bounds, near_row)), inverse,
                                       f8_all(walk->near_offset[axis][lane]));
        leave[axis] = f8_rough_mul_add(f8_load(row_at(bounds, far_row)), inverse,
                                       f8_all(walk->far_offset[axis][lane]));
    }
    /* The start comes last, so that a zero distance is never negative: keys have no sign. */
    *distance = f8_max(f8_max(enter[0], enter[1]), f8_max(enter[2], f8_all(walk->start[lane])));
    return f8_less(f8_min(f8_min(leave[0], leave[1]), f8_min(leave[2], f8_all(walk->end[lane]))),
                   *distance);
}

/* Tests each lane's node, and stacks it if the ray meets any of its children. */
BVH_INLINE void test_nodes(bvh_walk *walk)
{
    const uint32_t count = walk->at_node.count;
    for (uint32_t i = 0; i < count; i++) {
        size_t lane = walk->at_node.lanes[i];
        const bvh_node *node = link_follow(walk->root[lane], walk->link[lane]);
        bvh_fork *top = walk->top[lane], *fork = top + BVH_LANES;
        f8 distance;
        m8 missed = miss_boxes(walk, lane, node->bounds, &distance);
        uint32_t met = bits_count(m8_bits(missed) ^ 0xff);
        keys_store(fork->keys, distance, missed);
        fork->node = node;
        fork->left = met;
        walk->top[lane] = met ? fork : top;
    }
    walk->nodes_visited += count;
}

/* Moves the lanes of `list`, which is one of the walk's own, on to their nearest waiting children,
 * and files each under what it finds there. */
BVH_INLINE void advance(bvh_walk *walk, bvh_lane_list *list, bool leaves_follow_nodes)
{
    const uint32_t count = list->count;
    list->count = 0;
    size_t nodes = walk->at_node.count, leaves = walk->at_leaf.count;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t lane = list->lanes[i];
        bvh_fork *fork = walk->top[lane];
        uint32_t slot = keys_least(fork->keys), left = fork->left - 1;
        bvh_link link = fork->node->links[slot];
        fork->keys[slot] = KEY_NONE;
        fork->left = left;
        walk->top[lane] = left ? fork : fork - BVH_LANES;
        walk->link[lane] = link;

        bvh_link ahead = leaves_follow_nodes ? link : link * (link & BVH_LINK_NODE);
        prefetch_bytes(link_follow(walk->root[lane], ahead), sizeof(bvh_node));
        walk->at_node.lanes[nodes] = lane;
        walk->at_leaf.lanes[leaves] = lane;
        nodes += link & BVH_LINK_NODE;
        leaves += (link & BVH_LINK_LEAF) / BVH_LINK_LEAF;
    }
    walk->at_node.count = (uint32_t)nodes;
    walk->at_leaf.count = (uint32_t)leaves;
}

/* After a hit: forgets the waiting children that lie beyond it. */
BVH_INLINE void shorten(bvh_walk *walk, size_t lane, float end)
{
    bvh_fork *kept = &walk->stack[0][lane];
    const bvh_fork *top = walk->top[lane];
    const uint16_t limit = key_of(end);
    for (const bvh_fork *fork = kept + BVH_LANES; fork <= top; fork += BVH_LANES) {
        bvh_fork *next = kept + BVH_LANES;
        next->node = fork->node;
        next->left = bits_count(keys_cut(next->keys, fork->keys, limit));
        kept = next->left ? next : kept;
    }
    walk->top[lane] = kept;
    walk->end[lane] = end;
}

BVH_INLINE void abandon(bvh_walk *walk, size_t lane)
{
    walk->top[lane] = &walk->stack[0][lane];
}

#endif
