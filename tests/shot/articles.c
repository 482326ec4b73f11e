/* The situations that led to each preset, as the developers of three games describe them. The
 * shooter stands at the origin and looks along z, with the camera a metre to the side. */
#include "tests/support/variants.h"

static shot_answer shoot(test_scene *scene, rsv_preset preset)
{
    rsv_shot_rules rules = preset_rules(preset);
    return ask_shot(scene, &rules, shoulder_shot());
}

/* Under the crosshair; its trunk is met 0.25 short of z. */
static rsv_body_id add_enemy(test_scene *scene, float z)
{
    return scene_add_person(scene, xyz(1, 0.25f, z));
}

/* Stands in the muzzle's way but not in the camera's, from z to z + 0.2. */
static rsv_body_id add_corner(test_scene *scene, float z)
{
    return scene_add_box(scene, xyz(-5, 0, z), xyz(0.99f, 3, z + 0.2f), 0);
}

/* Three traces. */

TEST(an_enemy_under_the_crosshair_is_hit_in_every_preset)
{
    test_scene scene = scene_open();
    rsv_body_id enemy = add_enemy(&scene, 20);
    scene_commit(&scene, 0);
    for (rsv_preset preset = 0; preset <= RSV_PRESET_CORNER; preset++) {
        shot_answer answer = shoot(&scene, preset);
        assert_shot(answer, preset ? RSV_VERDICT_MUZZLE : RSV_VERDICT_CAMERA, RSV_BLOCKED_NONE,
                    enemy);
        assert_int_equal(answer.hits[0].part, PERSON_TRUNK);
        assert_vec3_near(answer.hits[0].point, xyz(1, 1.5f, 19.75f), 1e-4);
        assert_near(answer.hits[0].distance, hypot(1, 18.75), 1e-4);
    }
    scene_close(&scene);
}

TEST(a_shooter_wholly_behind_cover_hits_the_cover_in_every_preset)
{
    test_scene scene = scene_open();
    add_enemy(&scene, 21.25f);
    rsv_body_id cover = add_corner(&scene, 3);
    scene_commit(&scene, 0);
    for (rsv_preset preset = 0; preset <= RSV_PRESET_CORNER; preset++) {
        shot_answer answer = shoot(&scene, preset);
        assert_shot(answer, preset ? RSV_VERDICT_MUZZLE : RSV_VERDICT_WEAPON, RSV_BLOCKED_WEAPON,
                    cover);
        assert_vec3_near(answer.hits[0].point, xyz(0.1f, 1.5f, 3), 1e-5);
        assert_vec3_near(answer.result.crosshair, xyz(1, 1.5f, 21), 1e-4);
    }
    scene_close(&scene);
}

TEST(a_gun_at_the_hip_is_blocked_by_a_low_wall_that_one_at_the_shoulder_clears)
{
    test_scene scene = scene_open();
    rsv_body_id enemy = add_enemy(&scene, 20);
    rsv_body_id wall = scene_add_box(&scene, xyz(-5, 0, 2), xyz(5, 1.2f, 2.5f), 0);
    scene_commit(&scene, 0);
    rsv_shot shot = shoulder_shot();
    assert_shot(ask_shot(&scene, NULL, shot), RSV_VERDICT_CAMERA, RSV_BLOCKED_NONE, enemy);
    shot.hand.y = shot.muzzle.y = 0.9f;
    assert_shot(ask_shot(&scene, NULL, shot), RSV_VERDICT_WEAPON, RSV_BLOCKED_WEAPON, wall);
    scene_close(&scene);
}

TEST(a_shot_down_from_a_platform_hits_its_edge)
{
    test_scene scene = scene_open();
    rsv_body_id platform = scene_add_box(&scene, xyz(-5, -1, -5), xyz(5, 0, 3), 0);
    scene_add_ball(&scene, xyz(0, -4, 10), 0.5f);
    scene_commit(&scene, 0);
    rsv_shot shot = {
        .hand = {0, 0.8f, 0}, .muzzle = {0, 0.6f, 0.5f}, .camera = {0, 4, -2}, .aim = {0, -8, 12}};
    assert_shot(ask_shot(&scene, NULL, shot), RSV_VERDICT_WEAPON, RSV_BLOCKED_WEAPON, platform);
    scene_close(&scene);
}

