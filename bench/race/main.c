/* The race: the library against a whole tick written on Embree, and against itself. */
#include <stdio.h>

#include "bench/race/chart.h"
#include "bench/race/ratios.h"
#include "bench/race/report.h"
#include "core/sim/common/array.h"
#include "core/sim/program/level_options.h"

enum { ALL_PARTS, PART_LEVEL, PART_OPEN_WORLD, PART_ROAMING, PART_PLAYERS };

typedef struct race_options {
    bench_workload_desc level, open_world;
    uint32_t part;
    const char *chart;
} race_options;

static bool wants(const race_options *options, uint32_t part)
{
    return options->part == ALL_PARTS || options->part == part;
}

/* `part` is PART_LEVEL or PART_OPEN_WORLD. */
static bool race_on(const race_options *options, uint32_t part, players_sweep *sweep,
                    sim_error *error)
{
    if (!wants(options, part) && !wants(options, PART_ROAMING) && !wants(options, PART_PLAYERS))
        return true;
    race_scene scene;
    if (!race_scene_open(&scene, part == PART_LEVEL ? &options->level : &options->open_world,
                         error))
        return false;
    report_heading(&scene);
    bool ok = true;
    if (wants(options, part))
        ok = (part == PART_LEVEL ? ratios_on_level : ratios_on_open_world)(&scene, error);
    if (ok && wants(options, PART_ROAMING))
        ok = ratios_after_roaming(&scene, error);
    if (ok && wants(options, PART_PLAYERS))
        ok = players_measure_sweep(&scene, sweep, error) && players_measure_fit(&scene, error);
    race_scene_close(&scene);
    return ok;
}

static bool race(const race_options *options, sim_error *error)
{
    char setup[256];
    report_describe_setup(setup, sizeof setup);
    printf("%s\n", setup);
    if (RTC_VERSION_MAJOR < 4)
        printf("Embree 4 can be faster than this version.\n");
    printf("Times are medians of the thread's CPU time; two threads and p99 go by the wall clock.\n"
           "Shots ended on a character / on scenery / on nothing.\n");

    players_sweep sweeps[CHART_MAX_SWEEPS];
    if (!race_on(options, PART_LEVEL, &sweeps[0], error) ||
        !race_on(options, PART_OPEN_WORLD, &sweeps[1], error))
        return false;
    return !options->chart || chart_write(options->chart, setup, sweeps, CHART_MAX_SWEEPS, error);
}

int main(int argc, char **argv)
{
    race_options options = {.level.level = "arena", .open_world.level = "open-world"};
    const sim_option table[] = {
        {"--shots", "FILE.csv", "the shots on LEVEL (default recorded from bots)",
         .text = &options.level.shots},
        SIM_LEVEL_OPTIONS(&options.level.options),
        {"--open-world", "LEVEL", "the large level, in metres with Y up (default open-world)",
         .text = &options.open_world.level},
        {"--open-shots", "FILE.csv", "the shots on it (default recorded from bots)",
         .text = &options.open_world.shots},
        {"--only", "all|level|open-world|roaming|players", "one part of the race",
         .choice = &options.part},
        {"--chart", "FILE.svg", "draw tick time against players", .text = &options.chart},
    };
    const sim_usage usage = {
        "-race", "[LEVEL]",
        "Times raysalvo in turns with a whole tick written on Embree, on LEVEL\n"
        "(default arena) and on an open world. Run it on a quiet machine.",
        table, SIM_COUNT_OF(table)};
    int status = SIM_EXIT_OK;
    if (!sim_arguments_parse(&usage, argc, argv, &options.level.level, &status))
        return status;

    sim_error error;
    if (options.chart && !wants(&options, PART_PLAYERS)) {
        sim_error_set(&error, "--chart needs the part `players`");
        return sim_usage_report(usage.command, &error);
    }
    return race(&options, &error) ? SIM_EXIT_OK : sim_error_report(&error);
}
