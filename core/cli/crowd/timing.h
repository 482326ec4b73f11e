/* How long each phase of each tick took. */
#ifndef CLI_CROWD_TIMING_H
#define CLI_CROWD_TIMING_H

#include "core/cli/common/error.h"

/* As a phase: all of them together. */
#define CLI_WHOLE_TICK UINT32_MAX

typedef struct cli_timing {
    const char *const *phase_names; /* borrowed */
    uint32_t phase_count;
    uint32_t tick_count;   /* kept so far */
    double (*clock)(void); /* in seconds; starts as cli_seconds */

    float *microseconds; /* phase by phase for each tick, and for the one in progress */
    float *sorted;
    double lap_start;
} cli_timing;

/* In microseconds. */
typedef struct cli_spread {
    double p50, p99, max;
} cli_spread;

/* With room to keep `ticks` ticks. On failure there is nothing to free. */
bool cli_timing_create(cli_timing *timing, const char *const *phase_names, uint32_t phase_count,
                       uint32_t ticks, cli_error *error);

/* Takes a timing that is all zero. */
void cli_timing_free(cli_timing *timing);

/* Starts the clock, at the start of a tick or after work that does not count. */
void cli_timing_resume(cli_timing *timing);

/* Adds the time since the last resume or lap to a phase of the tick in progress. */
void cli_timing_lap(cli_timing *timing, uint32_t phase);

/* A tick of the warm-up is not kept. */
void cli_timing_end_tick(cli_timing *timing, bool keep);

double cli_timing_get(const cli_timing *timing, uint32_t tick, uint32_t phase);

/* Percentiles by nearest rank, so each is a time that some tick took. Needs a kept tick. */
cli_spread cli_timing_spread(const cli_timing *timing, uint32_t phase);

#endif
