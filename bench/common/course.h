/* What a benchmark runs on: a level, its mesh, and tens of thousands of distinct shots. Replaying a
 * few would keep their nodes in the cache, and flatter any tree. */
#ifndef BENCH_COMMON_COURSE_H
#define BENCH_COMMON_COURSE_H

#include "core/sim/crowd/stage.h"
#include "core/sim/level/load.h"

typedef struct bench_course_desc {
    const char *level; /* a file, or a built-in level's name */
    const char *shots; /* a CSV file; default shots recorded from bots that roam the level */
    sim_level_options options;
} bench_course_desc;

typedef struct bench_course {
    const char *name; /* without its folders */
    sim_level level;
    sim_stage stage;     /* holds the mesh, on the library's own kernels */
    sim_shot_file shots; /* their aims have length one */
} bench_course;

/* The course must then stay where it is. On failure there is nothing to close. */
bool bench_course_open(bench_course *course, const bench_course_desc *desc, sim_error *error);

/* Takes a course that is all zero. */
void bench_course_close(bench_course *course);

#endif
