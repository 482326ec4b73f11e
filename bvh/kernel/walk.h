/* The one tree walk, for meshes and for bodies.
 *
 * Different shooters' rays part at once, so a packet that shares nodes gains little. What a batch
 * does offer is independent work. Each probe keeps its own stack and tests eight boxes at a time,
 * but the probes take turns: one loop tests every probe that is at a node, another moves each on to
 * its nearest waiting child. Neither loop has a branch to mispredict, and a probe's next node is
 * fetched while the others run. */
#ifndef RSV_BVH_KERNEL_WALK_H
#define RSV_BVH_KERNEL_WALK_H

#include "bvh/kernels.h"
#include "bvh/simd/lanes.h"

BVH_INLINE const float *row_at(const void *rows, size_t byte_offset)
{
    return (const float *)((const char *)rows + byte_offset);
}

/* Keeps inverses finite, so that no box test makes a NaN. Over any allowed distance it bends a ray
 * by far less than the slack. */
#define LEAST_SLOPE 0x1p-50f

/* clang-format off */
#define PLANES(x, y, z) {{x, 64 + (y), 128 + (z)}, {32 - (x), 96 - (y), 160 - (z)}}
static const bvh_plane_rows PLANES_BY_SIGNS[8] = {
    PLANES(0, 0, 0),  PLANES(32, 0, 0),  PLANES(0, 32, 0),  PLANES(32, 32, 0),
    PLANES(0, 0, 32), PLANES(32, 0, 32), PLANES(0, 32, 32), PLANES(32, 32, 32)};
static const bvh_shear_axes AXES_BY_LONGEST[3] = {
    {{1, 2, 0}, {96, 192, 0}}, {{2, 0, 1}, {192, 0, 96}}, {{0, 1, 2}, {0, 96, 192}}};
/* clang-format on */

static void KERNEL(aim_probes)(const bvh_wave *wave)
{
    const size_t count = wave->count;
    for (size_t i = 0; i < count; i++) {
        bvh_probe *probe = wave->probes[i];
        const quad origin = quad_load(probe->ray_floats[0]),
                   direction = quad_load(probe->ray_floats[1]);
        const quad size = quad_abs(direction), longest = quad_greatest(size);
        const quad slope = quad_max(size, quad_mul(longest, quad_all(LEAST_SLOPE)));
        const quad inverse = quad_times_sign(quad_div(quad_all(1), slope), direction);
        const quad swell = quad_add(quad_load(&probe->swell), quad_all(BVH_LEAST_SLACK));
        const quad slack =
            quad_mul(quad_add(quad_greatest(quad_abs(origin)), swell), quad_all(BVH_SLACK));
        const quad lead = quad_times_sign(quad_add(swell, slack), direction);
        const uint32_t axis = bits_lowest(quad_equal_bits(size, longest));
        quad_store(probe->inverse, inverse);
        quad_store(probe->enter_offset,
                   quad_mul(quad_add(lead, origin), quad_sub(quad_all(0), inverse)));
        quad_store(probe->leave_offset, quad_mul(quad_sub(lead, origin), inverse));
        probe->planes = PLANES_BY_SIGNS[quad_sign_bits(direction) & 7];
        probe->axes = AXES_BY_LONGEST[axis];
        for (int k = 0; k < 2; k++)
            probe->shear[k] =
                probe->ray_floats[1][AXES_BY_LONGEST[axis].axis[k]] * probe->inverse[axis];
    }
}

/* Puts every probe at its root. */
BVH_INLINE void enter_roots(bvh_walk *walk, const bvh_wave *wave)
{
    const size_t count = wave->count;
    for (size_t lane = 0; lane < count; lane++) {
        bvh_probe *probe = wave->probes[lane];
        probe->top = probe->bottom = &walk->stack[1][lane];
        probe->at = probe->root;
        probe->stack_end = probe->ray.end;
        walk->at_node.probes[lane] = probe;
    }
    walk->at_node.count = count;
    walk->at_leaf.count = 0;
}

