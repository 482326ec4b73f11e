/* An arm can point anywhere but across its own chest. So the aims of a raised arm, as the body sees
 * them, are a circle with a gap in it, and a turn unwinds the arm by going round the way that does
 * not pass the gap. Keeping the chest to the camera is the same rule, with the gap behind. */
#include "core/rig/heading.h"

#include "core/base/maths.h"
#include "core/rig/diamond.h"

static vec2 turned(vec2 heading, vec2 by)
{
    return vec2_seen_from(heading, (vec2){by.x, -by.y});
}

/* The nearest heading, on the given edge of the gap, at which the aim crosses the chest by no more
 * than `limit`. */
static inline vec2 clear_of_gap(vec2 heading, vec2 aim, float limit, bool front_edge)
{
    if (vec2_seen_from(aim, heading).y >= -limit)
        return heading;
    float length = greatest(sqrtf(vec2_dot(aim, aim)), limit);
    float across = limit / length, ahead = sqrtf(1 - across * across);
    vec2 edge = {front_edge ? ahead : -ahead, -across};
    return vec2_seen_from((vec2){aim.x / length, aim.y / length}, edge);
}

static float angle_past(vec2 heading, vec2 gap)
{
    vec2 seen = vec2_seen_from(heading, gap);
    return diamond_angle(seen.x, seen.y);
}

static bool turns_outward(vec2 heading, vec2 goal, const turn_order *order)
{
    /* A small turn has no need to go the long way for a steep aim, or for the camera. */
    bool wide = vec2_dot(heading, goal) < 0;
    float least_aim = wide ? 1e-3f : order->cross_limit;
    vec2 gap;
    if (order->raised > 0 && vec2_dot(order->aim, order->aim) > least_aim * least_aim)
        gap = (vec2){-order->aim.y, order->aim.x};
    else if (wide && vec2_dot(order->to_camera, order->to_camera) > 1e-6f)
        gap = (vec2){-order->to_camera.x, -order->to_camera.y};
    else
        return vec2_seen_from(goal, heading).y >= 0;
    return angle_past(goal, gap) > angle_past(heading, gap);
}

static bool approach_goal(vec2 *heading, vec2 goal, const turn_order *order)
{
    vec2 left = vec2_seen_from(goal, *heading), step = order->step;
    /* In sines as well as cosines, which lose a small angle. */
    if (step.x * fabsf(left.y) <= step.y * left.x + 1e-6f && left.x >= step.x - 1e-6f) {
        *heading = goal;
        return false;
    }
    step.y = turns_outward(*heading, goal, order) ? step.y : -step.y;
    *heading = vec2_heading(turned(*heading, step), goal);
    return true;
}

bool rsv_heading_turn(vec2 *heading, const turn_order *order, vec2 *seen_aim)
{
    /* The gap opens as the arm rises, so that it pushes the body round and does not snap it. */
    float limit = 1 + (order->cross_limit - 1) * order->raised;
    bool front_edge = order->follows_aim || vec2_dot(*heading, order->aim) >= 0;
    *heading = clear_of_gap(*heading, order->aim, limit, front_edge);
    vec2 goal = clear_of_gap(order->goal, order->aim, limit, front_edge);
    bool turning = approach_goal(heading, goal, order);

    /* Until then, the arm goes no further than the gap's edge. */
    vec2 arm = *heading;
    if (order->raised < 1)
        arm = clear_of_gap(arm, order->aim, order->cross_limit, front_edge);
    *seen_aim = vec2_seen_from(order->aim, arm);
    return turning;
}