TEST(a_partly_covered_enemy_is_hit_because_the_weapon_trace_ends_after_7_m)
{
    for (uint32_t is_beyond = 0; is_beyond < 2; is_beyond++) {
        test_scene scene = scene_open();
        rsv_body_id enemy = add_enemy(&scene, 100);
        rsv_body_id cover = add_corner(&scene, is_beyond ? 8.01f : 7.99f);
        scene_commit(&scene, 0);
        shot_answer answer = shoot(&scene, RSV_PRESET_THREE_TRACE);
        if (is_beyond)
            assert_shot(answer, RSV_VERDICT_CAMERA, RSV_BLOCKED_NONE, enemy);
        else
            assert_shot(answer, RSV_VERDICT_WEAPON, RSV_BLOCKED_WEAPON, cover);
        assert_vec3_near(answer.result.tracer_start, shoulder_shot().muzzle, 0);
        assert_vec3_near(answer.result.tracer_end, answer.hits[0].point, 1e-4);
        scene_close(&scene);
    }
}

/* Toward the nearest of the five the muzzle's line passes z = 3 at x = 0.5, toward the furthest at
 * x = 0.1. */
TEST(a_rail_gun_hits_all_five_or_none_by_one_trace_toward_the_furthest)
{
    for (uint32_t is_in_the_way = 0; is_in_the_way < 2; is_in_the_way++) {
        test_scene scene = scene_open();
        rsv_body_id enemies[5];
        for (uint32_t i = 0; i < 5; i++)
            enemies[i] = add_enemy(&scene, 5.25f + 4 * (float)i);
        float x = is_in_the_way ? 0.1f : 0.5f;
        rsv_body_id post = scene_add_box(&scene, xyz(x - 0.1f, 0, 3), xyz(x + 0.1f, 3, 3.1f), 0);
        scene_commit(&scene, 0);
        rsv_shot_rules rules = preset_rules(RSV_PRESET_THREE_TRACE);
        rules.pierce = 4;
        shot_answer answer = ask_shot(&scene, &rules, shoulder_shot());
        uint32_t count = is_in_the_way ? 1 : 5;
        assert_int_equal(answer.result.hit_count, count);
        for (uint32_t i = 0; i < count; i++)
            assert_body(answer.hits[i].body, is_in_the_way ? post : enemies[i]);
        scene_close(&scene);
    }
}

TEST(a_barrel_through_a_wall_is_blocked_at_the_hand_in_every_preset)
{
    test_scene scene = scene_open();
    add_enemy(&scene, 20);
    rsv_body_id wall = add_corner(&scene, 0.5f);
    scene_commit(&scene, 0);
    for (rsv_preset preset = 0; preset <= RSV_PRESET_CORNER; preset++) {
        shot_answer answer = shoot(&scene, preset);
        assert_shot(answer, RSV_VERDICT_HAND, RSV_BLOCKED_HAND, wall);
        assert_vec3_near(answer.hits[0].point, xyz(0, 1.5f, 0.5f), 1e-5);
    }
    scene_close(&scene);
}

TEST(a_barrel_through_a_force_field_is_blocked_at_the_hand)
{
    test_scene scene = scene_open();
    add_enemy(&scene, 20);
    rsv_body_id field = scene_add_backdrop(&scene, 0.75f, 0);
    scene_commit(&scene, 0);
    assert_shot(shoot(&scene, RSV_PRESET_THREE_TRACE), RSV_VERDICT_HAND, RSV_BLOCKED_HAND, field);
    scene_close(&scene);
}

