/* Cores with at most three edge directions. Every face of their difference is spanned by two of
 * those, so trying each pair is exact; an axis that rounding has bent is still a fair one to try.
 */
#include "bvh/shape/difference.h"

/* Edges 0 to 2 are the fixed shape's. Its faces are tried first, so they win ties. */
static const uint8_t edge_pairs[][2] = {{0, 1}, {1, 2}, {2, 0}, {3, 4}, {4, 5},
                                        {5, 3}, {0, 3}, {0, 4}, {0, 5}, {1, 3},
                                        {1, 4}, {1, 5}, {2, 3}, {2, 4}, {2, 5}};
enum { PAIR_COUNT = sizeof edge_pairs / sizeof edge_pairs[0] };

/* Those that a core lacks are zero. */
BVH_INLINE void list_edges(const bvh_convex *shape, d3 edges[3])
{
    edges[0] = shape->spans[0];
    edges[1] = shape->spans[1];
    edges[2] = shape->core == BVH_CORE_TRIANGLE ? d3_sub(edges[1], edges[0]) : shape->spans[2];
}

typedef struct interval {
    double lower, upper;
} interval;

BVH_INLINE interval core_shadow(const bvh_convex *shape, d3 axis)
{
    double a = d3_dot(shape->spans[0], axis), b = d3_dot(shape->spans[1], axis);
    if (shape->core == BVH_CORE_TRIANGLE) {
        double lower = a < b ? a : b, upper = a > b ? a : b;
        return (interval){lower < 0 ? lower : 0, upper > 0 ? upper : 0};
    }
    double half = fabs(a) + fabs(b) + fabs(d3_dot(shape->spans[2], axis));
    return (interval){-half, half};
}

BVH_INLINE interval shadow(const bvh_difference *pair, d3 axis)
{
    interval fixed = core_shadow(pair->fixed, axis), moving = core_shadow(pair->moving, axis);
    double offset = d3_dot(pair->offset, axis);
    return (interval){offset + fixed.lower - moving.upper, offset + fixed.upper - moving.lower};
}

bvh_way_out rsv_bvh_axes_way_out(const bvh_difference *pair)
{
    d3 edges[6], longest = {0, 0, 0};
    list_edges(pair->fixed, edges);
    list_edges(pair->moving, edges + 3);
    for (int i = 0; i < 6; i++)
        longest = d3_dot(edges[i], edges[i]) > d3_dot(longest, longest) ? edges[i] : longest;
    double tie = d3_length(longest) * 0x1p-44;

    bvh_way_out best = {(double)INFINITY, {0, 1, 0}};
    for (int i = 0; i <= PAIR_COUNT; i++) {
        /* The last axis is for a difference that is only a line or a point. */
        d3 axis = i < PAIR_COUNT
                      ? d3_unit(d3_cross(edges[edge_pairs[i][0]], edges[edge_pairs[i][1]]))
                      : perpendicular(longest);
        if (d3_dot(axis, axis) == 0)
            continue;
        interval s = shadow(pair, axis);
        if (s.upper < best.depth - tie)
            best = (bvh_way_out){s.upper, axis};
        if (-s.lower < best.depth - tie)
            best = (bvh_way_out){-s.lower, d3_scale(axis, -1)};
    }
    return best;
}

bvh_arrival rsv_bvh_axes_sweep(const bvh_difference *pair, d3 direction, float reach)
{
    const bvh_arrival miss = {.distance = (double)INFINITY};
    d3 edges[6];
    list_edges(pair->fixed, edges);
    list_edges(pair->moving, edges + 3);
    bvh_arrival first = {0};
    double exit = (double)INFINITY;
    for (int i = 0; i < PAIR_COUNT; i++) {
        if (i == 1 && pair->fixed->core == BVH_CORE_TRIANGLE)
            i = 3; /* it has one face */
        d3 axis = d3_cross(edges[edge_pairs[i][0]], edges[edge_pairs[i][1]]);
        interval s = shadow(pair, axis);
        double speed = d3_dot(axis, direction), pace = fabs(speed);
        double ahead = speed < 0 ? -s.upper : s.lower, beyond = speed < 0 ? -s.lower : s.upper;
        if (beyond < 0 || (pace == 0 && ahead > 0))
            return miss;
        if (ahead > first.distance * pace * (1 + 0x1p-44)) {
            first = (bvh_arrival){ahead / pace, d3_scale(axis, speed < 0 ? 1 : -1)};
            if ((float)first.distance > reach)
                return miss;
        }
        if (pace > 0 && beyond < exit * pace)
            exit = beyond / pace;
        if (first.distance > exit)
            return miss;
    }
    return first;
}
