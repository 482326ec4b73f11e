/* A crowd in a world of its own, on a course's mesh: the work of `raysalvo simulate`. */
#ifndef BENCH_COMMON_MATCH_H
#define BENCH_COMMON_MATCH_H

#include "bench/common/course.h"

typedef struct bench_match_desc {
    const bench_course *course;
    uint32_t players, shots_per_tick;
    uint32_t hz;  /* default 60 */
    bool roaming; /* bots that roam and respawn; default they circle, and fire the course's shots */
    rsv_mesh *mesh; /* default the course's */
    rsv_isa isa;
    uint32_t threads;
} bench_match_desc;

typedef struct bench_match {
    sim_stage stage;
    sim_crowd crowd;      /* sim_crowd_advance moves it, and is no part of a tick's time */
    rsv_shot_batch batch; /* of the crowd's shots */
} bench_match;

sim_crowd_desc bench_match_crowd(const bench_match_desc *desc);

/* Leaves the history full. On failure there is nothing to close. */
bool bench_match_open(bench_match *match, const bench_match_desc *desc, sim_error *error);

/* Takes a match that is all zero. */
void bench_match_close(bench_match *match);

/* The three phases of a tick. */
bool bench_match_pose(bench_match *match, sim_error *error);
bool bench_match_commit(bench_match *match, sim_error *error);
bool bench_match_shoot(bench_match *match, sim_error *error);

/* Lets a roaming crowd play on, with what can wear a world: every move, respawn and commit. Bones
 * hold still, and nobody shoots. */
bool bench_match_age(bench_match *match, uint32_t ticks, sim_error *error);

#endif