TEST(a_shooter_in_cover_shoots_through_the_van_and_one_standing_there_does_not)
{
    test_scene scene = scene_open();
    rsv_body_id enemy = add_enemy(&scene, 20);
    rsv_body_id van = scene_add_box(&scene, xyz(-2, 0, 0.75f), xyz(2, 2, 3), 0);
    scene_commit(&scene, 0);
    rsv_shot shot = shoulder_shot();
    assert_shot(ask_shot(&scene, NULL, shot), RSV_VERDICT_HAND, RSV_BLOCKED_HAND, van);
    shot.cover = van;
    assert_shot(ask_shot(&scene, NULL, shot), RSV_VERDICT_CAMERA, RSV_BLOCKED_NONE, enemy);
    scene_close(&scene);
}

TEST(a_tracer_may_start_at_the_eye_or_curve_from_the_barrel_onto_the_true_line)
{
    test_scene scene = scene_open();
    scene_add_backdrop(&scene, 30, 0);
    scene_commit(&scene, 0);
    const rsv_shot shot = shoulder_shot();
    const rsv_vec3 starts[] = {shot.muzzle, shot.camera, shot.muzzle};
    const rsv_vec3 bends[] = {shot.muzzle, shot.camera, {1, 1.5f, 6}};
    rsv_shot_rules rules = preset_rules(RSV_PRESET_THREE_TRACE);
    for (rsv_tracer tracer = RSV_TRACER_MUZZLE; tracer <= RSV_TRACER_CURVED; tracer++) {
        rules.tracer = tracer;
        rsv_shot_result result = ask_shot(&scene, &rules, shot).result;
        assert_vec3_near(result.tracer_start, starts[tracer], 0);
        assert_vec3_near(result.tracer_bend, bends[tracer], 1e-5);
        assert_vec3_near(result.tracer_end, xyz(1, 1.5f, 30), 1e-4);
    }
    scene_close(&scene);
}

/* The crosshair rule. */

TEST(with_the_crosshair_on_an_enemy_any_wall_in_the_muzzles_way_is_hit)
{
    test_scene scene = scene_open();
    add_enemy(&scene, 40);
    rsv_body_id wall = add_corner(&scene, 20);
    scene_commit(&scene, 0);
    assert_shot(shoot(&scene, RSV_PRESET_CROSSHAIR), RSV_VERDICT_MUZZLE, RSV_BLOCKED_WEAPON, wall);
    scene_close(&scene);
}

TEST(with_the_crosshair_on_an_enemy_another_in_the_muzzles_way_is_hit)
{
    test_scene scene = scene_open();
    add_enemy(&scene, 40);
    rsv_body_id other = scene_add_person(&scene, xyz(0.1f, 0.25f, 5));
    scene_commit(&scene, 0);
    assert_shot(shoot(&scene, RSV_PRESET_CROSSHAIR), RSV_VERDICT_MUZZLE, RSV_BLOCKED_NONE, other);
    scene_close(&scene);
}

TEST(a_bystander_off_the_crosshair_is_spared_only_by_the_crosshair_preset)
{
    test_scene scene = scene_open();
    rsv_body_id wall = scene_add_backdrop(&scene, 40, 0);
    rsv_body_id bystander = scene_add_person(&scene, xyz(0.1f, 0.25f, 5));
    scene_commit(&scene, 0);
    shot_answer answer = shoot(&scene, RSV_PRESET_CROSSHAIR);
    assert_shot(answer, RSV_VERDICT_BYSTANDER, RSV_BLOCKED_NONE, wall);
    assert_vec3_near(answer.hits[0].point, xyz(1, 1.5f, 40), 1e-4);
    assert_vec3_near(answer.result.tracer_start, shoulder_shot().muzzle, 0);
    assert_shot(shoot(&scene, RSV_PRESET_THREE_TRACE), RSV_VERDICT_WEAPON, RSV_BLOCKED_WEAPON,
                bystander);
    assert_shot(shoot(&scene, RSV_PRESET_CORNER), RSV_VERDICT_MUZZLE, RSV_BLOCKED_NONE, bystander);
    scene_close(&scene);
}

TEST(a_bystander_is_spared_with_the_crosshair_on_the_sky)
{
    test_scene scene = scene_open();
    scene_add_person(&scene, xyz(0, 0.25f, 5));
    scene_commit(&scene, 0);
    assert_shot(shoot(&scene, RSV_PRESET_CROSSHAIR), RSV_VERDICT_BYSTANDER, RSV_BLOCKED_NONE,
                NO_BODY);
    scene_close(&scene);
}

