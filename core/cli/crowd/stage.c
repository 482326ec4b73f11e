#include "core/cli/crowd/stage.h"

#include <stdatomic.h>

#include "core/cli/common/clock.h"

/* Enough shots to fill the library's waves, and few enough that the threads end together. */
enum { SLICE_SHOTS = 64 };

bool cli_stage_open(cli_stage *stage, const cli_level *level, const cli_engine_options *options,
                    cli_error *error)
{
    *stage = (cli_stage){.level = level, .mesh_info.size = sizeof stage->mesh_info};
    if (!cli_engine_start(&stage->engine, options, error))
        return false;
    double start = cli_seconds();
    if (!cli_engine_build_mesh(&stage->engine, cli_level_mesh_desc(level), &stage->mesh, error)) {
        cli_stage_close(stage);
        return false;
    }
    stage->build_seconds = cli_seconds() - start;
    (void)rsv_mesh_get_info(stage->mesh, &stage->mesh_info, NULL);
    return true;
}

void cli_stage_close(cli_stage *stage)
{
    rsv_world_destroy(stage->world);
    rsv_mesh_destroy(stage->mesh);
    cli_engine_stop(&stage->engine);
    *stage = (cli_stage){0};
}

const rsv_mesh *cli_stage_native_mesh(const cli_stage *stage)
{
    return stage->engine.backend ? NULL : stage->mesh;
}

bool cli_stage_create_world(cli_stage *stage, rsv_world_desc desc, cli_error *error)
{
    rsv_world_destroy(stage->world);
    desc.isa = stage->engine.isa;
    rsv_body_desc level = {RSV_BODY_DESC_SIZES, .mesh = stage->mesh};
    rsv_error failure;
    if (rsv_world_create(&desc, &stage->world, &failure) != RSV_OK ||
        rsv_body_add(stage->world, &level, &stage->level_body, &failure) != RSV_OK)
        return CLI_FAIL(error, "cannot create the world: %s", failure.message);
    return true;
}

bool cli_stage_seat_crowd(cli_stage *stage, cli_crowd *crowd, cli_error *error)
{
    uint32_t players = crowd->desc.players;
    rsv_world_desc world = {.size = sizeof world,
                            .history = crowd->history,
                            .max_bodies = players + 1,
                            .max_characters = players ? players : 1,
                            .max_hitboxes = CLI_BONES,
                            .max_movers = 1};
    if (!cli_stage_create_world(stage, world, error))
        return false;
    rsv_hitbox hitboxes[CLI_BONES];
    cli_crowd_hitboxes(hitboxes);
    rsv_error failure;
    for (uint32_t player = 0; player < players; player++) {
        rsv_body_desc body = {RSV_BODY_DESC_SIZES, .hitboxes = hitboxes, .hitbox_count = CLI_BONES,
                              .root = crowd->roots[player], .user = player};
        if (rsv_body_add(stage->world, &body, &crowd->bodies[player], &failure) != RSV_OK)
            return CLI_FAIL(error, "cannot add player %u: %s", player, failure.message);
    }
    rsv_pose_batch poses = cli_crowd_poses(crowd);
    if (rsv_world_pose(stage->world, &poses, &failure) != RSV_OK ||
        rsv_world_commit(stage->world, crowd->tick, &failure) != RSV_OK)
        return CLI_FAIL(error, "cannot pose the players: %s", failure.message);
    return true;
}

uint64_t cli_stage_world_bytes(const cli_stage *stage)
{
    rsv_world_info info = {.size = sizeof info};
    (void)rsv_world_get_info(stage->world, &info, NULL);
    return info.bytes;
}

rsv_shot_batch cli_batch_from(const rsv_shot_batch *batch, uint32_t first)
{
    rsv_shot_batch rest = *batch;
    rest.count -= first;
    rest.shots += first;
    rest.results += first;
    rest.hits += (size_t)first * (rest.max_hits ? rest.max_hits : 1);
    if (rest.traces)
        rest.traces += (size_t)first * RSV_TRACE_COUNT;
    return rest;
}

typedef struct salvo {
    const cli_stage *stage;
    const rsv_shot_batch *batch;
    atomic_bool failed;
} salvo;

static void shoot_slice(void *context, uint32_t index, uint32_t thread)
{
    salvo *self = context;
    rsv_shot_batch slice = cli_batch_from(self->batch, index * SLICE_SHOTS);
    slice.count = slice.count < SLICE_SHOTS ? slice.count : SLICE_SHOTS;
    const cli_stage *stage = self->stage;
    if (rsv_shoot(stage->world, stage->engine.scratches[thread], &slice, NULL) != RSV_OK)
        atomic_store(&self->failed, true);
}

bool cli_stage_shoot(const cli_stage *stage, const rsv_shot_batch *batch, cli_error *error)
{
    if (stage->engine.threads > 1 && !batch->counters) {
        salvo shared = {.stage = stage, .batch = batch};
        cli_pool_run(stage->engine.pool, (batch->count + SLICE_SHOTS - 1) / SLICE_SHOTS,
                     shoot_slice, &shared);
        /* A batch that failed will fail again below, and there say why. */
        if (!atomic_load(&shared.failed))
            return true;
    }
    rsv_error failure;
    return rsv_shoot(stage->world, stage->engine.scratches[0], batch, &failure) == RSV_OK ||
           CLI_FAIL(error, "cannot shoot: %s", failure.message);
}
