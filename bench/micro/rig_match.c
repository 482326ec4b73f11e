/* The rigs against the rest of a bot match's tick. The counters are medians, taken in turns within
 * each tick; the bots' own thinking counts for neither. */
#include "bench/micro/fixture.h"
#include "bench/micro/suites.h"
#include "core/cli/crowd/timing.h"
#include "core/cli/match/match.h"

enum { HZ = 60, WARM_UP_TICKS = 3 * HZ, KEPT_TICKS = 2000 };
enum { SIDE_RIG, SIDE_REST, SIDE_COUNT };

static bool play_tick(cli_match *match, cli_timing *timing, bool keep, cli_error *error)
{
    for (int phase = 0; phase < CLI_MATCH_PHASE_COUNT; phase++) {
        cli_timing_resume(timing);
        if (!cli_match_run_phase(match, (cli_match_phase)phase, error))
            return false;
        if (phase != CLI_MATCH_THINK && phase != CLI_MATCH_SCORE)
            cli_timing_lap(timing, phase == CLI_MATCH_RIG ? SIDE_RIG : SIDE_REST);
    }
    cli_timing_end_tick(timing, keep);
    return true;
}

static bool play(bench_state *state, cli_match *match, cli_timing *timing, cli_error *error)
{
    for (int tick = 0; tick < WARM_UP_TICKS; tick++)
        if (!play_tick(match, timing, false, error))
            return false;
    while (bench_keep_running(state))
        if (!play_tick(match, timing, timing->tick_count < KEPT_TICKS, error))
            return false;
    double rig = cli_timing_spread(timing, SIDE_RIG).p50;
    double rest = cli_timing_spread(timing, SIDE_REST).p50;
    bench_set_counter(state, "rig_us", rig);
    bench_set_counter(state, "rest_us", rest);
    bench_set_counter(state, "rig_over_rest", rig / rest);
    return true;
}

static bool seat(cli_match *match, cli_stage *stage, uint32_t players, cli_error *error)
{
    if (!cli_stage_create_world(stage, cli_match_world_desc(players, HZ), error))
        return false;
    cli_match_desc desc = {.level = stage->level,
                           .mesh = stage->mesh,
                           .players = players,
                           .hz = HZ,
                           .world = stage->world,
                           .scratch = stage->engine.scratches[0]};
    return cli_match_create(match, &desc, error);
}

static void rigs_in_a_match(bench_state *state, const void *argument)
{
    static const char *const sides[SIDE_COUNT] = {"rig", "rest"};
    const fixture_variant *variant = argument;
    const bench_course *course = fixture_course(state, variant->level);
    cli_stage stage = {0};
    cli_match match = {0};
    cli_timing timing = {0};
    cli_error error;
    if (course && !(cli_stage_open(&stage, &course->level, &(cli_engine_options){0}, &error) &&
                    seat(&match, &stage, variant->players, &error) &&
                    cli_timing_create(&timing, sides, SIDE_COUNT, KEPT_TICKS, &error) &&
                    play(state, &match, &timing, &error)))
        bench_fail(state, error.message);
    cli_timing_free(&timing);
    cli_match_free(&match);
    cli_stage_close(&stage);
}

void register_rig_match_benchmarks(void)
{
    fixture_register("rig/match/players:1000", rigs_in_a_match, (fixture_variant){.players = 1000},
                     0);
}
