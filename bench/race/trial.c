#include "bench/race/trial.h"

enum { WARMING_TICKS = 4 };

/* In percentage points. The baseline's capsule test is approximate, so a few shots must differ. */
static const double widest_gap = 3.0;

bool race_scene_open(race_scene *scene, const bench_workload_desc *desc, sim_error *error)
{
    *scene = (race_scene){0};
    if (bench_workload_open(&scene->workload, desc, error) &&
        baseline_level_open(&scene->level, &scene->workload.level, RTC_BUILD_QUALITY_HIGH, error))
        return true;
    race_scene_close(scene);
    return false;
}

void race_scene_close(race_scene *scene)
{
    baseline_level_close(&scene->level);
    bench_workload_close(&scene->workload);
}

static bool take_turn(race_runner *runner, sim_error *error)
{
    for (uint32_t tick = 0; tick < WARMING_TICKS + TRIAL_TICKS_PER_TURN; tick++)
        if (!runner_tick(runner, tick >= WARMING_TICKS, error))
            return false;
    return true;
}

static trial_result result_of(const race_runner *runner)
{
    trial_result result = {runner->kind, sim_timing_spread(&runner->timing, SIM_WHOLE_TICK),
                           .tally = runner->tally};
    for (uint32_t phase = 0; phase < PHASE_COUNT; phase++)
        result.phases[phase] = sim_timing_spread(&runner->timing, phase).p50;
    return result;
}

bool trial_run(const runner_desc *descs, uint32_t count, uint32_t turns, trial_result *results,
               sim_error *error)
{
    race_runner runners[TRIAL_MAX_RUNNERS] = {0};
    bool ok = true;
    for (uint32_t i = 0; ok && i < count; i++)
        ok = runner_open(&runners[i], &descs[i], turns * TRIAL_TICKS_PER_TURN, error);
    for (uint32_t turn = 0; ok && turn < turns * count; turn++)
        ok = take_turn(&runners[turn % count], error);
    for (uint32_t i = 0; i < count; i++) {
        if (ok)
            results[i] = result_of(&runners[i]);
        runner_close(&runners[i]);
    }
    return ok;
}

double trial_share(const trial_result *result, sim_ending ending)
{
    return 100.0 * (double)result->tally.ended[ending] / (double)result->tally.shots;
}

static bool check_endings(const trial_result *library, const trial_result *baseline,
                          sim_error *error)
{
    for (sim_ending ending = 0; ending < SIM_ENDING_COUNT; ending++)
        if (fabs(trial_share(library, ending) - trial_share(baseline, ending)) > widest_gap)
            return SIM_FAIL(error,
                            "the two sides did different work: %.1f%% of raysalvo's shots ended on "
                            "%s, and %.1f%% of the baseline's",
                            trial_share(library, ending), sim_ending_name(ending),
                            trial_share(baseline, ending));
    return true;
}

bool trial_duel(const race_scene *scene, duel_desc duel, duel_result *result, sim_error *error)
{
    duel.simulation.workload = &scene->workload;
    runner_desc descs[] = {
        {.kind = RUNNER_LIBRARY}, {.kind = RUNNER_REFITTING}, {.kind = RUNNER_REBUILDING}};
    for (uint32_t i = 0; i < TRIAL_MAX_RUNNERS; i++) {
        descs[i].simulation = duel.simulation;
        descs[i].level = &scene->level;
        descs[i].evicted_mib = duel.evicted_mib;
    }
    const bool two_modes = duel.simulation.players > 0;
    trial_result results[TRIAL_MAX_RUNNERS];
    if (!trial_run(descs, two_modes ? 3 : 2, duel.turns, results, error))
        return false;
    result->library = results[0];
    result->baseline = results[two_modes && results[2].tick.p50 < results[1].tick.p50 ? 2 : 1];
    return check_endings(&result->library, &result->baseline, error);
}
