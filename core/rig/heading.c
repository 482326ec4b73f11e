/* An arm can point anywhere but across its own chest. So the aims of a raised arm, as the body sees
 * them, are a circle with a gap in it, and a turn unwinds the arm by going round the way that does
 * not pass the gap. Keeping the chest to the camera is the same rule, with the gap behind. */
#include "core/rig/heading.h"

#include "core/rig/diamond.h"
#include "core/rig/maths.h"

static level turned(level heading, level by)
{
    return level_seen_from(heading, (level){by.x, -by.y});
}

/* The nearest heading, on the given edge of the gap, at which the aim crosses the chest by no more
 * than `limit`. */
static inline level clear_of_gap(level heading, level aim, float limit, bool front_edge)
{
    if (level_seen_from(aim, heading).y >= -limit)
        return heading;
    float length = glm_max(sqrtf(level_dot(aim, aim)), limit);
    float across = limit / length, ahead = sqrtf(1 - across * across);
    level edge = {front_edge ? ahead : -ahead, -across};
    return level_seen_from((level){aim.x / length, aim.y / length}, edge);
}

static float angle_past(level heading, level gap)
{
    level seen = level_seen_from(heading, gap);
    return diamond_angle(seen.x, seen.y);
}

static bool turns_outward(level heading, level goal, const turn_order *order)
{
    /* A small turn has no need to go the long way for a steep aim, or for the camera. */
    bool wide = level_dot(heading, goal) < 0;
    float least_aim = wide ? 1e-3f : order->cross_sine;
    level gap;
    if (order->raised > 0 && level_dot(order->aim, order->aim) > least_aim * least_aim)
        gap = (level){-order->aim.y, order->aim.x};
    else if (wide && level_dot(order->to_camera, order->to_camera) > 1e-6f)
        gap = (level){-order->to_camera.x, -order->to_camera.y};
    else
        return level_seen_from(goal, heading).y >= 0;
    return angle_past(goal, gap) > angle_past(heading, gap);
}

bool rsv_heading_turn(level *heading, const turn_order *order)
{
    level now = *heading, goal = order->goal;
    if (order->raised > 0) {
        /* The gap opens as the arm rises, so that it pushes the body round and does not snap it. */
        float limit = 1 + (order->cross_sine - 1) * order->raised;
        bool front_edge = order->follows_aim || level_dot(now, order->aim) >= 0;
        now = clear_of_gap(now, order->aim, limit, front_edge);
        goal = clear_of_gap(goal, order->aim, limit, front_edge);
    }
    if (level_dot(now, goal) >= order->step.x - 1e-6f) {
        *heading = goal;
        return false;
    }
    level step = {order->step.x, turns_outward(now, goal, order) ? order->step.y : -order->step.y};
    *heading = level_heading(turned(now, step), goal);
    return true;
}
