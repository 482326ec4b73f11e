#include "core/cli/crowd/crowd.h"

#include <stdlib.h>

#include "core/cli/common/array.h"
#include "core/cli/crowd/motion.h"

/* With no players, shots still come from bots, but bots without bodies. */
enum { BODILESS_BOTS = 1000, SHORTEST_WARM_UP = 32 };

static bool allocate_arrays(cli_crowd *crowd, cli_error *error)
{
    size_t players = crowd->desc.players;
    crowd->bodies = cli_array_create(players, sizeof *crowd->bodies);
    crowd->roots = cli_array_create(players, sizeof *crowd->roots);
    crowd->bones = cli_array_create(players * CLI_BONES, sizeof *crowd->bones);
    crowd->flags = cli_array_create(players, sizeof *crowd->flags);
    crowd->shots = cli_array_create(crowd->desc.shots_per_tick, sizeof *crowd->shots);
    crowd->shooters = cli_array_create(crowd->desc.shots_per_tick, sizeof *crowd->shooters);
    return (crowd->bodies && crowd->roots && crowd->bones && crowd->flags && crowd->shots &&
            crowd->shooters) ||
           CLI_FAIL_MEMORY(error);
}

static void pose(cli_crowd *crowd)
{
    if (crowd->desc.shot_file)
        cli_circling_pose(crowd);
    else
        cli_roaming_pose(crowd);
}

bool cli_crowd_create(cli_crowd *crowd, const cli_crowd_desc *desc, cli_error *error)
{
    uint32_t longest_rewind = (desc->hz + 4) / 5 + 1; /* 200 ms, and a tick to blend from */
    uint32_t history = longest_rewind + 3;
    *crowd = (cli_crowd){.desc = *desc,
                         .longest_rewind = longest_rewind,
                         .history = history,
                         .warm_up = history > SHORTEST_WARM_UP ? history : SHORTEST_WARM_UP,
                         .random = {~desc->seed}};
    cli_bots_desc bots = {.level = desc->level,
                          .mesh = desc->mesh,
                          .count = desc->players ? desc->players : BODILESS_BOTS,
                          .seed = desc->seed};
    if (!allocate_arrays(crowd, error) ||
        (!desc->shot_file && !cli_bots_create(&crowd->bots, &bots, error))) {
        cli_crowd_free(crowd);
        return false;
    }
    pose(crowd);
    return true;
}

void cli_crowd_free(cli_crowd *crowd)
{
    cli_bots_free(&crowd->bots);
    free(crowd->shooters);
    free(crowd->shots);
    free(crowd->flags);
    free(crowd->bones);
    free(crowd->roots);
    free(crowd->bodies);
    *crowd = (cli_crowd){0};
}

void cli_crowd_advance(cli_crowd *crowd)
{
    crowd->tick++;
    if (crowd->desc.shot_file) {
        cli_circling_shoot(crowd);
    } else {
        cli_bots_step(&crowd->bots, 1 / (float)crowd->desc.hz);
        cli_roaming_shoot(crowd);
    }
    for (uint32_t i = 0; i < crowd->desc.shots_per_tick; i++)
        if (crowd->shooters[i] != CLI_NO_SHOOTER)
            crowd->shots[i].shooter = crowd->bodies[crowd->shooters[i]];
    pose(crowd);
}

rsv_pose_batch cli_crowd_poses(const cli_crowd *crowd)
{
    return (rsv_pose_batch){.size = sizeof(rsv_pose_batch),
                            .count = crowd->desc.players,
                            .bodies = crowd->bodies,
                            .roots = crowd->roots,
                            .bones = crowd->bones,
                            .bone_count = CLI_BONES,
                            .flags = crowd->flags};
}

void cli_crowd_hitboxes(rsv_hitbox hitboxes[CLI_BONES])
{
    for (uint16_t bone = 0; bone < CLI_BONES; bone++)
        hitboxes[bone] = (rsv_hitbox){.shape = RSV_SHAPE_CAPSULE,
                                      .bone = bone,
                                      .part = bone,
                                      .radius = CLI_CAPSULE_RADIUS,
                                      .a = {0, -CLI_CAPSULE_HALF_LENGTH, 0},
                                      .b = {0, CLI_CAPSULE_HALF_LENGTH, 0}};
}
