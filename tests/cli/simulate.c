/* `raysalvo simulate`, run as a user runs it. */
#include <string.h>

#include "core/sim/common/isa.h"
#include "tests/cli/run.h"
#include "tests/cli/simulations.h"

TEST(shots_from_a_file_end_where_they_must)
{
    write_range();
    json_t *report = run_ok(ON_THE_RANGE, "--players", "1", "--json").json;
    assert_near(number_at(report, "shots"), 40, 0);
    assert_near(number_at(report, "ended.scenery"), 30, 0);
    assert_near(number_at(report, "ended.nothing"), 10, 0);
    assert_near(number_at(report, "ended.character"), 0, 0);
    assert_near(number_at(report, "blocked.hand"), 10, 0);
    assert_near(number_at(report, "blocked.weapon"), 10, 0);
    assert_mentions(run_ok(ON_THE_RANGE, "--players", "0").output,
                    "40: 0.0% ended on a character, 75.0% on scenery, 25.0% on nothing");
}

TEST(the_report_holds_times_that_agree_with_each_other)
{
    write_range();
    json_t *report = run_ok(ON_THE_RANGE, "--players=5", "--hz=100", "--counters", "--json").json;
    assert_string_equal(text_at(report, "backend"), "native");
    assert_string_equal(text_at(report, "isa"), rsv_isa_name(rsv_isa_best()));
    double median = number_at(report, "tick_us.p50");
    assert_between(number_at(report, "tick_us.p99"), median, number_at(report, "tick_us.max"));
    assert_between(number_at(report, "phase_us.shots.p50"), 0.01, median);
    assert_near(number_at(report, "budget_share.p50"), median / 10000, 2e-6);
    assert_true(number_at(report, "world_bytes_per_player") > 0);
    assert_true(number_at(report, "counters.rays") >= 40);
}

TEST(most_shots_of_the_bots_hit_something_and_many_a_character)
{
    json_t *report = run_ok("simulate", "--players", "200", "--ticks", "30", "--json").json;
    double shots = number_at(report, "shots");
    assert_near(shots, 30 * 34, 0);
    assert_near(number_at(report, "invalid"), 0, 0);
    assert_between(number_at(report, "ended.character") / shots, 0.35, 0.9);
    assert_between(number_at(report, "ended.nothing") / shots, 0, 0.1);
}

#define HASH_OF(hash, ...)                                                                         \
    (void)snprintf(hash, sizeof(hash), "%s",                                                       \
                   text_at(run_ok(WITH_BOTS, "--json", __VA_ARGS__).json, "hash"))

TEST(the_hash_follows_the_results_and_not_the_kernels_or_the_threads)
{
    write_range();
    char expected[32];
    char hash[32];
    HASH_OF(expected, "--counters");
    for (rsv_isa isa = RSV_ISA_SCALAR; isa; isa = sim_isa_next(isa)) {
        const char *threads[] = {"3", "1", "2"};
        HASH_OF(hash, "--isa", rsv_isa_name(isa), "--threads", threads[isa % COUNT_OF(threads)]);
        assert_string_equal(hash, expected);
    }
    HASH_OF(hash, "--threads", "4");
    assert_string_equal(hash, expected);
    HASH_OF(hash, "--seed", "1");
    assert_string_not_equal(hash, expected);
}

TEST(embree_is_given_the_same_work_and_ends_it_alike)
{
    write_range();
#ifdef SIM_HAS_EMBREE
    double expected = number_at(run_ok(WITH_BOTS, "--json").json, "ended.character");
    json_t *report = run_ok(WITH_BOTS, "--json", "--backend", "embree", "--threads", "2").json;
    assert_string_equal(text_at(report, "backend"), "embree");
    assert_near(number_at(report, "ended.character"), expected, 2);
#else
    assert_exit(1, "this build has no Embree", WITH_BOTS, "--backend", "embree");
#endif
}

TEST(a_run_without_players_shots_or_a_floor_still_reports)
{
    write_range();
    json_t *report = run_ok(WITH_BOTS, "--players", "0", "--json").json;
    assert_near(number_at(report, "ended.character"), 0, 0);
    assert_true(number_at(report, "ended.scenery") > 0);
    run_outcome quiet = run_ok(WITH_BOTS, "--shots-per-tick", "0", "--threads", "2");
    assert_null(strstr(quiet.output, "nan"));
    assert_string_equal(quiet.errors, "");
    write_text("wall.obj", "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n");
    assert_exit(0, "no floor", "simulate", "wall.obj", "--players", "1", "--ticks", "1");
}

TEST(each_instruction_set_is_offered_and_one_that_the_cpu_lacks_is_refused)
{
    write_range();
    for (rsv_isa isa = RSV_ISA_SCALAR; rsv_isa_name(isa); isa++) {
        const char *name = rsv_isa_name(isa);
        char words[64];
        (void)snprintf(words, sizeof words, "|%s", name);
        assert_mentions(strstr(run_ok("simulate", "--help").output, "--isa best|"), words);
        (void)snprintf(words, sizeof words, "this CPU lacks %s", name);
        if (rsv_isa_supported(isa))
            assert_string_equal(text_at(run_ok(WITH_BOTS, "--json", "--isa", name).json, "isa"),
                                name);
        else
            assert_exit(1, words, WITH_BOTS, "--isa", name);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(shots_from_a_file_end_where_they_must),
        cmocka_unit_test(the_report_holds_times_that_agree_with_each_other),
        cmocka_unit_test(most_shots_of_the_bots_hit_something_and_many_a_character),
        cmocka_unit_test(the_hash_follows_the_results_and_not_the_kernels_or_the_threads),
        cmocka_unit_test(embree_is_given_the_same_work_and_ends_it_alike),
        cmocka_unit_test(a_run_without_players_shots_or_a_floor_still_reports),
        cmocka_unit_test(each_instruction_set_is_offered_and_one_that_the_cpu_lacks_is_refused),
    };
    return cmocka_run_group_tests(tests, scratch_folder_enter, scratch_folder_leave);
}
