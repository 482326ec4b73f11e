#include "bench/race/ratios.h"

#include <stdio.h>

#include "bench/race/report.h"
#include "core/sim/common/clock.h"

/* All hold fire, at 600 rounds a minute and 60 Hz. */
static const bench_simulation_desc hundred = {.players = 100, .shots_per_tick = 17};
static const bench_simulation_desc thousand = {.players = 1000, .shots_per_tick = 167};
static const bench_simulation_desc ten_thousand = {.players = 10000, .shots_per_tick = 1667};
static const bench_simulation_desc volley = {.players = 1000, .shots_per_tick = 1000};
static const bench_simulation_desc nobody = {.players = 0, .shots_per_tick = 1000};

enum { TURNS = 15, TURNS_OF_LONG_TICKS = 8, STEADINESS_RUNS = 5, BUILD_RUNS = 3 };

/* As much as the last-level cache that one core of a server CPU usually reaches. */
enum { EVICTED_MIB = 32 };

static runner_desc library_on(const race_scene *scene, bench_simulation_desc simulation)
{
    simulation.workload = &scene->workload;
    return (runner_desc){RUNNER_LIBRARY, .simulation = simulation};
}

static bool report_duel(const race_scene *scene, duel_desc desc, sim_error *error)
{
    const bench_simulation_desc simulation = desc.simulation;
    duel_result duel;
    if (!trial_duel(scene, desc, &duel, error))
        return false;
    char work[96];
    (void)snprintf(work, sizeof work, "%u players, %u shots%s: times as fast as Embree",
                   simulation.players, simulation.shots_per_tick,
                   desc.evicted_mib ? ", cold caches" : "");
    report_row(work, duel.baseline.tick.p50 / duel.library.tick.p50);
    report_detail("raysalvo", &duel.library);
    report_detail(simulation.players == 0                  ? "Embree"
                  : duel.baseline.kind == RUNNER_REFITTING ? "Embree, refitting"
                                                           : "Embree, rebuilding",
                  &duel.baseline);
    return true;
}

static bool against_embree(const race_scene *scene, bench_simulation_desc simulation,
                           sim_error *error)
{
    return report_duel(scene, (duel_desc){simulation, .turns = TURNS}, error);
}

/* A server runs the rest of its game between two ticks of shots. */
static bool with_cold_caches(const race_scene *scene, bench_simulation_desc simulation,
                             sim_error *error)
{
    if (!report_duel(scene, (duel_desc){simulation, TURNS_OF_LONG_TICKS, EVICTED_MIB}, error))
        return false;
    printf("    each side writes %d MiB before each tick, untimed\n", EVICTED_MIB);
    return true;
}

/* The library against itself: the first side's time over the second's. */
typedef struct self_comparison {
    const char *work;
    const char *names[2];
    runner_desc sides[2];
    uint32_t turns;
    bool same_results;
} self_comparison;

static bool compare(const self_comparison *comparison, sim_error *error)
{
    trial_result results[2];
    if (!trial_run(comparison->sides, 2, comparison->turns, results, error))
        return false;
    if (comparison->same_results && results[0].tally.hash != results[1].tally.hash)
        return SIM_FAIL(error, "%s: the results differ", comparison->work);
    report_row(comparison->work, results[0].tick.p50 / results[1].tick.p50);
    for (int side = 0; side < 2; side++)
        report_detail(comparison->names[side], &results[side]);
    return true;
}

static bool two_threads(const race_scene *scene, sim_error *error)
{
    runner_desc one =
        library_on(scene, (bench_simulation_desc){.players = 1000, .shots_per_tick = 4000});
    one.wall_clock = true;
    runner_desc two = one;
    two.simulation.threads = 2;
    return compare(&(self_comparison){"1000 players, 4000 shots: two threads, times as fast as one",
                                      {"one thread", "two threads"},
                                      {one, two},
                                      TURNS_OF_LONG_TICKS,
                                      .same_results = true},
                   error);
}

