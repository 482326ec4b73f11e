/* What the parts of one rsv_combat_resolve share. */
#ifndef RSV_COMBAT_RESOLVER_H
#define RSV_COMBAT_RESOLVER_H

#include <float.h>

#include "core/combat/combat.h"

enum { MAX_UNPLACED = 64 };

/* Hit records that wait for their victims' roots, which are cheaper to look up together. */
typedef struct unplaced_hits {
    uint32_t count;
    rsv_body_id bodies[MAX_UNPLACED];
    rsv_time times[MAX_UNPLACED];
    rsv_vec3 points[MAX_UNPLACED];
    rsv_hit_record *records[MAX_UNPLACED];
} unplaced_hits;

typedef struct resolver {
    const rsv_combat *combat;
    const workspace *work;
    state_view state;
    const rsv_world *world;
    rsv_scratch *scratch;
    const rsv_resolve_batch *batch;
    rsv_combat_report *report;
    rsv_time now;
    unplaced_hits *unplaced;
} resolver;

/* Combat builds its batches itself, on a world that it has checked, so none can fail as a whole. */
static inline void cast_rays(const resolver *tick, rsv_cast_mode mode, const rsv_ray *rays,
                             uint32_t count, rsv_result *results, rsv_hit *hits)
{
    rsv_cast_batch batch = {RSV_CAST_BATCH_SIZES, .count = count,     .mode = mode,
                            .rays = rays,         .results = results, .hits = hits};
    (void)rsv_cast(tick->world, tick->scratch, &batch, NULL);
}

static inline void locate_roots(const resolver *tick, const rsv_body_id *bodies,
                                const rsv_time *times, uint32_t count, rsv_location *locations)
{
    rsv_locate_batch batch = {RSV_LOCATE_BATCH_SIZES, .count = count,
                              .bodies = bodies,       .times = times,
                              .locations = locations, .flags = RSV_LOCATE_ROOT_ONLY};
    (void)rsv_locate(tick->world, &batch, NULL);
}

static inline uint32_t team_of(const resolver *tick, rsv_body_id body)
{
    rsv_body_info info = {.size = sizeof info};
    return rsv_body_get_info(tick->world, body, &info, NULL) == RSV_OK ? info.team : 0;
}

/* How far from a surface to stay so that no rounding crosses it: 1 mm, or 8 steps of a float. */
static inline float skin_at(const resolver *tick, rsv_vec3 point)
{
    float extent = greater(greater(fabsf(point.x), fabsf(point.y)), fabsf(point.z));
    return greater(0.001f * tick->combat->desc.units_per_metre, extent * (8.0f * FLT_EPSILON));
}

static inline void emit(const resolver *tick, const rsv_combat_event *event)
{
    if (tick->report->event_count < tick->batch->max_events)
        tick->batch->events[tick->report->event_count++] = *event;
    else
        tick->report->events_dropped++;
}

static inline void record_tracer(const resolver *tick, uint32_t player, uint32_t slot,
                                 rsv_tracer_record record)
{
    if (player == RSV_NO_PLAYER)
        return;
    size_t index = slot_index(tick->combat, player, slot);
    uint32_t length = tick->combat->desc.tracer_ring_length;
    uint32_t place = ring_push(&tick->state.tracer_rings[index], length);
    tick->state.tracers[index * length + place] = record;
}

#endif
