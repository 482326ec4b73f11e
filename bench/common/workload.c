#include "bench/common/workload.h"

#include <string.h>

#include "core/sim/common/array.h"

enum { BOTS = 1024, VOLLEYS = 32, TICKS_BETWEEN_VOLLEYS = 20, TICKS_PER_SECOND = 10 };

/* The volleys are two seconds apart, so that no two shots start from one spot. */
static bool record_shots(bench_workload *workload, sim_error *error)
{
    const sim_crowd_desc desc = {.players = BOTS,
                                 .shots_per_tick = BOTS,
                                 .hz = TICKS_PER_SECOND,
                                 .level = &workload->level,
                                 .mesh = workload->stage.mesh};
    sim_shot_file *file = &workload->shots;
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

bool bench_workload_open(bench_workload *workload, const bench_workload_desc *desc,
                         sim_error *error)
{
    const char *slash = strrchr(desc->level, '/');
    *workload = (bench_workload){.name = slash ? slash + 1 : desc->level};
    if (sim_level_load(desc->level, &desc->options, &workload->level, error) &&
        sim_stage_open(&workload->stage, &workload->level, &(sim_engine_options){0}, error) &&
        (desc->shots ? sim_shot_file_read(desc->shots, &workload->shots, error)
                     : record_shots(workload, error))) {
        for (uint32_t i = 0; i < workload->shots.count; i++)
            workload->shots.shots[i].aim = rsv_vec3_unit(workload->shots.shots[i].aim);
        return true;
    }
    bench_workload_close(workload);
    return false;
}

void bench_workload_close(bench_workload *workload)
{
    sim_shot_file_free(&workload->shots);
    sim_stage_close(&workload->stage);
    sim_level_free(&workload->level);
    *workload = (bench_workload){0};
}
