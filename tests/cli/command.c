/* What the command says, and how it ends, when it is used wrongly; and `raysalvo inspect`. */
#include "tests/cli/run.h"

TEST(help_and_version_go_to_standard_output)
{
    assert_mentions(run_ok("--help").output, "inspect");
    assert_mentions(run_ok("simulate", "--players", "3", "--help").output, "--shots-per-tick N");
    assert_mentions(run_ok("--version").output, rsv_version());
}

TEST(bad_usage_ends_with_status_2_and_names_the_cause)
{
    assert_exit(2, "usage:", NULL);
    assert_exit(2, "unknown command \"simulat\"", "simulat");
    assert_exit(2, "unknown option \"--player\"", "simulate", "--player=3");
    assert_exit(2, "--players needs a value", "simulate", "--players", "--json");
    assert_exit(2, "from 0 to 250000, not \"-1\"", "simulate", "--players", "-1");
    assert_exit(2, "whole number", "simulate", "--players", "2.5");
    assert_exit(2, "not \"1,000\"", "simulate", "--players", "1,000");
    assert_exit(2, "--ticks takes", "simulate", "--ticks", "0");
    assert_exit(2, "not \"mmx\"", "simulate", "--isa", "mmx");
    assert_exit(2, "--json takes no value", "simulate", "--json=yes");
    assert_exit(2, "unexpected \"b.obj\"", "simulate", "a.obj", "b.obj");
    assert_exit(2, "--capture FOLDER is missing", "simulate", "--capture-count", "3");
    assert_exit(2, "LEVEL is missing", "inspect");
    assert_exit(2, "--scale takes", "inspect", "arena", "--scale", "0");
}

TEST(bad_input_ends_with_status_1_and_names_the_file_and_the_line)
{
    assert_exit(1, "lost.obj: No such file", "simulate", "lost.obj");
    assert_exit(1, "bad.obj: line 2: ", "inspect", write_text("bad.obj", "v 0 0 0\nf 1 1\n"));
    assert_exit(1, "bad.csv: line 1: ", "simulate", "--shots", write_text("bad.csv", "hand_x\n"));
    assert_exit(1, "bad.glb: ", "inspect", write_text("bad.glb", "glTF"));
    assert_exit(1, "\"?[2J\" is not", "inspect", write_text("bad.obj", "\x7F[2J\n"));
    assert_string_equal(run_command("simulate", "lost.obj", "--json").output, "");
}

/* A floor of 20 by 30 m with a post that has no area. */
static const char FLOOR[] = "v -10 1 0\nv -10 1 30\nv 10 1 30\nv 10 1 0\nv 10 5 0\n"
                            "usemtl <stone> \"\xE9\"\nf 1 2 3 4\nusemtl post\nf 4 5 5\n";

TEST(inspect_tells_what_a_level_holds)
{
    json_t *report = run_ok("inspect", write_text("floor.obj", FLOOR), "--json").json;
    assert_near(number_at(report, "triangles"), 3, 0);
    assert_near(number_at(report, "degenerate"), 1, 0);
    assert_near(number_at(report, "bounds.lower.0"), -10, 0);
    assert_near(number_at(report, "bounds.upper.2"), 30, 0);
    assert_string_equal(text_at(report, "materials.0.name"), "<stone> \"?\"");
    assert_near(number_at(report, "materials.0.triangles"), 2, 0);
    assert_true(number_at(report, "bytes") > 0);
    assert_int_equal(json_array_size(json_at(report, "warnings")), 0);
    const char *text = run_ok("inspect", "floor.obj").output;
    assert_mentions(text, "triangles   3\ndegenerate  1\n");
    assert_mentions(text, "(-10, 1, 0) to (10, 1, 30)");
    assert_mentions(text, "1  post\n");
}

TEST(inspect_warns_of_a_likely_wrong_unit_or_up_axis)
{
    write_text("floor.obj", FLOOR);
    assert_mentions(run_ok("inspect", "floor.obj", "--scale", "100").output, "--scale 0.01");
    assert_mentions(run_ok("inspect", "floor.obj", "--scale", "0.01").output, "--scale 100");
    write_text("z-up.obj", "v 0 0 0\nv 20 0 0\nv 0 20 0\nf 1 2 3\n");
    assert_mentions(run_ok("inspect", "z-up.obj").output, "--up z");
    json_t *report = run_ok("inspect", "z-up.obj", "--up", "Z", "--json").json;
    assert_int_equal(json_array_size(json_at(report, "warnings")), 0);
}

TEST(inspect_tells_of_collision_meshes_and_the_option_for_them)
{
    write_text("marked.obj", "v 0 0 0\nv 0 0 9\nv 9 0 9\nv 9 0 0\no Floor\nf 1 2 3 4\n"
                             "o UCX_Floor\nf 1 2 3\no Roof-col\nf 1 3 4\n");
    const char *text = run_ok("inspect", "marked.obj").output;
    assert_mentions(text, "collision   2 meshes of 2 triangles, loaded beside the 2 that they");
    assert_mentions(text, "give --collision");
    json_t *report = run_ok("inspect", "marked.obj", "--collision", "--json").json;
    assert_near(number_at(report, "triangles"), 2, 0);
    assert_near(number_at(report, "collision.stand_for"), 2, 0);
    assert_true(json_is_true(json_at(report, "collision.in_place")));
    assert_mentions(text_at(report, "warnings.0"), "1 of the 2 collision meshes replaced nothing");
    assert_mentions(run_ok("inspect", write_text("floor.obj", FLOOR), "--collision").output,
                    "marks no collision meshes");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(help_and_version_go_to_standard_output),
        cmocka_unit_test(bad_usage_ends_with_status_2_and_names_the_cause),
        cmocka_unit_test(bad_input_ends_with_status_1_and_names_the_file_and_the_line),
        cmocka_unit_test(inspect_tells_what_a_level_holds),
        cmocka_unit_test(inspect_warns_of_a_likely_wrong_unit_or_up_axis),
        cmocka_unit_test(inspect_tells_of_collision_meshes_and_the_option_for_them),
    };
    return cmocka_run_group_tests(tests, scratch_folder_enter, scratch_folder_leave);
}
