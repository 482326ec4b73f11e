/* What `raysalvo simulate` writes. Its page is tested in tests/pages. */
#include <glob.h>
#include <stdlib.h>
#include <string.h>

#include "tests/cli/run.h"
#include "tests/cli/simulations.h"

TEST(captures_are_spread_over_the_run_and_replay_as_recorded)
{
    write_range();
    json_t *report = run_ok(WITH_BOTS, "--capture", "hits", "--capture-count", "4",
                            "--capture-only", "character", "--json")
                         .json;
    assert_near(number_at(report, "captured"), 4, 0);
    glob_t files;
    assert_int_equal(glob("hits/shot-*.json", 0, NULL, &files), 0);
    assert_int_equal(files.gl_pathc, 4);
    for (size_t tick = 0; tick < 4; tick++) {
        const char *path = files.gl_pathv[tick];
        assert_between(strtol(strchr(path, '-') + 1, NULL, 10), 150 * tick + 1, 150 * tick + 150);
        assert_mentions(text_at(run_ok("trace", path, "--verify").json, "hits.0.body"), "bot");
    }
    globfree(&files);
}

TEST(a_shot_is_captured_by_its_number)
{
    write_range();
    (void)run_ok(ON_THE_RANGE, "--players", "1", "--capture", "one", "--capture-shot", "7");
    json_t *answer = run_ok("trace", "one/shot-000007.json", "--verify").json;
    assert_string_equal(text_at(answer, "blocked"), "hand");
    assert_mentions(text_at(answer, "hits.0.body"), "level");
    assert_mentions(text_at(answer, "hits.0.material"), "brick");
}

TEST(what_cannot_be_captured_or_written_is_said)
{
    write_range();
    assert_exit(0, "only 20 of 30", ON_THE_RANGE, "--players", "1", "--capture", "few",
                "--capture-count", "30", "--capture-only", "blocked");
    assert_exit(1, "needs a folder", ON_THE_RANGE, "--capture", "range.obj");
    assert_exit(1, "cannot create the folder", ON_THE_RANGE, "--capture", "no/such");
    run_outcome outcome = run_command(WITH_BOTS, "--html", "no/such.html");
    assert_int_equal(outcome.status, 1);
    assert_mentions(outcome.errors, "no/such.html");
    assert_mentions(outcome.output, "hash");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(captures_are_spread_over_the_run_and_replay_as_recorded),
        cmocka_unit_test(a_shot_is_captured_by_its_number),
        cmocka_unit_test(what_cannot_be_captured_or_written_is_said),
    };
    return cmocka_run_group_tests(tests, scratch_folder_enter, scratch_folder_leave);
}
