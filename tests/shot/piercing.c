/* Shots through characters and walls, and the share of damage that is left. */
#include "tests/support/triangles.h"
#include "tests/support/variants.h"

enum { CONCRETE, WOOD, PLASTER, GLASS, UNLISTED };

static rsv_shot_rules piercing_rules(rsv_preset preset, uint32_t pierce)
{
    static const rsv_material_rule materials[] = {
        [WOOD] = {0.5f, 0}, [PLASTER] = {0.8f, 0.5f}, [GLASS] = {1, 0}};
    rsv_shot_rules rules = preset_rules(preset);
    rules.pierce = pierce;
    rules.materials = materials;
    rules.material_count = COUNT_OF(materials);
    return rules;
}

/* In first person, so that all presets have one line: along z from the origin. */
static const rsv_shot straight_shot = {
    .hand = {0, 0, -0.5f}, .camera = {0, 0, -1}, .aim = {0, 0, 1}};

/* Each hit is a distance and a share. Commits and closes the scene. */
static void assert_path(test_scene *scene, uint32_t pierce, const float (*hits)[2], uint32_t count)
{
    scene_commit(scene, 0);
    for (rsv_preset preset = 0; preset <= RSV_PRESET_CORNER; preset++) {
        rsv_shot_rules rules = piercing_rules(preset, pierce);
        rules.character_multiplier = 0.75f;
        shot_answer answer = ask_shot(scene, &rules, straight_shot);
        assert_int_equal(answer.result.hit_count, count);
        assert_int_equal(answer.result.blocked | answer.result.flags, 0);
        for (uint32_t i = 0; i < count; i++) {
            assert_near(answer.hits[i].distance, hits[i][0], 1e-4);
            assert_near(answer.hits[i].share, hits[i][1], 1e-5);
        }
    }
    scene_close(scene);
}

static void add_wall(test_scene *scene, float from, float to, uint16_t material)
{
    scene_add_box(scene, xyz(-5, -5, from), xyz(5, 5, to), material);
}

/* With a character behind the triangles, met at 20. Frees the list. */
static void assert_path_through(triangle_list *list, const float (*hits)[2], uint32_t count)
{
    test_scene scene = scene_open();
    scene_add_triangles(&scene, list);
    scene_add_ball(&scene, xyz(0, 0, 21), 1);
    triangles_free(list);
    assert_path(&scene, 0, hits, count);
}

TEST(pierce_counts_the_characters_that_a_shot_passes_through)
{
    const float hits[][2] = {{4, 1}, {9, 0.75f}, {14, 0.5625f}, {19, 0.421875f}};
    const uint32_t pierces[] = {0, 1, 2, 3, UINT32_MAX};
    for (uint32_t i = 0; i < COUNT_OF(pierces); i++) {
        test_scene scene = scene_open();
        for (uint32_t j = 4; j > 0; j--)
            scene_add_ball(&scene, xyz(0, 0, 5 * (float)j), 1);
        assert_path(&scene, pierces[i], hits, i < 4 ? i + 1 : 4);
    }
}

TEST(a_wall_costs_once_and_uses_up_no_pierce)
{
    test_scene scene = scene_open();
    add_wall(&scene, 2, 3, WOOD);
    scene_add_ball(&scene, xyz(0, 0, 6), 1);
    add_wall(&scene, 10, 14, WOOD);
    scene_add_ball(&scene, xyz(0, 0, 21), 1);
    add_wall(&scene, 30, 31, WOOD);
    const float hits[][2] = {{2, 1}, {5, 0.5f}, {10, 0.375f}, {20, 0.1875f}};
    assert_path(&scene, 1, hits, COUNT_OF(hits));
}

