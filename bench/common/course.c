#include "bench/common/course.h"

#include <string.h>

#include "core/sim/common/array.h"

enum { BOTS = 1024, VOLLEYS = 32, TICKS_BETWEEN_VOLLEYS = 20, TICKS_PER_SECOND = 10 };

/* The volleys are two seconds apart, so that no two shots start from one spot. */
static bool record_shots(bench_course *course, sim_error *error)
{
    const sim_crowd_desc desc = {.players = BOTS,
                                 .shots_per_tick = BOTS,
                                 .hz = TICKS_PER_SECOND,
                                 .level = &course->level,
                                 .mesh = course->stage.mesh};
    sim_shot_file *file = &course->shots;
    file->shots = sim_array_create((size_t)BOTS * VOLLEYS, sizeof *file->shots);
    if (!file->shots)
        return SIM_FAIL_MEMORY(error);
    sim_crowd crowd;
    if (!sim_crowd_create(&crowd, &desc, error))
        return false;
    for (uint32_t volley = 0; volley < VOLLEYS; volley++) {
        for (uint32_t tick = 1; tick < TICKS_BETWEEN_VOLLEYS; tick++)
            sim_bots_step(&crowd.bots, 1.0f / TICKS_PER_SECOND);
        sim_crowd_advance(&crowd);
        for (const rsv_shot *shot = crowd.shots; shot < crowd.shots + BOTS; shot++)
            file->shots[file->count++] =
                (sim_file_shot){shot->hand, shot->muzzle, shot->camera, shot->aim};
    }
    sim_crowd_free(&crowd);
    return true;
}

bool bench_course_open(bench_course *course, const bench_course_desc *desc, sim_error *error)
{
    const char *slash = strrchr(desc->level, '/');
    *course = (bench_course){.name = slash ? slash + 1 : desc->level};
    if (sim_level_load(desc->level, &desc->options, &course->level, error) &&
        sim_stage_open(&course->stage, &course->level, &(sim_engine_options){0}, error) &&
        (desc->shots ? sim_shot_file_read(desc->shots, &course->shots, error)
                     : record_shots(course, error))) {
        for (uint32_t i = 0; i < course->shots.count; i++)
            course->shots.shots[i].aim = rsv_vec3_unit(course->shots.shots[i].aim);
        return true;
    }
    bench_course_close(course);
    return false;
}

void bench_course_close(bench_course *course)
{
    sim_shot_file_free(&course->shots);
    sim_stage_close(&course->stage);
    sim_level_free(&course->level);
    *course = (bench_course){0};
}