TEST(with_the_crosshair_on_scenery_behind_a_wall_the_marker_is_on_the_wall)
{
    test_scene scene = scene_open();
    scene_add_backdrop(&scene, 21, 0);
    rsv_body_id wall = add_corner(&scene, 11);
    scene_commit(&scene, 0);
    shot_answer answer = shoot(&scene, RSV_PRESET_CROSSHAIR);
    assert_shot(answer, RSV_VERDICT_MUZZLE, RSV_BLOCKED_WEAPON, wall);
    assert_vec3_near(answer.hits[0].point, xyz(0.5f, 1.5f, 11), 1e-5);
    assert_vec3_near(answer.result.crosshair, xyz(1, 1.5f, 21), 1e-5);
    scene_close(&scene);
}

TEST(a_shot_at_the_sky_flies_from_the_muzzle_to_the_end_of_the_cameras_range)
{
    test_scene scene = scene_open();
    scene_commit(&scene, 0);
    shot_answer answer = shoot(&scene, RSV_PRESET_CROSSHAIR);
    assert_shot(answer, RSV_VERDICT_MUZZLE, RSV_BLOCKED_NONE, NO_BODY);
    assert_vec3_near(answer.result.crosshair, xyz(1, 1.5f, 498), 1e-4);
    assert_vec3_near(answer.result.direction, rsv_vec3_unit(xyz(1, 0, 497)), 1e-6);
    scene_close(&scene);
}

TEST(no_shot_goes_backward_at_someone_between_camera_and_muzzle)
{
    test_scene scene = scene_open();
    add_enemy(&scene, -0.5f);
    rsv_body_id wall = scene_add_backdrop(&scene, 30, 0);
    scene_commit(&scene, 0);
    for (rsv_preset preset = 0; preset <= RSV_PRESET_CORNER; preset++) {
        shot_answer answer = shoot(&scene, preset);
        assert_shot(answer, RSV_VERDICT_TARGET_BEHIND, RSV_BLOCKED_NONE, wall);
        assert_vec3_near(answer.hits[0].point, xyz(0, 1.5f, 30), 1e-4);
    }
    scene_close(&scene);
}

/* The corner rule. */

TEST(a_corner_is_ignored_unless_it_is_within_3_m_of_the_muzzle_or_1_m_of_the_target)
{
    const float places[] = {3.95f, 4.05f, 10, 18.75f, 19.05f};
    for (uint32_t i = 0; i < COUNT_OF(places); i++) {
        test_scene scene = scene_open();
        rsv_body_id enemy = add_enemy(&scene, 20.25f);
        rsv_body_id corner = add_corner(&scene, places[i]);
        scene_commit(&scene, 0);
        bool blocks = i == 0 || i == 4;
        assert_shot(shoot(&scene, RSV_PRESET_CORNER), RSV_VERDICT_MUZZLE,
                    blocks ? RSV_BLOCKED_WEAPON : RSV_BLOCKED_NONE, blocks ? corner : enemy);
        scene_close(&scene);
    }
}

TEST(a_character_in_mid_flight_is_never_ignored)
{
    test_scene scene = scene_open();
    add_enemy(&scene, 21.25f);
    add_corner(&scene, 7);
    rsv_body_id other = scene_add_person(&scene, xyz(0.5f, 0.25f, 11));
    scene_commit(&scene, 0);
    assert_shot(shoot(&scene, RSV_PRESET_CORNER), RSV_VERDICT_MUZZLE, RSV_BLOCKED_NONE, other);
    scene_close(&scene);
}