static bool steadiness(const race_scene *scene, sim_error *error)
{
    runner_desc desc = library_on(scene, thousand);
    desc.wall_clock = true;
    double quietest = INFINITY;
    for (int run = 0; run < STEADINESS_RUNS; run++) {
        trial_result result;
        if (!trial_run(&desc, 1, 2 * TURNS, &result, error))
            return false;
        quietest = fmin(quietest, result.tick.p99 / result.tick.p50);
    }
    report_row("1000 players, 167 shots: p99 over p50, quietest of five runs", quietest);
    return true;
}

static bool memory(const race_scene *scene, sim_error *error)
{
    const rsv_mesh_info *mesh = &scene->workload.stage.mesh_info;
    report_row("The mesh's bytes a triangle", (double)mesh->bytes / mesh->triangle_count);

    bench_simulation simulation;
    const runner_desc desc = library_on(scene, thousand);
    if (!bench_simulation_open(&simulation, &desc.simulation, error))
        return false;
    rsv_world_info world = {.size = sizeof world};
    (void)rsv_world_get_info(simulation.stage.world, &world, NULL);
    printf("    and the world's %.0f bytes a player, with %u hitboxes and %u ticks of history\n",
           (double)world.bytes / thousand.players, SIM_BONES, world.history);
    bench_simulation_close(&simulation);
    return true;
}

static bool tenfold_crowd(const race_scene *scene, sim_error *error)
{
    return compare(
        &(self_comparison){"10000 players, 1667 shots: times as long as 1000 and 167",
                           {"10000 players", "1000 players"},
                           {library_on(scene, ten_thousand), library_on(scene, thousand)},
                           .turns = TURNS_OF_LONG_TICKS},
        error);
}

/* The least of a few builds on each side, since one is too long to dodge the machine's noise. */
static bool build_time(const race_scene *scene, sim_error *error)
{
    const sim_level *level = &scene->workload.level;
    double ours = INFINITY;
    double theirs = INFINITY;
    for (int run = 0; run < BUILD_RUNS; run++) {
        sim_stage stage;
        const double start = sim_thread_seconds();
        if (!sim_stage_open(&stage, level, &(sim_engine_options){.threads = 1}, error))
            return false;
        ours = fmin(ours, sim_thread_seconds() - start);
        sim_stage_close(&stage);

        baseline_level built;
        if (!baseline_level_open(&built, level, RTC_BUILD_QUALITY_MEDIUM, error))
            return false;
        theirs = fmin(theirs, built.build_seconds);
        baseline_level_close(&built);
    }
    report_row("The build on one thread: times as long as Embree's default", ours / theirs);
    printf("    raysalvo %.0f ms; Embree %.0f ms at its default quality, %.0f ms at the high one "
           "that it races with\n",
           1e3 * ours, 1e3 * theirs, 1e3 * scene->level.build_seconds);
    return true;
}

bool ratios_on_level(const race_scene *scene, sim_error *error)
{
    return against_embree(scene, hundred, error) && against_embree(scene, thousand, error) &&
           against_embree(scene, volley, error) && against_embree(scene, nobody, error) &&
           with_cold_caches(scene, hundred, error) && with_cold_caches(scene, thousand, error) &&
           two_threads(scene, error) && steadiness(scene, error) && memory(scene, error);
}

bool ratios_on_open_world(const race_scene *scene, sim_error *error)
{
    return against_embree(scene, hundred, error) && against_embree(scene, nobody, error) &&
           with_cold_caches(scene, thousand, error) && tenfold_crowd(scene, error) &&
           memory(scene, error) && build_time(scene, error);
}

bool ratios_after_roaming(const race_scene *scene, sim_error *error)
{
    runner_desc fresh = library_on(scene, thousand);
    fresh.simulation.roaming = true;
    runner_desc worn = fresh;
    worn.age = 10 * 60 * 60;
    /* The bots stand elsewhere by then, which alone moves the time by a few percent. */
    return compare(&(self_comparison){"1000 roaming players: ten minutes in, over the start",
                                      {"ten minutes in", "at the start"},
                                      {worn, fresh},
                                      .turns = 2 * TURNS},
                   error);
}
