/* Which objects collision meshes stand for. */
#include <string.h>

#include "tests/sim/levels.h"

/* An OBJ file with a triangle after each of these statements, the Nth of them at z = N. */
static const char *write_objects(const char *statements)
{
    char text[2048] = "";
    for (int z = 0; *statements; z++) {
        size_t length = strcspn(statements, ",");
        (void)snprintf(text + strlen(text), sizeof text - strlen(text),
                       "%.*s\nusemtl m%d\nv 0 0 %d\nv 1 0 %d\nv 0 1 %d\nf -3 -2 -1\n", (int)length,
                       statements, z, z, z, z);
        statements += length + strspn(statements + length, ", ");
    }
    return write_text("level.obj", text);
}

/* `kept` has a digit for each triangle that --collision must leave. */
static void assert_keeps(const char *statements, const char *kept)
{
    sim_level level = must_read(write_objects(statements), (sim_level_options){.collision = true});
    char found[16] = "";
    for (uint32_t i = 0; i < level.triangle_count; i++) {
        found[i] = (char)('0' + (int)corner_of(&level, i, 2).z);
        assert_int_equal(material_of(&level, i)[1], found[i]);
    }
    assert_string_equal(found, kept);
    assert_int_equal(level.vertex_count, 3 * level.triangle_count);
    assert_int_equal(level.material_count, level.triangle_count);
    sim_level_free(&level);
}

TEST(unreals_prefixes_stand_for_the_rest_of_the_name)
{
    assert_keeps("o Wall, o UCX_Wall, o Floor", "12");
    assert_keeps("o UBX_A_00, o USP_B_1, o ucp_c, o A, o B, o C, o A2", "0126");
    assert_keeps("o Wall, o UCX_Wall_00, o UCX_Wall_01, o Wall", "12");
}

TEST(godots_suffixes_stand_for_the_rest_of_the_name)
{
    assert_keeps("o Wall, o Wall-colonly, o Floor-col, o Rock, o Rock-convcolonly", "124");
    assert_keeps("o Big wall, o Big wall-col, o stone, o stone_col, o stone-column", "1234");
}

TEST(the_fullest_name_that_the_file_has_is_the_one_meant)
{
    assert_keeps("o Wall, o Wall_01, o UCX_Wall_01", "02");
    assert_keeps("o Wall, o Wall.001, o UCX_Wall_00.001", "02");
    assert_keeps("o Wall, o Wall.001, o Wall-colonly.001", "02");
    assert_keeps("o Wall, o Wall_001, o Wall-colonly_001", "02");
    assert_keeps("o Wall, o UCX_Wall.001", "1");
}

TEST(obj_groups_name_faces_too)
{
    assert_keeps("g Wall, g default, g house UCX_Wall", "12");
    assert_keeps("o Wall, g Wall_brick, o UCX_Wall, g Wall", "23");
    write_text("late.obj", "o A\nf 1 2 3\no UCX_A\nf 3 2 1\nv 0 0 0\nv 1 0 0\nv 0 2 0\n");
    sim_level level = must_read("late.obj", (sim_level_options){.collision = true});
    assert_int_equal(level.triangle_count, 1);
    assert_vec3_near(facing_of(&level, 0), xyz(0, 0, -1), 0);
    sim_level_free(&level);
}

TEST(without_the_option_all_is_loaded_and_the_marks_are_counted)
{
    const char *path =
        write_objects("o Wall, o Wall, o UCX_Wall_00, o UCX_Lost, o UCX_Lost, o Floor");
    sim_level level = must_read(path, (sim_level_options){0});
    assert_int_equal(level.triangle_count, 6);
    assert_int_equal(level.collision.mesh_count, 2);
    assert_int_equal(level.collision.unmatched_count, 1);
    assert_int_equal(level.collision.triangle_count, 3);
    assert_int_equal(level.collision.original_count, 2);
    sim_level_free(&level);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(unreals_prefixes_stand_for_the_rest_of_the_name),
        cmocka_unit_test(godots_suffixes_stand_for_the_rest_of_the_name),
        cmocka_unit_test(the_fullest_name_that_the_file_has_is_the_one_meant),
        cmocka_unit_test(obj_groups_name_faces_too),
        cmocka_unit_test(without_the_option_all_is_loaded_and_the_marks_are_counted),
    };
    return cmocka_run_group_tests(tests, scratch_folder_enter, scratch_folder_leave);
}