/* Which of eight boxes a probe misses, and how far off the others are. */
BVH_INLINE m8 miss_boxes(const bvh_probe *probe, const void *bounds, f8 *distance)
{
    f8 enter[3], leave[3];
    for (int axis = 0; axis < 3; axis++) {
        f8 inverse = f8_all_from(probe->inverse, axis);
        enter[axis] = f8_rough_mul_add(f8_load(row_at(bounds, probe->planes.enter[axis])), inverse,
                                       f8_all_from(probe->enter_offset, axis));
        leave[axis] = f8_rough_mul_add(f8_load(row_at(bounds, probe->planes.leave[axis])), inverse,
                                       f8_all_from(probe->leave_offset, axis));
    }
    const f8 start = f8_all_from(probe->ray_floats[0], 3),
             end = f8_all_from(probe->ray_floats[1], 3);
    /* The start comes last, so that a zero distance is never negative: keys have no sign. */
    *distance = f8_max(f8_max(enter[0], enter[1]), f8_max(enter[2], start));
    return f8_less(f8_min(f8_min(leave[0], leave[1]), f8_min(leave[2], end)), *distance);
}

/* Tests each probe's node, and stacks it if the probe meets any of its children. */
BVH_INLINE void test_nodes(bvh_walk *walk)
{
    const size_t count = walk->at_node.count;
    for (size_t i = 0; i < count; i++) {
        bvh_probe *probe = walk->at_node.probes[i];
        const bvh_node *node = probe->at;
        bvh_fork *top = probe->top, *fork = top + BVH_LANES;
        f8 distance;
        m8 missed = miss_boxes(probe, node->bounds, &distance);
        const uint32_t met = m8_bits(missed) ^ 0xff;
        keys_store(fork->keys, distance, missed);
        fork->node = node;
        fork->waiting = met;
        probe->top = met ? fork : top;
    }
    walk->nodes_visited += count;
}

/* Moves the probes of `list`, which is one of the walk's own, on to their nearest waiting children,
 * and files each under what it finds there. */
BVH_INLINE void advance(bvh_walk *walk, bvh_wave *list, bool leaves_follow_nodes)
{
    const size_t count = list->count;
    list->count = 0;
    size_t nodes = walk->at_node.count, leaves = walk->at_leaf.count;
    for (size_t i = 0; i < count; i++) {
        bvh_probe *probe = list->probes[i];
        bvh_fork *fork = probe->top;
        const uint32_t slot = keys_least(fork->keys), waiting = fork->waiting ^ 1u << slot;
        bvh_link link = fork->node->links[slot];
        fork->keys[slot] = KEY_NONE;
        fork->waiting = waiting;
        probe->top = waiting ? fork : fork - BVH_LANES;
        if (!leaves_follow_nodes)
            probe->link = link;
        probe->at =
            link_follow(probe->root, leaves_follow_nodes ? link : link * (link & BVH_LINK_NODE));
        prefetch_bytes(probe->at, leaves_follow_nodes ? sizeof(bvh_leaf) : sizeof(bvh_node));
        walk->at_node.probes[nodes] = probe;
        walk->at_leaf.probes[leaves] = probe;
        nodes += link & BVH_LINK_NODE;
        leaves += (link & BVH_LINK_LEAF) != 0;
    }
    walk->at_node.count = nodes;
    walk->at_leaf.count = leaves;
}

/* After a hit: forgets the waiting children that lie beyond the probe's new end. */
BVH_INLINE void shorten(bvh_probe *probe)
{
    bvh_fork *kept = probe->bottom;
    const bvh_fork *top = probe->top;
    const uint16_t limit = key_of(probe->ray.end);
    for (const bvh_fork *fork = kept + BVH_LANES; fork <= top; fork += BVH_LANES) {
        bvh_fork *next = kept + BVH_LANES;
        next->node = fork->node;
        next->waiting = keys_cut(next->keys, fork->keys, limit);
        kept = next->waiting ? next : kept;
    }
    probe->top = kept;
    probe->stack_end = probe->ray.end;
}

BVH_INLINE void abandon(bvh_probe *probe)
{
    probe->top = probe->bottom;
}

#endif
