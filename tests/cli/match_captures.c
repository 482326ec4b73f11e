/* Shots captured at random from a bot match replay to the bits that they had in it. */
#include <glob.h>

#include "core/sim/common/isa.h"
#include "tests/cli/run.h"
#include "tests/scenario/fixture.h"

TEST(a_thousand_shots_from_a_match_replay_as_recorded)
{
    run_ok("simulate", "--match", "--players", "16", "--ticks", "5000", "--capture", "shots",
           "--capture-count", "1000");
    glob_t files;
    assert_int_equal(glob("shots/*.json", 0, NULL, &files), 0);
    assert_int_equal(files.gl_pathc, 1000);
    rsv_isa isa = RSV_ISA_SCALAR;
    for (size_t i = 0; i < files.gl_pathc; i++) {
        loaded_scenario loaded;
        load_file(&loaded, files.gl_pathv[i], isa);
        isa = sim_isa_next(isa); /* after the last comes the best */
        json_t *answers = traced_answers(&loaded);
        if (!json_is_true(json_at(answers, "0.as_recorded")))
            fail_msg("%s differs", files.gl_pathv[i]);
        json_decref(answers);
        unload(&loaded);
    }
    globfree(&files);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_thousand_shots_from_a_match_replay_as_recorded),
    };
    return cmocka_run_group_tests(tests, scratch_folder_enter, scratch_folder_leave);
}
