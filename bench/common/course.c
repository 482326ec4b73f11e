#include "bench/common/course.h"

#include <string.h>

#include "core/cli/common/array.h"

enum { BOTS = 1024, VOLLEYS = 32, TICKS_BETWEEN_VOLLEYS = 20, TICKS_PER_SECOND = 10 };

/* The volleys are two seconds apart, so that no two shots start from one spot. */
static bool record_shots(bench_course *course, cli_error *error)
{
    const cli_crowd_desc desc = {.players = BOTS,
                                 .shots_per_tick = BOTS,
                                 .hz = TICKS_PER_SECOND,
                                 .level = &course->level,
                                 .mesh = course->stage.mesh};
    cli_shot_file *file = &course->shots;
    file->shots = cli_array_create((size_t)BOTS * VOLLEYS, sizeof *file->shots);
    if (!file->shots)
        return CLI_FAIL_MEMORY(error);
    cli_crowd crowd;
    if (!cli_crowd_create(&crowd, &desc, error))
        return false;
    for (uint32_t volley = 0; volley < VOLLEYS; volley++) {
        for (uint32_t tick = 1; tick < TICKS_BETWEEN_VOLLEYS; tick++)
            cli_bots_step(&crowd.bots, 1.0f / TICKS_PER_SECOND);
        cli_crowd_advance(&crowd);
        for (const rsv_shot *shot = crowd.shots; shot < crowd.shots + BOTS; shot++)
            file->shots[file->count++] =
                (cli_file_shot){shot->hand, shot->muzzle, shot->camera, shot->aim};
    }
    cli_crowd_free(&crowd);
    return true;
}

bool bench_course_open(bench_course *course, const bench_course_desc *desc, cli_error *error)
{
    const char *slash = strrchr(desc->level, '/');
    *course = (bench_course){.name = slash ? slash + 1 : desc->level};
    if (cli_level_load(desc->level, &desc->options, &course->level, error) &&
        cli_stage_open(&course->stage, &course->level, &(cli_engine_options){0}, error) &&
        (desc->shots ? cli_shot_file_read(desc->shots, &course->shots, error)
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
    cli_shot_file_free(&course->shots);
    cli_stage_close(&course->stage);
    cli_level_free(&course->level);
    *course = (bench_course){0};
}
