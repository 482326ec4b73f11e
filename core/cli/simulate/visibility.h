/* `simulate --visibility`: what a tracker costs, what it hides, and what it sends too late. */
#ifndef CLI_SIMULATE_VISIBILITY_H
#define CLI_SIMULATE_VISIBILITY_H

#include <jansson.h>

#include "core/cli/simulate/run.h"
#include "core/sim/visibility/judge.h"

typedef struct cli_visibility {
    sim_watch watch;
    sim_judge judge;
    /* Sums over the timed ticks. */
    uint64_t pairs, hidden, entered, looks, unreached, rays;
    /* Lines of sight between the same pairs, to compare the cost with. */
    rsv_line *lines;
    rsv_result *results;
    uint64_t line_count;
    double line_seconds;
} cli_visibility;

/* For a crowd that is seated on the run's stage. Free it even if this fails. */
bool cli_visibility_create(cli_visibility *self, const cli_run *run, const sim_crowd *crowd,
                           sim_error *error);

/* Takes one that is all zero. */
void cli_visibility_free(cli_visibility *self);

/* All that is off the clock, after the watch's tick. */
bool cli_visibility_end_tick(cli_visibility *self, bool is_warm_up, sim_error *error);

/* The run's report with the figures added. `phase` is the tracker's. */
bool cli_visibility_report(const cli_visibility *self, cli_run *run, uint32_t phase,
                           sim_error *error);

#endif
