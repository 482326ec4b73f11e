/* A flight: a shot's way along one line, through all that it pierces, to what stops it. */
#ifndef RSV_SHOT_FLIGHT_H
#define RSV_SHOT_FLIGHT_H

#include <raysalvo/shot.h>

#include "core/query/trace.h"

/* Among a hit's flags: the back of a wall that was paid for at its front, which is not reported. */
#define SURFACE_WAY_OUT 0x80000000u

typedef struct flight {
    trace trace;
    const rsv_shot_rules *rules;
    rsv_hit *surfaces; /* those met so far, BVH_LANES apart; distances are along the line */
    uint32_t count;
    uint32_t pierced; /* characters */
    float reach, share;
    float blind_from, blind_to; /* scenery strictly between the two is ignored */
    bool stopped, truncated;
    /* If this is set, the flight only checks the way to that one's last hit. It stops at the first
     * thing that is no part of that flight's business. */
    const struct flight *checks;
    /* If this is set, the flight stops at its first hit unless that lies ahead of this point. */
    const rsv_vec3 *ahead_of;
} flight;

BVH_INLINE rsv_hit *flight_surface(const flight *f, size_t index)
{
    return &f->surfaces[index * BVH_LANES];
}

/* The furthest hit that is reported, or NULL. */
BVH_INLINE const rsv_hit *flight_last_hit(const flight *f)
{
    for (uint32_t i = f->count; i > 0; i--)
        if (!(flight_surface(f, i - 1)->flags & SURFACE_WAY_OUT))
            return flight_surface(f, i - 1);
    return NULL;
}

BVH_INLINE rsv_vec3 flight_point(const flight *f, float distance)
{
    return rsv_vec3_along(f->trace.probe.ray.origin, f->trace.probe.ray.direction, distance);
}

BVH_INLINE bool lies_ahead(rsv_vec3 point, rsv_vec3 of, rsv_vec3 direction)
{
    return rsv_vec3_dot(rsv_vec3_sub(point, of), direction) > 0;
}

/* Its rules and surfaces are set. The direction has length one. */
BVH_INLINE void flight_begin(flight *f, const query_scope *scope, rsv_vec3 origin,
                             rsv_vec3 direction, float reach)
{
    trace_begin(&f->trace, scope, origin, direction, reach, 0);
    f->reach = f->trace.probe.ray.end;
    f->count = f->pierced = 0;
    f->share = 1;
    f->blind_from = INFINITY;
    f->stopped = f->truncated = false;
    f->checks = NULL;
    f->ahead_of = NULL;
}

/* What lies within this of a target does not block a shot at it. */
BVH_INLINE float target_tolerance(const rsv_shot_rules *rules, rsv_vec3 target, float distance)
{
    return greatest(rules->target_tolerance, (vec3_largest(target) + distance) * 0x1p-21f);
}

/* Whether a hit on scenery is on the very surface that the target is on. A line that grazes that
 * surface meets it well short of a target that rounding has put just beneath it. */
bool rsv_flight_meets_target(const rsv_hit *hit, const rsv_hit *target);

/* Flies a wave of flights' traces to their ends, and leaves the wave empty. */
void rsv_fly(const query_run *run, bvh_wave *flights);

#endif
