/* Counts the work of a scene's queries. */
#ifndef TESTS_WORST_WORK_H
#define TESTS_WORST_WORK_H

#include "core/sim/stress/scene.h"
#include "tests/support/check.h"

/* From now on, from zero. */
static inline void count_work(sim_scene *scene, rsv_counters *counters)
{
    *counters = (rsv_counters){.size = sizeof *counters};
    scene->counters = counters;
}

/* In tests of eight boxes, triangles or hitboxes. */
static inline double work_of(rsv_counters counters)
{
    return (double)counters.nodes + (double)(counters.triangles + counters.hitboxes) / 8;
}

/* Fails too if the calm case counted nothing. */
#define assert_work_within(strained, times, calm)                                                  \
    assert_between(work_of(strained) / work_of(calm), 0, times)

/* `close` is a scene's closing function. */
#define assert_closes(close, scene)                                                                \
    do {                                                                                           \
        sim_error failure;                                                                         \
        if (!close(scene, &failure))                                                               \
            fail_msg("%s", failure.message);                                                       \
    } while (0)

#endif
