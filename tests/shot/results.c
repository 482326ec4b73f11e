/* What a batch of shots gives back: traces, launches, tracers, and invalid records. */
#include "tests/support/variants.h"

static void assert_trace(const rsv_shot_trace *trace, rsv_vec3 origin, rsv_vec3 direction,
                         double distance, rsv_body_id body)
{
    assert_int_equal(trace->ran, 1);
    assert_vec3_near(trace->origin, origin, 0);
    assert_vec3_near(trace->direction, direction, 1e-6);
    assert_near(trace->distance, distance, 1e-4);
    assert_body(trace->body, body);
}

TEST(the_three_traces_are_reported)
{
    test_scene scene = scene_open();
    rsv_body_id wall = scene_add_backdrop(&scene, 21, 0);
    scene_commit(&scene, 0);
    const rsv_shot shot = shoulder_shot();
    shot_answer answer = ask_shot(&scene, NULL, shot);
    rsv_vec3 toward_target = rsv_vec3_unit(xyz(1, 0, 20));
    assert_trace(&answer.traces[RSV_TRACE_HAND], shot.hand, shot.aim, 0.75, NO_BODY);
    assert_trace(&answer.traces[RSV_TRACE_CAMERA], shot.camera, shot.aim, 23, wall);
    assert_trace(&answer.traces[RSV_TRACE_WEAPON], shot.muzzle, toward_target, 7, NO_BODY);
    assert_near(answer.traces[RSV_TRACE_CAMERA].reach, 500, 0);
    assert_vec3_near(answer.result.origin, shot.muzzle, 0);
    assert_vec3_near(answer.result.direction, toward_target, 1e-6);
    scene_close(&scene);
}

TEST(a_projectile_never_starts_beyond_a_wall)
{
    test_scene scene = scene_open();
    scene_add_box(&scene, xyz(-5, 0, 0.5f), xyz(0.5f, 3, 0.6f), 0);
    scene_add_backdrop(&scene, 21, 0);
    scene_commit(&scene, 0);
    const rsv_shot shot = shoulder_shot();
    shot_answer answer = ask_shot(&scene, NULL, shot);
    assert_vec3_near(answer.result.origin, shot.hand, 0);
    assert_vec3_near(answer.result.direction, shot.aim, 1e-6);
    assert_vec3_near(answer.result.crosshair, xyz(1, 1.5f, 21), 1e-4);
    assert_near(answer.hits[0].distance, 0.5, 1e-5);
    assert_memory_equal(&answer.traces[RSV_TRACE_WEAPON], &(rsv_shot_trace){0},
                        sizeof(rsv_shot_trace));
    scene_close(&scene);
}

TEST(hand_muzzle_and_camera_may_be_one_point)
{
    test_scene scene = scene_open();
    rsv_body_id enemy = scene_add_ball(&scene, xyz(0, 0, 5), 1);
    scene_commit(&scene, 0);
    for (rsv_preset preset = 0; preset <= RSV_PRESET_CORNER; preset++) {
        rsv_shot_rules rules = preset_rules(preset);
        rsv_shot shot = {.aim = {0, 0, 1e-20f}};
        shot_answer answer = ask_shot(&scene, &rules, shot);
        assert_shot(answer, preset ? RSV_VERDICT_MUZZLE : RSV_VERDICT_CAMERA, RSV_BLOCKED_NONE,
                    enemy);
        assert_near(answer.hits[0].distance, 4, 1e-5);
        assert_vec3_near(answer.traces[RSV_TRACE_HAND].direction, xyz(0, 0, 1), 0);
        shot.hand = shot.muzzle = shot.camera = xyz(0, 0, 5);
        assert_shot(ask_shot(&scene, &rules, shot), RSV_VERDICT_HAND, RSV_BLOCKED_NONE, enemy);
    }
    scene_close(&scene);
}

TEST(a_curved_tracer_bends_no_further_than_it_ends)
{
    test_scene scene = scene_open();
    scene_add_backdrop(&scene, 3, 0);
    scene_commit(&scene, 0);
    rsv_shot_rules rules = preset_rules(RSV_PRESET_THREE_TRACE);
    rules.tracer = RSV_TRACER_CURVED;
    rsv_shot_result result = ask_shot(&scene, &rules, shoulder_shot()).result;
    assert_vec3_near(result.tracer_end, xyz(1, 1.5f, 3), 1e-5);
    assert_vec3_near(result.tracer_bend, result.tracer_end, 1e-5);
    scene_close(&scene);
}

TEST(a_tracer_goes_on_past_what_the_shot_pierced)
{
    test_scene scene = scene_open();
    scene_add_ball(&scene, xyz(1, 1.5f, 20), 0.5f);
    scene_commit(&scene, 0);
    rsv_shot_rules rules = preset_rules(RSV_PRESET_THREE_TRACE);
    rules.pierce = 1;
    rsv_shot_result result = ask_shot(&scene, &rules, shoulder_shot()).result;
    assert_vec3_near(result.crosshair, xyz(1, 1.5f, 19.5f), 1e-4);
    assert_vec3_near(result.tracer_end, xyz(1, 1.5f, 498), 1e-3);
    scene_close(&scene);
}

