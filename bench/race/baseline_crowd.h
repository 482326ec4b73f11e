/* The baseline's players. Poses go into a ring. Each player is one of Embree's user primitives,
 * bounded over the whole rewind window, and its bones are blended only for a ray that meets its box
 * at that ray's time. It knows no teleports, so it takes only crowds that circle. */
#ifndef BENCH_RACE_BASELINE_CROWD_H
#define BENCH_RACE_BASELINE_CROWD_H

#include "bvh/embree/api.h"
#include "core/sim/crowd/crowd.h"

typedef struct baseline_crowd baseline_crowd;

#if RAYSALVO_EMBREE_MAJOR >= 4
typedef struct RTCRayQueryContext baseline_context;
#else
typedef struct RTCIntersectContext baseline_context;
#endif

/* What one shot's rays have in common. Embree hands it to the players' callback. */
typedef struct baseline_query {
    baseline_context context;
    rsv_time time;
    uint32_t shooter;
} baseline_query;

/* Each commit refits the tree, or else rebuilds it. NULL if there is no memory. */
baseline_crowd *baseline_crowd_create(RTCDevice device, const sim_crowd *players, bool refit);

/* Takes NULL. */
void baseline_crowd_destroy(baseline_crowd *crowd);

void baseline_crowd_pose(baseline_crowd *crowd, const sim_crowd *players);

/* Returns the scene to trace with a baseline_query, or NULL if there are no players. */
RTCScene baseline_crowd_commit(baseline_crowd *crowd);

#endif
