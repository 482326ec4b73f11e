/* What a benchmark runs on: a level, its mesh, and tens of thousands of distinct shots. Replaying a
 * few would keep their nodes in the cache, and flatter any tree. */
#ifndef BENCH_COMMON_WORKLOAD_H
#define BENCH_COMMON_WORKLOAD_H

#include "core/sim/crowd/stage.h"
#include "core/sim/level/load.h"

typedef struct bench_workload_desc {
    const char *level; /* a file, or a built-in level's name */
    const char *shots; /* a CSV file; default shots recorded from bots that roam the level */
    sim_level_options options;
} bench_workload_desc;

typedef struct bench_workload {
    const char *name; /* without its folders */
    sim_level level;
    sim_stage stage;     /* holds the mesh, on the library's own kernels */
    sim_shot_file shots; /* their aims have length one */
} bench_workload;

/* The workload must then stay where it is. On failure there is nothing to close. */
bool bench_workload_open(bench_workload *workload, const bench_workload_desc *desc,
                         sim_error *error);

/* Takes a workload that is all zero. */
void bench_workload_close(bench_workload *workload);

#endif
