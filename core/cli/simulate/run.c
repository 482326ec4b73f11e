#include "core/cli/simulate/run.h"

bool cli_run_open(cli_run *run, const cli_settings *settings, const char *const *phase_names,
                  uint32_t phase_count, cli_error *error)
{
    *run = (cli_run){.settings = settings,
                     .tally.hash = CLI_HASH_START,
                     .counters.size = sizeof run->counters,
                     .progress = cli_progress_start()};
    cli_progress_show(&run->progress, "reading the level", 0);
    if (!cli_level_load(settings->level, &settings->level_options, &run->level, error))
        return false;
    cli_progress_show(&run->progress, "building its tree", 0);
    if (!cli_stage_open(&run->stage, &run->level, &settings->engine, error))
        return false;
    cli_progress_show(&run->progress, "warming up", 0);
    return cli_timing_create(&run->timing, phase_names, phase_count, settings->ticks, error);
}

void cli_run_close(cli_run *run)
{
    cli_progress_clear(&run->progress);
    cli_timing_free(&run->timing);
    cli_stage_close(&run->stage);
    cli_level_free(&run->level);
}

void cli_run_check_bots(const cli_run *run, const cli_bots *bots)
{
    if (!bots->places.are_imagined)
        return;
    cli_progress_clear(&run->progress);
    (void)fputs("raysalvo: warning: the level has no floor with room to stand, so the bots walk on "
                "air; `raysalvo inspect` checks its unit and up axis\n",
                stderr);
}

bool cli_run_end_tick(cli_run *run, const rsv_shot_batch *batch, bool is_warm_up, cli_error *error)
{
    cli_timing_end_tick(&run->timing, !is_warm_up);
    if (is_warm_up)
        return true;
    cli_tally_add(&run->tally, batch);
    cli_progress_show(&run->progress, "simulating",
                      (double)run->timing.tick_count / run->settings->ticks);
    if (!run->settings->counters)
        return true;
    /* Counting slows the kernels, so the batch is shot a second time, off the clock. */
    rsv_shot_batch counted = *batch;
    counted.counters = &run->counters;
    return cli_stage_shoot(&run->stage, &counted, error);
}