TEST(a_sheet_costs_once_from_either_side_and_has_no_thickness)
{
    test_scene scene = scene_open();
    scene_add_backdrop(&scene, 2, PLASTER);
    scene_add_sheet(&scene, xyz(0, 0, 9), xyz(5, 0, 0), xyz(0, 5, 0), PLASTER);
    scene_add_backdrop(&scene, 20, UNLISTED);
    scene_add_backdrop(&scene, 30, WOOD);
    const float hits[][2] = {{2, 1}, {9, 0.8f}, {20, 0.64f}};
    assert_path(&scene, 0, hits, COUNT_OF(hits));
}

TEST(a_walls_cost_grows_with_its_thickness_until_it_stops_the_shot)
{
    test_scene scene = scene_open();
    add_wall(&scene, 2, 2.5f, PLASTER);
    add_wall(&scene, 5, 6, PLASTER);
    add_wall(&scene, 10, 12.01f, PLASTER);
    scene_add_ball(&scene, xyz(0, 0, 20), 1);
    const float hits[][2] = {{2, 1}, {5, 0.6f}, {10, 0.24f}};
    assert_path(&scene, 0, hits, COUNT_OF(hits));
}

TEST(walls_of_one_mesh_each_cost_once)
{
    triangle_list list = {.material = WOOD};
    triangles_add_box(&list, xyz(-5, -5, 2), xyz(5, 5, 3));
    triangles_add_box(&list, xyz(-5, -5, 6), xyz(5, 5, 9));
    triangles_add_box(&list, xyz(-4, -4, 7), xyz(4, 4, 8));
    const float hits[][2] = {{2, 1}, {6, 0.5f}, {7, 0.25f}, {20, 0.125f}};
    assert_path_through(&list, hits, COUNT_OF(hits));
}

TEST(concrete_at_the_back_of_a_wall_stops_a_shot_that_gets_that_far)
{
    for (uint32_t is_thin = 0; is_thin < 2; is_thin++) {
        triangle_list list = {.material = PLASTER};
        triangles_add_box(&list, xyz(-5, -5, 2), xyz(5, 5, is_thin ? 3 : 9));
        list.materials[10] = list.materials[11] = CONCRETE;
        const float hits[][2] = {{2, 1}, {3, 0.4f}};
        assert_path_through(&list, hits, 1 + is_thin);
    }
}

TEST(a_shot_whose_target_is_behind_pierces_as_usual)
{
    test_scene scene = scene_open();
    scene_add_ball(&scene, xyz(0, 0, -0.8f), 0.1f);
    add_wall(&scene, 2, 3, WOOD);
    scene_add_ball(&scene, xyz(0, 0, 6), 1);
    const float hits[][2] = {{2, 1}, {5, 0.5f}};
    assert_path(&scene, 0, hits, COUNT_OF(hits));
}

TEST(what_the_camera_pierced_does_not_block_the_weapon)
{
    test_scene scene = scene_open();
    add_wall(&scene, 2, 2.5f, WOOD);
    scene_add_ball(&scene, xyz(0.7f, 1.5f, 4), 0.75f);
    rsv_body_id last = scene_add_ball(&scene, xyz(1, 1.5f, 20), 0.5f);
    scene_commit(&scene, 0);
    rsv_shot_rules rules = piercing_rules(RSV_PRESET_THREE_TRACE, 1);
    shot_answer answer = ask_shot(&scene, &rules, shoulder_shot());
    assert_int_equal(answer.result.verdict, RSV_VERDICT_CAMERA);
    assert_int_equal(answer.result.hit_count, 3);
    assert_body(answer.hits[2].body, last);
    scene_close(&scene);
}

