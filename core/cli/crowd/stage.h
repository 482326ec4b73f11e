/* The library's side of a simulation: a level's mesh, a world with the level in it, and threads to
 * shoot on. */
#ifndef CLI_CROWD_STAGE_H
#define CLI_CROWD_STAGE_H

#include "core/cli/common/engine.h"
#include "core/cli/crowd/crowd.h"

typedef struct cli_stage {
    const cli_level *level; /* borrowed */
    cli_engine engine;
    rsv_mesh *mesh;
    rsv_mesh_info mesh_info;
    double build_seconds;
    rsv_world *world;
    rsv_body_id level_body;
} cli_stage;

/* Starts the engine and builds the mesh. On failure there is nothing to close. */
bool cli_stage_open(cli_stage *stage, const cli_level *level, const cli_engine_options *options,
                    cli_error *error);

/* Takes a stage that is all zero. */
void cli_stage_close(cli_stage *stage);

/* For cli_bots_desc and cli_crowd_desc: the mesh, unless another back end traces it. */
const rsv_mesh *cli_stage_native_mesh(const cli_stage *stage);

/* Replaces the world with a new one on the engine's kernels, and adds the level, for which
 * `desc` must leave room. Nothing is committed yet. */
bool cli_stage_create_world(cli_stage *stage, rsv_world_desc desc, cli_error *error);

/* Creates a world just large enough for a new crowd, gives the crowd its bodies, and commits its
 * tick 0. */
bool cli_stage_seat_crowd(cli_stage *stage, cli_crowd *crowd, cli_error *error);

uint64_t cli_stage_world_bytes(const cli_stage *stage);

/* What is left of a batch from its shot `first` on. */
rsv_shot_batch cli_batch_from(const rsv_shot_batch *batch, uint32_t first);

/* rsv_shoot, in slices on the engine's threads. A batch with counters stays on this thread. */
bool cli_stage_shoot(const cli_stage *stage, const rsv_shot_batch *batch, cli_error *error);

#endif
