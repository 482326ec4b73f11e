#include "core/cli/simulate/progress.h"

#include <stdio.h>
#include <unistd.h>

#include "core/sim/common/clock.h"

enum { LABEL_WIDTH = 20, BAR_WIDTH = 30, LINE_WIDTH = LABEL_WIDTH + BAR_WIDTH + 7 };

cli_progress cli_progress_start(void)
{
    return (cli_progress){.is_shown = isatty(STDERR_FILENO)};
}

void cli_progress_show(cli_progress *progress, const char *activity, double share)
{
    if (!progress->is_shown ||
        (activity == progress->activity && sim_seconds() < progress->next_draw))
        return;
    progress->activity = activity;
    progress->next_draw = sim_seconds() + 0.1;
    char bar[BAR_WIDTH + 1] = {0};
    for (int i = 0; i < BAR_WIDTH; i++)
        bar[i] = i + 1 <= share * BAR_WIDTH ? '#' : '.';
    (void)fprintf(stderr, "\r%-*s[%s] %3.0f%%", LABEL_WIDTH, activity, bar, 100 * share);
}

void cli_progress_clear(const cli_progress *progress)
{
    if (progress->is_shown)
        (void)fprintf(stderr, "\r%*s\r", LINE_WIDTH, "");
}
