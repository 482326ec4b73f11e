/* The worst tick of each situation that strains the engine, against a calm tick. */
#include <stdio.h>
#include <string.h>

#include "bench/worst/changes.h"
#include "bench/worst/queries.h"
#include "bench/worst/wear.h"
#include "core/sim/common/array.h"
#include "core/sim/program/arguments.h"

typedef enum comparison {
    OVER_MEDIAN, /* of the calm workload */
    OVER_WORST,  /* of the calm workload */
    OVER_ITSELF, /* its own median */
    WEAR         /* the worn world's worst over the fresh one's; the size is the kind */
} comparison;

typedef struct situation {
    const char *name;
    const char *against;
    worst_workload strained, calm;
    comparison comparison;
} situation;

#define CHANGES(play, argument, count)                                                             \
    {                                                                                              \
        play, argument, .ticks = (count)                                                           \
    }
#define QUERIES(play, argument)                                                                    \
    {                                                                                              \
        play, argument, .ticks = 30, .warm_up = 2                                                  \
    }

/* Long enough for every prop to leave twice. */
enum { STREAMING_TICKS = 130 * WORST_TICKS_A_BATCH, CHURN_TICKS = 20000 };

static const situation situations[] = {
    {"streaming/tiles", "those props' share of loading",
     CHANGES(worst_stream, WORST_BY_TILE, STREAMING_TICKS),
     CHANGES(worst_load_share, WORST_BY_TILE, 1), OVER_MEDIAN},
    {"streaming/scattered", "those props' share of loading",
     CHANGES(worst_stream, WORST_SCATTERED, STREAMING_TICKS),
     CHANGES(worst_load_share, WORST_SCATTERED, 1), OVER_MEDIAN},
    {"churn", "its own median", CHANGES(worst_churn, 0, CHURN_TICKS), .comparison = OVER_ITSELF},
    {"respawn", "the worst tick at other spots", CHANGES(worst_respawn, WORST_ONE_SPOT, 2000),
     CHANGES(worst_respawn, WORST_ANY_SPOT, 2000), OVER_WORST},
    {"terrain/overlap:100m", "an overlap of 1 m", QUERIES(worst_overlap, 100),
     QUERIES(worst_overlap, 1), OVER_MEDIAN},
    {"terrain/grenade", "a floor of 8 triangles", QUERIES(worst_grenade, 400),
     QUERIES(worst_grenade, 2), OVER_MEDIAN},
    {"meshes:5", "one mesh", QUERIES(worst_split_level, 5), QUERIES(worst_split_level, 1),
     OVER_MEDIAN},
    {"meshes:50", "one mesh", QUERIES(worst_split_level, 50), QUERIES(worst_split_level, 1),
     OVER_MEDIAN},
    {"meshes:500", "one mesh", QUERIES(worst_split_level, 500), QUERIES(worst_split_level, 1),
     OVER_MEDIAN},
    {"lobby/friendly-fire", "players spread over 400 m", QUERIES(worst_lobby, 0),
     QUERIES(worst_lobby, 400), OVER_MEDIAN},
    {"lobby/no-friendly-fire", "players spread over 400 m",
     QUERIES(worst_lobby_without_friendly_fire, 0), QUERIES(worst_lobby, 400), OVER_MEDIAN},
    {"far/hand:1e8", "an honest shot", QUERIES(worst_far_hand, 100000000),
     QUERIES(worst_far_hand, 0), OVER_MEDIAN},
    {"far/sight:1e7", "an honest shot", QUERIES(worst_far_sight, 10000000),
     QUERIES(worst_far_hand, 0), OVER_MEDIAN},
    {"sweep/each-hit", "each hit of a ray", QUERIES(worst_all_hits, 200),
     QUERIES(worst_all_hits, 0), OVER_MEDIAN},
    {"shuffled-indices", "rising indices", CHANGES(worst_load_indexed, WORST_SHUFFLED, 1),
     CHANGES(worst_load_indexed, WORST_RISING, 1), OVER_MEDIAN},
    {"hour/tiles",
     "the worst tick when freshly loaded",
     {.size = WORST_BY_TILE},
     .comparison = WEAR},
    {"hour/scattered",
     "the worst tick when freshly loaded",
     {.size = WORST_SCATTERED},
     .comparison = WEAR},
};

static bool measure(const situation *row, sim_spread *strained, sim_spread *calm, sim_error *error)
{
    if (row->comparison == WEAR)
        return worst_measure_wear(row->strained.size, strained, calm, error);
    if (!worst_measure(row->strained, strained, error))
        return false;
    *calm = *strained;
    return row->comparison == OVER_ITSELF || worst_measure(row->calm, calm, error);
}

static bool report(const situation *row, sim_error *error)
{
    sim_spread strained;
    sim_spread calm;
    if (!measure(row, &strained, &calm, error)) {
        sim_error_prefix(error, "%s", row->name);
        return false;
    }
    const double base =
        row->comparison == OVER_WORST || row->comparison == WEAR ? calm.max : calm.p50;
    printf("%-22s %10.2f %10.2f %10.2f %9.2f  %s\n", row->name, strained.p50, strained.max, base,
           strained.max / base, row->against);
    (void)fflush(stdout);
    return true;
}

static void print_heading(void)
{
    printf("raysalvo %s (%s). Microseconds of the thread's CPU time, each tick the least of three "
           "runs.\n"
           "The ratio is the worst tick over the calm one.\n\n",
           rsv_version(), rsv_isa_name(rsv_isa_best()));
    printf("%-22s %10s %10s %10s %9s  %s\n", "Situation", "Median", "Worst", "Calm", "Ratio",
           "Calm is");
}

int main(int argc, char **argv)
{
    bool list = false;
    const sim_option table[] = {{"--list", NULL, "only name the situations", .flag = &list}};
    const sim_usage usage = {"-worst", "[NAME]",
                             "Times the worst tick of each situation whose name starts with NAME\n"
                             "(default all) against a calm one.",
                             table, SIM_COUNT_OF(table)};
    const char *name = "";
    int status = SIM_EXIT_OK;
    if (!sim_arguments_parse(&usage, argc, argv, &name, &status))
        return status;

    sim_error error;
    uint32_t picked = 0;
    for (const situation *row = situations; row < situations + SIM_COUNT_OF(situations); row++) {
        if (strncmp(row->name, name, strlen(name)) != 0)
            continue;
        if (picked++ == 0 && !list)
            print_heading();
        if (list)
            puts(row->name);
        else if (!report(row, &error))
            return sim_error_report(&error);
    }
    if (picked > 0)
        return SIM_EXIT_OK;
    sim_error_set(&error, "no situation's name starts with \"%s\"; --list names them all", name);
    return sim_usage_report(usage.command, &error);
}
