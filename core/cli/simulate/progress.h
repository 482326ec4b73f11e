/* A progress bar on standard error, if that is a terminal. */
#ifndef CLI_SIMULATE_PROGRESS_H
#define CLI_SIMULATE_PROGRESS_H

#include <stdbool.h>

typedef struct cli_progress {
    bool is_shown;
    const char *activity;
    double next_draw;
} cli_progress;

cli_progress cli_progress_start(void);

/* `share` runs from 0 to 1. Calls come cheap: it redraws only ten times a second. */
void cli_progress_show(cli_progress *progress, const char *activity, double share);

/* Leaves the line empty for other output. */
void cli_progress_clear(const cli_progress *progress);

#endif