/* A target a metre to the side is 18 degrees off at 3.078 m ahead of the muzzle. */
TEST(a_target_too_far_off_the_aim_gives_way_to_the_far_end_and_nothing_is_ignored)
{
    for (uint32_t is_steep = 0; is_steep < 2; is_steep++) {
        test_scene scene = scene_open();
        rsv_body_id enemy = add_enemy(&scene, is_steep ? 4.3f : 4.35f);
        rsv_body_id corner = add_corner(&scene, 50.7f);
        scene_commit(&scene, 0);
        shot_answer answer = shoot(&scene, RSV_PRESET_CORNER);
        assert_shot(answer, is_steep ? RSV_VERDICT_TOO_STEEP : RSV_VERDICT_MUZZLE, RSV_BLOCKED_NONE,
                    is_steep ? corner : enemy);
        assert_near(answer.hits[0].point.x, is_steep ? 0.1 : 1, 1e-5);
        scene_close(&scene);
    }
}

TEST(a_material_is_pierced_at_its_multiplier_and_zero_stops_the_shot)
{
    const rsv_material_rule materials[] = {{0, 0}, {0.5f, 0}};
    test_scene scene = scene_open();
    scene_add_box(&scene, xyz(-5, 0, 10), xyz(5, 3, 10.5f), 1);
    rsv_body_id concrete = scene_add_backdrop(&scene, 15, 0);
    scene_add_backdrop(&scene, 20, 1);
    scene_commit(&scene, 0);
    for (rsv_preset preset = 0; preset <= RSV_PRESET_CORNER; preset++) {
        rsv_shot_rules rules = preset_rules(preset);
        rules.materials = materials;
        rules.material_count = COUNT_OF(materials);
        shot_answer answer = ask_shot(&scene, &rules, shoulder_shot());
        assert_int_equal(answer.result.hit_count, 2);
        assert_int_equal(answer.result.blocked, RSV_BLOCKED_NONE);
        assert_body(answer.hits[1].body, concrete);
        assert_near(answer.hits[0].share, 1, 0);
        assert_near(answer.hits[1].share, 0.5, 0);
    }
    scene_close(&scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_enemy_under_the_crosshair_is_hit_in_every_preset),
        cmocka_unit_test(a_shooter_wholly_behind_cover_hits_the_cover_in_every_preset),
        cmocka_unit_test(a_gun_at_the_hip_is_blocked_by_a_low_wall_that_one_at_the_shoulder_clears),
        cmocka_unit_test(a_shot_down_from_a_platform_hits_its_edge),
        cmocka_unit_test(a_partly_covered_enemy_is_hit_because_the_weapon_trace_ends_after_7_m),
        cmocka_unit_test(a_rail_gun_hits_all_five_or_none_by_one_trace_toward_the_furthest),
        cmocka_unit_test(a_barrel_through_a_wall_is_blocked_at_the_hand_in_every_preset),
        cmocka_unit_test(a_barrel_through_a_force_field_is_blocked_at_the_hand),
        cmocka_unit_test(a_shooter_in_cover_shoots_through_the_van_and_one_standing_there_does_not),
        cmocka_unit_test(a_tracer_may_start_at_the_eye_or_curve_from_the_barrel_onto_the_true_line),
        cmocka_unit_test(with_the_crosshair_on_an_enemy_any_wall_in_the_muzzles_way_is_hit),
        cmocka_unit_test(with_the_crosshair_on_an_enemy_another_in_the_muzzles_way_is_hit),
        cmocka_unit_test(a_bystander_off_the_crosshair_is_spared_only_by_the_crosshair_preset),
        cmocka_unit_test(a_bystander_is_spared_with_the_crosshair_on_the_sky),
        cmocka_unit_test(with_the_crosshair_on_scenery_behind_a_wall_the_marker_is_on_the_wall),
        cmocka_unit_test(a_shot_at_the_sky_flies_from_the_muzzle_to_the_end_of_the_cameras_range),
        cmocka_unit_test(no_shot_goes_backward_at_someone_between_camera_and_muzzle),
        cmocka_unit_test(
            a_corner_is_ignored_unless_it_is_within_3_m_of_the_muzzle_or_1_m_of_the_target),
        cmocka_unit_test(a_character_in_mid_flight_is_never_ignored),
        cmocka_unit_test(
            a_target_too_far_off_the_aim_gives_way_to_the_far_end_and_nothing_is_ignored),
        cmocka_unit_test(a_material_is_pierced_at_its_multiplier_and_zero_stops_the_shot),
    };
    return run_on_every_variant(tests);
}
