#include "core/cli/simulate/simulate.h"

#include <stdlib.h>

#include "core/cli/common/array.h"
#include "core/cli/crowd/motion.h"
#include "core/cli/match/command.h"
#include "core/cli/simulate/report.h"

enum { PHASE_POSE, PHASE_COMMIT, PHASE_SHOTS, PHASE_COUNT };
static const char *const PHASE_NAMES[PHASE_COUNT] = {"pose", "commit", "shots"};

typedef struct simulation {
    cli_run run;
    cli_shot_file shot_file;
    cli_crowd crowd;
    rsv_shot_batch batch;
} simulation;

static bool create_crowd(simulation *self, cli_error *error)
{
    const cli_settings *settings = self->run.settings;
    cli_crowd_desc desc = {.players = settings->players,
                           .shots_per_tick = settings->shots_per_tick,
                           .hz = settings->hz,
                           .shot_file = settings->shot_file ? &self->shot_file : NULL,
                           .level = &self->run.level,
                           .mesh = cli_stage_native_mesh(&self->run.stage),
                           .seed = settings->seed};
    if (!cli_crowd_create(&self->crowd, &desc, error))
        return false;
    cli_run_check_bots(&self->run, &self->crowd.bots);
    self->run.part_name = settings->shot_file ? NULL : cli_roaming_bone_name;
    return cli_stage_seat_crowd(&self->run.stage, &self->crowd, error);
}

static bool create_batch(simulation *self, cli_error *error)
{
    uint32_t count = self->run.settings->shots_per_tick;
    self->batch = (rsv_shot_batch){RSV_SHOT_BATCH_SIZES, .count = count, .shots = self->crowd.shots,
                                   .results = cli_array_create(count, sizeof(rsv_shot_result)),
                                   .hits = cli_array_create(count, sizeof(rsv_hit))};
    return (self->batch.results && self->batch.hits) || CLI_FAIL_MEMORY(error);
}

/* All that a server asks of the library in a tick, and all that is timed. */
static bool play_tick(simulation *self, cli_error *error)
{
    const cli_stage *stage = &self->run.stage;
    cli_timing *timing = &self->run.timing;
    rsv_pose_batch poses = cli_crowd_poses(&self->crowd);
    rsv_error failure;
    cli_pool_rouse(stage->engine.pool);

    cli_timing_resume(timing);
    if (rsv_world_pose(stage->world, &poses, &failure) != RSV_OK)
        return CLI_FAIL(error, "cannot pose the players: %s", failure.message);
    cli_timing_lap(timing, PHASE_POSE);
    if (rsv_world_commit(stage->world, self->crowd.tick, &failure) != RSV_OK)
        return CLI_FAIL(error, "cannot commit: %s", failure.message);
    cli_timing_lap(timing, PHASE_COMMIT);
    bool ok = cli_stage_shoot(stage, &self->batch, error);
    cli_timing_lap(timing, PHASE_SHOTS);
    return ok;
}

static bool play(simulation *self, cli_error *error)
{
    bool ok = true;
    while (ok && self->run.timing.tick_count < self->run.settings->ticks) {
        cli_crowd_advance(&self->crowd);
        bool is_warm_up = self->crowd.tick < self->crowd.warm_up;
        ok =
            play_tick(self, error) && cli_run_end_tick(&self->run, &self->batch, is_warm_up, error);
    }
    return ok;
}

static bool simulate(const cli_settings *settings, cli_error *error)
{
    simulation self = {0};
    bool ok =
        (!settings->shot_file || cli_shot_file_read(settings->shot_file, &self.shot_file, error)) &&
        cli_run_open(&self.run, settings, PHASE_NAMES, PHASE_COUNT, error) &&
        create_crowd(&self, error) && create_batch(&self, error) && play(&self, error) &&
        cli_report(&self.run, NULL, error);
    free(self.batch.hits);
    free(self.batch.results);
    cli_crowd_free(&self.crowd);
    cli_shot_file_free(&self.shot_file);
    cli_run_close(&self.run);
    return ok;
}

int cli_simulate(int argc, char **argv)
{
    cli_settings settings;
    int exit_status = CLI_EXIT_OK;
    if (!cli_settings_parse(&settings, argc, argv, &exit_status))
        return exit_status;
    cli_error error;
    bool ok = settings.match ? cli_simulate_match(&settings, &error) : simulate(&settings, &error);
    return ok ? CLI_EXIT_OK : cli_error_report(&error);
}
