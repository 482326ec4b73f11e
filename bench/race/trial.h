/* Times runners in turns, so that whatever else slows the machine slows them all. A turn is a block
 * of ticks whose first few only warm the caches. */
#ifndef BENCH_RACE_TRIAL_H
#define BENCH_RACE_TRIAL_H

#include "bench/race/runner.h"

enum { TRIAL_MAX_RUNNERS = 3, TRIAL_TICKS_PER_TURN = 20 };

/* Times are in microseconds. */
typedef struct trial_result {
    runner_kind kind;
    sim_spread tick;
    double phases[PHASE_COUNT]; /* medians */
    sim_tally tally;
} trial_result;

/* A workload, and its level in Embree at high quality, which traces fastest. */
typedef struct race_scene {
    bench_workload workload;
    baseline_level level;
} race_scene;

/* On failure there is nothing to close. */
bool race_scene_open(race_scene *scene, const bench_workload_desc *desc, sim_error *error);

/* Takes a scene that is all zero. */
void race_scene_close(race_scene *scene);

bool trial_run(const runner_desc *descs, uint32_t count, uint32_t turns, trial_result *results,
               sim_error *error);

typedef struct duel_desc {
    bench_simulation_desc simulation; /* needs no workload */
    uint32_t turns;
    uint32_t evicted_mib; /* as in runner_desc, for both sides */
} duel_desc;

typedef struct duel_result {
    trial_result library;
    trial_result baseline; /* in the faster of its two modes */
} duel_result;

/* The library against the baseline. Fails unless their shots end alike. */
bool trial_duel(const race_scene *scene, duel_desc duel, duel_result *result, sim_error *error);

/* The percentage of the shots that ended so. */
double trial_share(const trial_result *result, sim_ending ending);

#endif
