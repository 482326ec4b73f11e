#include "bench/common/match.h"

#include <stdlib.h>

#include "core/sim/common/array.h"

sim_crowd_desc bench_match_crowd(const bench_match_desc *desc)
{
    const bench_course *course = desc->course;
    return (sim_crowd_desc){.players = desc->players,
                            .shots_per_tick = desc->shots_per_tick,
                            .hz = desc->hz ? desc->hz : 60,
                            .shot_file = desc->roaming ? NULL : &course->shots,
                            .level = &course->level,
                            .mesh = course->stage.mesh};
}

static bool allocate_batch(bench_match *match, sim_error *error)
{
    const uint32_t count = match->crowd.desc.shots_per_tick;
    match->batch =
        (rsv_shot_batch){RSV_SHOT_BATCH_SIZES, .count = count, .shots = match->crowd.shots,
                         .results = sim_array_create(count, sizeof(rsv_shot_result)),
                         .hits = sim_array_create(count, sizeof(rsv_hit))};
    return (match->batch.results && match->batch.hits) || SIM_FAIL_MEMORY(error);
}

static bool fill_history(bench_match *match, sim_error *error)
{
    for (uint32_t i = 1; i < match->crowd.history; i++) {
        sim_crowd_advance(&match->crowd);
        if (!bench_match_pose(match, error) || !bench_match_commit(match, error))
            return false;
    }
    return true;
}

bool bench_match_open(bench_match *match, const bench_match_desc *desc, sim_error *error)
{
    *match = (bench_match){.stage.level = &desc->course->level,
                           .stage.mesh = desc->mesh ? desc->mesh : desc->course->stage.mesh};
    const sim_engine_options engine = {.isa = desc->isa, .threads = desc->threads};
    const sim_crowd_desc crowd = bench_match_crowd(desc);
    if (sim_engine_start(&match->stage.engine, &engine, error) &&
        sim_crowd_create(&match->crowd, &crowd, error) && allocate_batch(match, error) &&
        sim_stage_seat_crowd(&match->stage, &match->crowd, error) && fill_history(match, error))
        return true;
    bench_match_close(match);
    return false;
}

void bench_match_close(bench_match *match)
{
    free(match->batch.results);
    free(match->batch.hits);
    sim_crowd_free(&match->crowd);
    match->stage.mesh = NULL; /* it was borrowed */
    sim_stage_close(&match->stage);
    *match = (bench_match){0};
}

static bool pose(bench_match *match, const rsv_pose_batch *poses, sim_error *error)
{
    rsv_error failure;
    return rsv_world_pose(match->stage.world, poses, &failure) == RSV_OK ||
           SIM_FAIL(error, "cannot pose: %s", failure.message);
}

bool bench_match_pose(bench_match *match, sim_error *error)
{
    sim_pool_rouse(match->stage.engine.pool);
    const rsv_pose_batch poses = sim_crowd_poses(&match->crowd);
    return pose(match, &poses, error);
}

bool bench_match_commit(bench_match *match, sim_error *error)
{
    rsv_error failure;
    return rsv_world_commit(match->stage.world, match->crowd.tick, &failure) == RSV_OK ||
           SIM_FAIL(error, "cannot commit: %s", failure.message);
}

bool bench_match_shoot(bench_match *match, sim_error *error)
{
    return sim_stage_shoot(&match->stage, &match->batch, error);
}

bool bench_match_age(bench_match *match, uint32_t ticks, sim_error *error)
{
    sim_crowd *crowd = &match->crowd;
    const rsv_pose_batch poses = sim_crowd_poses(crowd);
    for (uint32_t tick = 0; tick < ticks; tick++) {
        crowd->tick++;
        sim_bots_step(&crowd->bots, 1.0f / (float)crowd->desc.hz);
        for (uint32_t i = 0; i < crowd->desc.players; i++) {
            crowd->roots[i].position = crowd->bots.bots[i].position;
            crowd->flags[i] = crowd->bots.bots[i].teleported ? RSV_POSE_TELEPORT : 0;
        }
        if (!pose(match, &poses, error) || !bench_match_commit(match, error))
            return false;
    }
    return fill_history(match, error);
}
