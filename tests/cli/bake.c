#include <stdlib.h>
#include <unistd.h>

#include "tests/cli/run.h"

static const char SOLIDS[] = BAKED_1_FOLDER "/solids.rsvm";
static const char HEIGHTFIELD[] = BAKED_1_FOLDER "/heightfield.rsvm";

/* Two walls across z, at 2 and at 4. */
static const char WALLS[] = "v -9 -9 2\nv 9 -9 2\nv 0 9 2\nv -9 -9 4\nv 9 -9 4\nv 0 9 4\n"
                            "usemtl old <oak>\nf 1 3 2\nusemtl iron\nf 4 6 5\nf 4 4 5\n";

TEST(a_baked_level_is_the_level)
{
    run_ok("bake", write_text("walls.obj", WALLS), "-o", "walls.rsvm", "--scale", "2");
    json_t *report = run_ok("inspect", "walls.rsvm", "--json").json;
    assert_near(number_at(report, "triangles"), 3, 0);
    assert_near(number_at(report, "degenerate"), 1, 0);
    assert_near(number_at(report, "bounds.upper.2"), 8, 0);
    assert_string_equal(text_at(report, "materials.0.name"), "old <oak>");
    assert_near(number_at(report, "materials.1.triangles"), 2, 0);
    assert_mentions(run_ok("inspect", "walls.rsvm").output, "open time");

    report = run_ok("inspect", "walls.rsvm", "--json", "--scale", "10").json;
    assert_near(number_at(report, "bounds.upper.2"), 80, 0);
    run_ok("simulate", "walls.rsvm", "--players", "4", "--ticks", "3");
    const char *scenario =
        write_text("ray.json",
                   "{\"format\": 1, \"bodies\": [{\"name\": \"level\", \"mesh\": "
                   "{\"file\": \"walls.rsvm\"}}],"
                   " \"queries\": [{\"ray\": {\"origin\": [0, 0, 5], \"direction\": [0, 0, 1]}}]}");
    assert_mentions(run_ok("trace", scenario).output, "\"iron\"");
}

TEST(a_bake_that_fails_leaves_the_old_file)
{
    run_ok("bake", write_text("walls.obj", WALLS), "-o", "kept.rsvm");
    assert_exit(1, "bad.obj", "bake", write_text("bad.obj", "f 1 2 3\n"), "-o", "kept.rsvm");
    run_ok("bake", "kept.rsvm", "-o", "kept.rsvm");
    assert_near(number_at(run_ok("inspect", "kept.rsvm", "--json").json, "triangles"), 3, 0);
    assert_exit(2, ".rsvm", "bake", "walls.obj");
    assert_exit(2, ".rsvm", "bake", "walls.obj", "-o", "walls.obj");
    assert_exit(1, "cannot write nowhere/a.rsvm", "bake", "walls.obj", "-o", "nowhere/a.rsvm");
}

TEST(a_file_that_is_no_level_is_refused_with_the_cause)
{
    run_ok("bake", write_text("walls.obj", WALLS), "-o", "cut.rsvm");
    assert_int_equal(truncate("cut.rsvm", 300), 0);
    assert_exit(1, "cut.rsvm: the baked mesh is cut short", "inspect", "cut.rsvm");
    assert_exit(1, "not a baked mesh", "inspect", write_text("text.rsvm", WALLS));
    assert_exit(1, "holds solids", "inspect", SOLIDS);
}

TEST(materials_without_names_go_by_their_numbers)
{
    json_t *report = run_ok("inspect", HEIGHTFIELD, "--json").json;
    assert_near(number_at(report, "triangles"), 100, 0);
    assert_string_equal(text_at(report, "materials.4000.name"), "4000");
    assert_near(number_at(report, "materials.4000.triangles"), 20, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_baked_level_is_the_level),
        cmocka_unit_test(a_bake_that_fails_leaves_the_old_file),
        cmocka_unit_test(a_file_that_is_no_level_is_refused_with_the_cause),
        cmocka_unit_test(materials_without_names_go_by_their_numbers),
    };
    return cmocka_run_group_tests(tests, scratch_folder_enter, scratch_folder_leave);
}
