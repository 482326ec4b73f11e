/* From a time to the snapshots, and to a body's states, on either side of it. */
#ifndef RSV_WORLD_REWIND_H
#define RSV_WORLD_REWIND_H

#include "core/world/world.h"

/* Two successive snapshots and a fraction between them, or the same one twice and zero. */
typedef struct rewound_time {
    const snapshot *from, *to;
    float fraction;
} rewound_time;

BVH_INLINE bool time_is_valid(rsv_time time)
{
    return time.fraction >= 0 && time.fraction <= 1;
}

/* How many ticks before the newest a tick is; negative if it is after. */
BVH_INLINE int64_t world_age_of(const rsv_world *world, uint32_t tick)
{
    uint32_t age = world->tick - tick;
    return age <= INT32_MAX ? (int64_t)age : (int64_t)age - ((int64_t)1 << 32);
}

BVH_INLINE const snapshot *world_snapshot_at(const rsv_world *world, uint32_t age)
{
    return world->by_tick[(world->tick - age) & world->tick_mask];
}

/* Finds a valid time in a world that has been committed. A time outside the history is changed to
 * its nearest end, and then this returns true. */
BVH_INLINE bool world_rewind(const rsv_world *world, rsv_time *time, rewound_time *when)
{
    if (world->tick - time->tick - 1 < world->span && time->fraction < 1) {
        when->from = world->by_tick[time->tick & world->tick_mask];
        when->to = world->by_tick[(time->tick + (time->fraction > 0)) & world->tick_mask];
        when->fraction = when->from == when->to ? 0 : time->fraction;
        return false;
    }
    const bool whole = time->fraction == 1;
    int64_t age = world_age_of(world, time->tick + whole);
    float fraction = whole ? 0 : time->fraction;
    const bool early = age > world->span, late = age < (fraction > 0);
    if (early || late) {
        age = early ? world->span : 0;
        fraction = 0;
        *time = (rsv_time){world->tick - (uint32_t)age, 0};
    }
    when->from = world_snapshot_at(world, (uint32_t)age);
    when->to = world_snapshot_at(world, (uint32_t)age - (fraction > 0));
    when->fraction = when->from == when->to ? 0 : fraction;
    return early || late;
}

/* Whether a body's rest state is the one for this time. */
BVH_INLINE bool body_rests_at(const body_record *body, const rewound_time *when)
{
    return body->born <= when->from->number && when->from->number < body->died &&
           body->rest_from <= when->to->number && when->to->number < body->rest_until;
}

/* The states to blend a body between: the same one twice where it holds still. False if it was not
 * there. */
static inline bool body_states_at(const rsv_world *world, const body_record *body,
                                  const rewound_time *when, const body_state **from,
                                  const body_state **to)
{
    if (when->from->number < body->born || when->from->number >= body->died)
        return false;
    *from = *to = &body->rest;
    if (when->to->number >= body->rest_until) {
        const body_state *later = snapshot_state(world, when->to, body->slot);
        *from = *to = snapshot_state(world, when->from, body->slot);
        if (when->to->number < body->died && !later->jumps)
            *to = later;
    }
    return true;
}

#endif
