#include "bench/race/runner.h"

#include <stdlib.h>

#include "core/sim/common/array.h"
#include "core/sim/common/clock.h"

static bool open_baseline(race_runner *runner, const bench_simulation_desc *simulation,
                          sim_error *error)
{
    sim_crowd *crowd = &runner->simulation.crowd;
    const sim_crowd_desc desc = bench_simulation_crowd(simulation);
    if (!sim_crowd_create(crowd, &desc, error))
        return false;
    runner->players =
        baseline_crowd_create(runner->level->device, crowd, runner->kind == RUNNER_REFITTING);
    runner->results = sim_array_create(desc.shots_per_tick, sizeof *runner->results);
    if (!runner->players || !runner->results)
        return SIM_FAIL_MEMORY(error);
    for (uint32_t i = 1; i < crowd->history; i++) {
        sim_crowd_advance(crowd);
        baseline_crowd_pose(runner->players, crowd);
    }
    return baseline_level_check(runner->level, error);
}

bool runner_open(race_runner *runner, const runner_desc *desc, uint32_t ticks, sim_error *error)
{
    static const char *const phases[PHASE_COUNT] = {"pose", "commit", "shots"};
    *runner = (race_runner){.kind = desc->kind, .level = desc->level, .tally.hash = SIM_HASH_START};
    if (!sim_timing_create(&runner->timing, phases, PHASE_COUNT, ticks, error))
        return false;
    if (!desc->wall_clock)
        runner->timing.clock = sim_thread_seconds;
    runner->other_bytes = (size_t)desc->evicted_mib << 20;
    runner->other_memory = sim_array_create(runner->other_bytes, 1);
    if (!runner->other_memory)
        return SIM_FAIL_MEMORY(error);
    if (desc->kind != RUNNER_LIBRARY)
        return open_baseline(runner, &desc->simulation, error);
    return bench_simulation_open(&runner->simulation, &desc->simulation, error) &&
           (desc->age == 0 || bench_simulation_age(&runner->simulation, desc->age, error));
}

void runner_close(race_runner *runner)
{
    free(runner->other_memory);
    free(runner->results);
    baseline_crowd_destroy(runner->players);
    bench_simulation_close(&runner->simulation);
    sim_timing_free(&runner->timing);
    *runner = (race_runner){0};
}

static bool tick_library(race_runner *runner, bool timed, sim_error *error)
{
    static bool (*const phases[PHASE_COUNT])(bench_simulation *, sim_error *) = {
        bench_simulation_pose, bench_simulation_commit, bench_simulation_shoot};
    for (uint32_t phase = 0; phase < PHASE_COUNT; phase++) {
        if (!phases[phase](&runner->simulation, error))
            return false;
        sim_timing_lap(&runner->timing, phase);
    }
    if (timed)
        sim_tally_add(&runner->tally, &runner->simulation.batch);
    return true;
}

static bool tick_baseline(race_runner *runner, bool timed, sim_error *error)
{
    const sim_crowd *crowd = &runner->simulation.crowd;
    baseline_crowd_pose(runner->players, crowd);
    sim_timing_lap(&runner->timing, PHASE_POSE);
    RTCScene players = baseline_crowd_commit(runner->players);
    sim_timing_lap(&runner->timing, PHASE_COMMIT);
    baseline_shoot(runner->level->scene, players, crowd, runner->results);
    sim_timing_lap(&runner->timing, PHASE_SHOTS);

    for (uint32_t i = 0; timed && i < crowd->desc.shots_per_tick; i++) {
        runner->tally.shots++;
        runner->tally.ended[runner->results[i].ending]++;
    }
    return baseline_level_check(runner->level, error);
}

/* Line by line, since a large memset goes past the caches. */
static void evict_caches(const race_runner *runner)
{
    enum { CACHE_LINE = 64 };
    for (size_t i = 0; i < runner->other_bytes; i += CACHE_LINE)
        runner->other_memory[i]++;
}

bool runner_tick(race_runner *runner, bool timed, sim_error *error)
{
    evict_caches(runner);
    sim_crowd_advance(&runner->simulation.crowd);
    sim_timing_resume(&runner->timing);
    const bool done = runner->kind == RUNNER_LIBRARY ? tick_library(runner, timed, error)
                                                     : tick_baseline(runner, timed, error);
    sim_timing_end_tick(&runner->timing, timed);
    return done;
}
