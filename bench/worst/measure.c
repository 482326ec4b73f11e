#include "bench/worst/measure.h"

#include "core/sim/common/clock.h"

enum { RUNS = 3 };

void worst_tick_begin(worst_run *run)
{
    sim_timing_resume(&run->timing);
}

void worst_tick_end(worst_run *run)
{
    worst_tick_end_share(run, 1);
}

void worst_tick_end_share(worst_run *run, double share)
{
    sim_timing_lap(&run->timing, 0);
    run->timing.microseconds[run->timing.tick_count] *= (float)share;
    sim_timing_end_tick(&run->timing, run->played++ >= run->warm_up);
}

static bool play(worst_workload workload, worst_run *run, sim_error *error)
{
    static const char *const phase = "tick";
    *run = (worst_run){workload.size, workload.warm_up + workload.ticks,
                       .warm_up = workload.warm_up, .context = workload.context};
    if (!sim_timing_create(&run->timing, &phase, 1, workload.ticks, error))
        return false;
    run->timing.clock = sim_thread_seconds;
    return workload.play(run, error);
}

bool worst_measure(worst_workload workload, sim_spread *spread, sim_error *error)
{
    worst_run runs[RUNS] = {0};
    bool ok = true;
    for (uint32_t i = 0; ok && i < RUNS; i++) {
        ok = play(workload, &runs[i], error);
        float *least = runs[0].timing.microseconds;
        for (uint32_t tick = 0; ok && tick < workload.ticks; tick++)
            least[tick] = fminf(least[tick], runs[i].timing.microseconds[tick]);
    }
    if (ok)
        *spread = sim_timing_spread(&runs[0].timing, 0);
    for (uint32_t i = 0; i < RUNS; i++)
        sim_timing_free(&runs[i].timing);
    return ok;
}
