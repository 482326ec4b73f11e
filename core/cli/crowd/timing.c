#include "core/cli/crowd/timing.h"

#include <stdlib.h>
#include <string.h>

#include "core/cli/common/array.h"
#include "core/cli/common/clock.h"

bool cli_timing_create(cli_timing *timing, const char *const *phase_names, uint32_t phase_count,
                       uint32_t ticks, cli_error *error)
{
    *timing = (cli_timing){.phase_names = phase_names,
                           .phase_count = phase_count,
                           .clock = cli_seconds,
                           .microseconds =
                               cli_array_create(((size_t)ticks + 1) * phase_count, sizeof(float)),
                           .sorted = cli_array_create(ticks, sizeof(float))};
    if (timing->microseconds && timing->sorted)
        return true;
    cli_timing_free(timing);
    return CLI_FAIL_MEMORY(error);
}

void cli_timing_free(cli_timing *timing)
{
    free(timing->microseconds);
    free(timing->sorted);
    *timing = (cli_timing){0};
}

static float *phases_of(const cli_timing *timing, uint32_t tick)
{
    return &timing->microseconds[(size_t)tick * timing->phase_count];
}

void cli_timing_resume(cli_timing *timing)
{
    timing->lap_start = timing->clock();
}

void cli_timing_lap(cli_timing *timing, uint32_t phase)
{
    double now = timing->clock();
    phases_of(timing, timing->tick_count)[phase] += (float)(1e6 * (now - timing->lap_start));
    timing->lap_start = now;
}

void cli_timing_end_tick(cli_timing *timing, bool keep)
{
    timing->tick_count += keep;
    memset(phases_of(timing, timing->tick_count), 0, timing->phase_count * sizeof(float));
}

double cli_timing_get(const cli_timing *timing, uint32_t tick, uint32_t phase)
{
    const float *phases = phases_of(timing, tick);
    if (phase != CLI_WHOLE_TICK)
        return phases[phase];
    double sum = 0;
    for (uint32_t i = 0; i < timing->phase_count; i++)
        sum += phases[i];
    return sum;
}

static int compare_floats(const void *left, const void *right)
{
    float a = *(const float *)left;
    float b = *(const float *)right;
    return (a > b) - (a < b);
}

cli_spread cli_timing_spread(const cli_timing *timing, uint32_t phase)
{
    size_t count = timing->tick_count;
    float *sorted = timing->sorted;
    for (uint32_t tick = 0; tick < count; tick++)
        sorted[tick] = (float)cli_timing_get(timing, tick, phase);
    qsort(sorted, count, sizeof *sorted, compare_floats);
    return (cli_spread){sorted[(count - 1) / 2], sorted[(count * 99 - 1) / 100], sorted[count - 1]};
}
