/* A level in Embree, for the baseline. Its scene is robust: the default lets rays through edges. */
#ifndef BENCH_RACE_BASELINE_LEVEL_H
#define BENCH_RACE_BASELINE_LEVEL_H

#include "bvh/embree/api.h"
#include "core/sim/level/level.h"

typedef struct baseline_level {
    RTCDevice device;
    RTCScene scene;
    double build_seconds; /* of CPU time */
} baseline_level;

/* Builds on one thread. On failure there is nothing to close. */
bool baseline_level_open(baseline_level *built, const sim_level *level,
                         enum RTCBuildQuality quality, sim_error *error);

/* Takes a level that is all zero. */
void baseline_level_close(baseline_level *built);

/* Fails if Embree has met an error since the last call. */
bool baseline_level_check(const baseline_level *built, sim_error *error);

#endif
