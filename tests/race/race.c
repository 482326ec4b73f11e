/* The race's ratios mean something only if the baseline does the library's work. */
#include <string.h>

#include "bench/race/trial.h"
#include "tests/support/check.h"

enum { TICKS = 20, SHOTS = 200 };

static int open_arena(void **state)
{
    race_scene *scene = test_malloc(sizeof *scene);
    sim_error error;
    if (!race_scene_open(scene, &(bench_workload_desc){.level = "arena"}, &error))
        fail_msg("%s", error.message);
    *state = scene;
    return 0;
}

static int close_arena(void **state)
{
    race_scene_close(*state);
    test_free(*state);
    return 0;
}

/* The baseline stops a shot inside the capsule that it passes, not on its surface. */
static bool end_alike(const race_runner *library, const race_runner *baseline, uint32_t shot)
{
    const rsv_shot_batch *batch = &library->simulation.batch;
    const baseline_result result = baseline->results[shot];
    return result.ending == sim_ending_of(batch, shot) &&
           (result.ending == SIM_ENDED_NOTHING ||
            rsv_vec3_length(rsv_vec3_sub(result.point, batch->hits[shot].point)) < 0.4f);
}

static void assert_baseline_agrees(const race_scene *scene, runner_kind kind)
{
    const bench_simulation_desc simulation = {&scene->workload, .players = 300,
                                              .shots_per_tick = SHOTS};
    race_runner library;
    race_runner baseline;
    sim_error error;
    assert_true(runner_open(&library, &(runner_desc){RUNNER_LIBRARY, .simulation = simulation},
                            TICKS, &error));
    assert_true(runner_open(&baseline, &(runner_desc){kind, simulation, .level = &scene->level},
                            TICKS, &error));

    uint32_t alike = 0;
    for (uint32_t tick = 0; tick < TICKS; tick++) {
        assert_true(runner_tick(&library, true, &error) && runner_tick(&baseline, true, &error));
        for (uint32_t shot = 0; shot < SHOTS; shot++)
            alike += end_alike(&library, &baseline, shot);
    }
    assert_between(alike, 0.98 * TICKS * SHOTS, TICKS * SHOTS);
    assert_between(baseline.tally.ended[SIM_ENDED_CHARACTER], 0.1 * TICKS * SHOTS,
                   0.9 * TICKS * SHOTS);
    runner_close(&baseline);
    runner_close(&library);
}

static void baseline_ends_its_shots_where_the_library_does(void **state)
{
    assert_baseline_agrees(*state, RUNNER_REBUILDING);
    assert_baseline_agrees(*state, RUNNER_REFITTING);
}

static void duel_fails_if_the_sides_do_different_work(void **state)
{
    race_scene scene = *(race_scene *)*state;
    const duel_desc desc = {{.shots_per_tick = SHOTS}, .turns = 1};
    duel_result duel;
    sim_error error;
    assert_true(trial_duel(&scene, desc, &duel, &error));

    assert_true(baseline_level_open(&scene.level, &(sim_level){0}, RTC_BUILD_QUALITY_LOW, &error));
    assert_false(trial_duel(&scene, desc, &duel, &error));
    assert_non_null(strstr(error.message, "different work"));
    baseline_level_close(&scene.level);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(baseline_ends_its_shots_where_the_library_does),
        cmocka_unit_test(duel_fails_if_the_sides_do_different_work),
    };
    return cmocka_run_group_tests(tests, open_arena, close_arena);
}
