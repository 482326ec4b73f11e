/* Files of format 1 must keep their answers in every release: add to tests/compat/format1, but
 * change nothing there. Bits are promised only within a release, so floats have a tolerance. */
#include <glob.h>
#include <string.h>

#include "core/sim/common/isa.h"
#include "tests/scenario/fixture.h"

/* NAME.answers holds them, worked out from the geometry. A capture brings its own. */
static json_t *stored_answers(const char *path, const sim_scenario *scenario)
{
    if (scenario->library)
        return json_pack("[O]", scenario->queries[0].recorded);
    char answers[4096];
    (void)snprintf(answers, sizeof answers, "%.*s.answers", (int)(strlen(path) - strlen(".json")),
                   path);
    return json_load_file(answers, 0, NULL);
}

static void assert_file_keeps_its_answers(const char *path, rsv_isa isa)
{
    loaded_scenario loaded;
    load_file(&loaded, path, isa);
    json_t *expected = stored_answers(path, &loaded.scenario);
    json_t *answers = traced_answers(&loaded);
    assert_matches(expected, answers, 1e-4f * loaded.scenario.units_per_metre);
    json_decref(expected);
    json_decref(answers);
    unload(&loaded);
}

TEST(stored_scenarios_and_captures_keep_their_answers)
{
    glob_t files;
    assert_int_equal(glob(FORMAT_1_FOLDER "/*.json", 0, NULL, &files), 0);
    assert_true(files.gl_pathc >= 5);
    for (size_t i = 0; i < files.gl_pathc; i++) {
        print_message("%s\n", files.gl_pathv[i]);
        for (rsv_isa isa = RSV_ISA_SCALAR; isa; isa = sim_isa_next(isa))
            assert_file_keeps_its_answers(files.gl_pathv[i], isa);
    }
    globfree(&files);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(stored_scenarios_and_captures_keep_their_answers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