TEST(one_batch_mixes_weapons_and_a_full_list_keeps_the_nearest)
{
    test_scene scene = scene_open();
    rsv_body_id first = scene_add_ball(&scene, xyz(1, 1.5f, 20), 0.5f);
    rsv_body_id second = scene_add_ball(&scene, xyz(1, 1.5f, 30), 0.5f);
    scene_add_ball(&scene, xyz(1, 1.5f, 40), 0.5f);
    scene_commit(&scene, 0);
    rsv_shot_rules rules[3];
    rsv_shot shots[3];
    for (uint32_t i = 0; i < 3; i++) {
        rules[i] = preset_rules(RSV_PRESET_THREE_TRACE);
        rules[i].pierce = i;
        shots[i] = shoulder_shot();
        shots[i].rules = 2 - i;
    }
    rsv_shot_result results[3];
    rsv_hit hits[3 * 2];
    rsv_shot_batch batch = {RSV_SHOT_BATCH_SIZES, .count = 3,    .shots = shots, .results = results,
                            .hits = hits,         .max_hits = 2, .rules = rules, .rule_count = 3};
    assert_ok(rsv_shoot(scene.world, scene.scratch, &batch, NULL));
    for (size_t i = 0; i < 3; i++) {
        assert_int_equal(results[i].hit_count, i < 2 ? 2 : 1);
        assert_int_equal(results[i].flags, i == 0 ? RSV_RESULT_TRUNCATED : 0);
        assert_body(hits[2 * i].body, first);
    }
    assert_body(hits[1].body, second);
    scene_close(&scene);
}

static void assert_invalid(const test_scene *scene, rsv_shot bad, rsv_status status)
{
    const rsv_shot shots[] = {shoulder_shot(), bad, shoulder_shot()};
    rsv_shot_result results[3];
    rsv_hit hits[3];
    rsv_shot_batch batch = {RSV_SHOT_BATCH_SIZES, .count = 3, .shots = shots, .results = results,
                            .hits = hits};
    assert_ok(rsv_shoot(scene->world, scene->scratch, &batch, NULL));
    for (uint32_t i = 0; i < 3; i++) {
        assert_status(results[i].status, i == 1 ? status : RSV_OK);
        assert_int_equal(results[i].verdict, i == 1 ? RSV_VERDICT_NONE : RSV_VERDICT_CAMERA);
        assert_int_equal(results[i].hit_count, i != 1);
    }
}

TEST(a_bad_shot_is_invalid_and_harms_no_neighbour)
{
    test_scene scene = scene_open();
    scene_add_backdrop(&scene, 21, 0);
    scene_commit(&scene, 0);
    rsv_shot shot;
    float *numbers[] = {&shot.hand.x,
                        &shot.muzzle.y,
                        &shot.camera.z,
                        &shot.aim.x,
                        &shot.spread,
                        &shot.view_time.fraction,
                        &shot.shooter_time.fraction};
    for (uint32_t i = 0; i < 2 * COUNT_OF(numbers); i++) {
        shot = shoulder_shot();
        shot.flags = RSV_SHOT_OWN_TIME;
        *numbers[i / 2] = i % 2 ? NAN : -INFINITY;
        assert_invalid(&scene, shot, RSV_BAD_NUMBER);
    }
    uint32_t *integers[] = {&shot.shooter.generation, &shot.carrier.generation,
                            &shot.cover.generation, &shot.rules, &shot.flags};
    for (uint32_t i = 0; i < COUNT_OF(integers); i++) {
        shot = shoulder_shot();
        *integers[i] = 98;
        assert_invalid(&scene, shot, i < 3 ? RSV_STALE_ID : RSV_BAD_ARGUMENT);
    }
    assert_invalid(&scene, (rsv_shot){0}, RSV_NO_DIRECTION);
    scene_close(&scene);
}

TEST(each_verdict_has_the_name_that_captures_give_it)
{
    assert_string_equal(rsv_verdict_name(RSV_VERDICT_NONE), "none");
    assert_string_equal(rsv_verdict_name(RSV_VERDICT_HAND), "hand");
    assert_string_equal(rsv_verdict_name(RSV_VERDICT_CAMERA), "camera");
    assert_string_equal(rsv_verdict_name(RSV_VERDICT_WEAPON), "weapon");
    assert_string_equal(rsv_verdict_name(RSV_VERDICT_MUZZLE), "muzzle");
    assert_string_equal(rsv_verdict_name(RSV_VERDICT_BYSTANDER), "bystander");
    assert_string_equal(rsv_verdict_name(RSV_VERDICT_TARGET_BEHIND), "target-behind");
    assert_string_equal(rsv_verdict_name(RSV_VERDICT_TOO_STEEP), "too-steep");
    assert_null(rsv_verdict_name(RSV_VERDICT_TOO_STEEP + 1));
    assert_null(rsv_verdict_name(UINT32_MAX));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_three_traces_are_reported),
        cmocka_unit_test(a_projectile_never_starts_beyond_a_wall),
        cmocka_unit_test(hand_muzzle_and_camera_may_be_one_point),
        cmocka_unit_test(a_curved_tracer_bends_no_further_than_it_ends),
        cmocka_unit_test(a_tracer_goes_on_past_what_the_shot_pierced),
        cmocka_unit_test(one_batch_mixes_weapons_and_a_full_list_keeps_the_nearest),
        cmocka_unit_test(a_bad_shot_is_invalid_and_harms_no_neighbour),
        cmocka_unit_test(each_verdict_has_the_name_that_captures_give_it),
    };
    return run_on_every_variant(tests);
}
