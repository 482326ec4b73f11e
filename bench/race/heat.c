#include "bench/race/heat.h"

enum { WARMING_TICKS = 4 };

/* In percentage points. The baseline's capsule test is approximate, so a few shots must differ. */
static const double widest_gap = 3.0;

bool track_open(race_track *track, const bench_course_desc *desc, sim_error *error)
{
    *track = (race_track){0};
    if (bench_course_open(&track->course, desc, error) &&
        baseline_level_open(&track->level, &track->course.level, RTC_BUILD_QUALITY_HIGH, error))
        return true;
    track_close(track);
    return false;
}

void track_close(race_track *track)
{
    baseline_level_close(&track->level);
    bench_course_close(&track->course);
}

static bool take_turn(race_runner *runner, sim_error *error)
{
    for (uint32_t tick = 0; tick < WARMING_TICKS + HEAT_TICKS_PER_TURN; tick++)
        if (!runner_tick(runner, tick >= WARMING_TICKS, error))
            return false;
    return true;
}

static heat_result result_of(const race_runner *runner)
{
    heat_result result = {runner->kind, sim_timing_spread(&runner->timing, SIM_WHOLE_TICK),
                          .tally = runner->tally};
    for (uint32_t phase = 0; phase < PHASE_COUNT; phase++)
        result.phases[phase] = sim_timing_spread(&runner->timing, phase).p50;
    return result;
}

bool heat_run(const runner_desc *descs, uint32_t count, uint32_t turns, heat_result *results,
              sim_error *error)
{
    race_runner runners[HEAT_MAX_RUNNERS] = {0};
    bool ok = true;
    for (uint32_t i = 0; ok && i < count; i++)
        ok = runner_open(&runners[i], &descs[i], turns * HEAT_TICKS_PER_TURN, error);
    for (uint32_t turn = 0; ok && turn < turns * count; turn++)
        ok = take_turn(&runners[turn % count], error);
    for (uint32_t i = 0; i < count; i++) {
        if (ok)
            results[i] = result_of(&runners[i]);
        runner_close(&runners[i]);
    }
    return ok;
}

double heat_share(const heat_result *result, sim_ending ending)
{
    return 100.0 * (double)result->tally.ended[ending] / (double)result->tally.shots;
}

static bool check_endings(const heat_result *library, const heat_result *baseline, sim_error *error)
{
    for (sim_ending ending = 0; ending < SIM_ENDING_COUNT; ending++)
        if (fabs(heat_share(library, ending) - heat_share(baseline, ending)) > widest_gap)
            return SIM_FAIL(error,
                            "the two sides did different work: %.1f%% of raysalvo's shots ended on "
                            "%s, and %.1f%% of the baseline's",
                            heat_share(library, ending), sim_ending_name(ending),
                            heat_share(baseline, ending));
    return true;
}

bool heat_duel(const race_track *track, bench_match_desc match, uint32_t turns, duel_result *result,
               sim_error *error)
{
    match.course = &track->course;
    const runner_desc descs[] = {{RUNNER_LIBRARY, .match = match},
                                 {RUNNER_REFITTING, match, .level = &track->level},
                                 {RUNNER_REBUILDING, match, .level = &track->level}};
    const bool two_modes = match.players > 0;
    heat_result results[HEAT_MAX_RUNNERS];
    if (!heat_run(descs, two_modes ? 3 : 2, turns, results, error))
        return false;
    result->library = results[0];
    result->baseline = results[two_modes && results[2].tick.p50 < results[1].tick.p50 ? 2 : 1];
    return check_endings(&result->library, &result->baseline, error);
}