TEST(a_window_in_the_level_does_not_let_the_weapon_through_its_concrete)
{
    triangle_list list = {.material = GLASS};
    triangles_add_box(&list, xyz(0.6f, 0, 3), xyz(5, 3, 3.1f));
    list.material = CONCRETE;
    triangles_add_box(&list, xyz(-5, 0, 3), xyz(0.5f, 3, 3.1f));
    test_scene scene = scene_open();
    rsv_body_id level = scene_add_triangles(&scene, &list);
    scene_add_ball(&scene, xyz(1, 1.5f, 20), 0.5f);
    scene_commit(&scene, 0);
    rsv_shot_rules rules = piercing_rules(RSV_PRESET_THREE_TRACE, 0);
    shot_answer answer = ask_shot(&scene, &rules, shoulder_shot());
    assert_shot(answer, RSV_VERDICT_WEAPON, RSV_BLOCKED_WEAPON, level);
    assert_int_equal(answer.hits[0].material, CONCRETE);
    scene_close(&scene);
    triangles_free(&list);
}

TEST(nothing_that_the_hand_meets_is_pierced)
{
    for (uint32_t is_wall = 0; is_wall < 2; is_wall++) {
        test_scene scene = scene_open();
        rsv_body_id met = is_wall ? scene_add_backdrop(&scene, 0.5f, GLASS)
                                  : scene_add_ball(&scene, xyz(0, 1.5f, 0.75f), 0.25f);
        scene_add_ball(&scene, xyz(1, 1.5f, 20), 2);
        scene_commit(&scene, 0);
        rsv_shot_rules rules = piercing_rules(RSV_PRESET_THREE_TRACE, 5);
        assert_shot(ask_shot(&scene, &rules, shoulder_shot()), RSV_VERDICT_HAND,
                    is_wall ? RSV_BLOCKED_HAND : RSV_BLOCKED_NONE, met);
        scene_close(&scene);
    }
}

TEST(a_shot_ends_flagged_at_the_last_surface_that_it_may_cross)
{
    enum { PANES = RSV_MAX_SHOT_SURFACES + 20 };
    triangle_list list = {.material = GLASS};
    for (uint32_t i = 1; i <= PANES; i++)
        triangles_add(&list, xyz(-1, -1, (float)i), xyz(0, 1, (float)i), xyz(1, -1, (float)i));
    test_scene scene = scene_open();
    scene_add_triangles(&scene, &list);
    scene_commit(&scene, 0);
    static rsv_hit hits[PANES];
    rsv_shot_result result;
    rsv_shot_rules rules = piercing_rules(RSV_PRESET_THREE_TRACE, 0);
    rsv_shot_batch batch = {RSV_SHOT_BATCH_SIZES, .count = 1,   .shots = &straight_shot,
                            .results = &result,   .hits = hits, .max_hits = PANES,
                            .rules = &rules};
    assert_ok(rsv_shoot(scene.world, scene.scratch, &batch, NULL));
    assert_int_equal(result.flags, RSV_RESULT_TRUNCATED);
    assert_int_equal(result.hit_count, RSV_MAX_SHOT_SURFACES);
    assert_near(hits[RSV_MAX_SHOT_SURFACES - 1].distance, RSV_MAX_SHOT_SURFACES, 1e-4);
    scene_close(&scene);
    triangles_free(&list);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pierce_counts_the_characters_that_a_shot_passes_through),
        cmocka_unit_test(a_wall_costs_once_and_uses_up_no_pierce),
        cmocka_unit_test(a_sheet_costs_once_from_either_side_and_has_no_thickness),
        cmocka_unit_test(a_walls_cost_grows_with_its_thickness_until_it_stops_the_shot),
        cmocka_unit_test(walls_of_one_mesh_each_cost_once),
        cmocka_unit_test(concrete_at_the_back_of_a_wall_stops_a_shot_that_gets_that_far),
        cmocka_unit_test(a_shot_whose_target_is_behind_pierces_as_usual),
        cmocka_unit_test(what_the_camera_pierced_does_not_block_the_weapon),
        cmocka_unit_test(a_window_in_the_level_does_not_let_the_weapon_through_its_concrete),
        cmocka_unit_test(nothing_that_the_hand_meets_is_pierced),
        cmocka_unit_test(a_shot_ends_flagged_at_the_last_surface_that_it_may_cross),
    };
    return run_on_every_variant(tests);
}
