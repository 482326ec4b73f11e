/* Times runners in turns, so that whatever else slows the machine slows them all. A turn is a block
 * of ticks whose first few only warm the caches. */
#ifndef BENCH_RACE_HEAT_H
#define BENCH_RACE_HEAT_H

#include "bench/race/runner.h"

enum { HEAT_MAX_RUNNERS = 3, HEAT_TICKS_PER_TURN = 20 };

/* Times are in microseconds. */
typedef struct heat_result {
    runner_kind kind;
    sim_spread tick;
    double phases[PHASE_COUNT]; /* medians */
    sim_tally tally;
} heat_result;

/* A course, and its level in Embree at high quality, which traces fastest. */
typedef struct race_track {
    bench_course course;
    baseline_level level;
} race_track;

/* On failure there is nothing to close. */
bool track_open(race_track *track, const bench_course_desc *desc, sim_error *error);

/* Takes a track that is all zero. */
void track_close(race_track *track);

bool heat_run(const runner_desc *descs, uint32_t count, uint32_t turns, heat_result *results,
              sim_error *error);

typedef struct duel_result {
    heat_result library;
    heat_result baseline; /* in the faster of its two modes */
} duel_result;

/* The library against the baseline. Fails unless their shots end alike. `match` needs no course. */
bool heat_duel(const race_track *track, bench_match_desc match, uint32_t turns, duel_result *result,
               sim_error *error);

/* The percentage of the shots that ended so. */
double heat_share(const heat_result *result, sim_ending ending);

#endif
