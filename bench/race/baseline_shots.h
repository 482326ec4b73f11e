/* The baseline's shots: the three-trace rules without piercing, one ray at a time. */
#ifndef BENCH_RACE_BASELINE_SHOTS_H
#define BENCH_RACE_BASELINE_SHOTS_H

#include "bvh/embree/api.h"
#include "core/sim/crowd/crowd.h"
#include "core/sim/crowd/tally.h"

typedef struct baseline_result {
    sim_ending ending;
    rsv_vec3 point;
} baseline_result;

/* Resolves the tick's shots. `crowd` is from baseline_crowd_commit. */
void baseline_shoot(RTCScene level, RTCScene crowd, const sim_crowd *players,
                    baseline_result *results);

#endif
