/* The limits on what a client may claim. */
#include "tests/support/variants.h"

/* Ticks 0 to 10. The shooter's middle comes 1 m a tick along x to (0, 1.5, 0); the enemy stays. */
typedef struct duel {
    test_scene scene;
    rsv_body_id enemy;
    rsv_shot shot;
    rsv_shot_rules rules;
} duel;

static duel open_duel(void)
{
    duel fight = {scene_open(), NO_BODY, shoulder_shot(), preset_rules(RSV_PRESET_THREE_TRACE)};
    fight.shot.shooter = scene_add_ball(&fight.scene, xyz(0, 0, 0), 0.25f);
    fight.shot.view_time.tick = 6;
    fight.enemy = scene_add_ball(&fight.scene, xyz(1, 1.5f, 20), 0.5f);
    for (uint32_t tick = 0; tick <= 10; tick++) {
        scene_move(&fight.scene, fight.shot.shooter, xyz((float)tick - 10, 1.5f, 0));
        scene_commit(&fight.scene, tick);
    }
    return fight;
}

static shot_answer fire(const duel *fight)
{
    shot_answer answer = ask_shot(&fight->scene, &fight->rules, fight->shot);
    assert_ok(answer.result.status);
    return answer;
}

static uint32_t breaches_of(const duel *fight)
{
    return fire(fight).result.breaches;
}

static void wall_off_the_camera(duel *fight, uint32_t tick)
{
    scene_add_box(&fight->scene, xyz(0.5f, 0, -5), xyz(0.6f, 3, 0), 0);
    scene_commit(&fight->scene, tick);
    fight->shot.view_time.tick = tick;
}

TEST(a_rewind_beyond_the_limit_is_moved_up_to_it_and_flagged)
{
    duel fight = open_duel();
    fight.rules.max_rewind = 4;
    assert_int_equal(breaches_of(&fight), 0);
    fight.rules.max_rewind = 2.5f;
    shot_answer answer = fire(&fight);
    assert_shot(answer, RSV_VERDICT_CAMERA, RSV_BLOCKED_NONE, fight.enemy);
    assert_int_equal(answer.result.breaches, RSV_BREACH_REWIND);
    assert_int_equal(answer.result.time.tick, 7);
    assert_near(answer.result.time.fraction, 0.5, 1e-6);
    fight.rules.max_rewind = 0;
    assert_int_equal(fire(&fight).result.time.tick, 10);
    scene_close(&fight.scene);
}

TEST(a_time_before_the_history_is_clamped_and_breaks_only_a_limit_that_it_passes)
{
    duel fight = open_duel();
    fight.shot.view_time.tick = UINT32_MAX - 9;
    rsv_shot_result result = fire(&fight).result;
    assert_int_equal(result.flags, RSV_RESULT_CLAMPED);
    assert_int_equal(result.breaches | result.time.tick, 0);
    fight.rules.max_rewind = 15;
    assert_int_equal(breaches_of(&fight), RSV_BREACH_REWIND);
    scene_close(&fight.scene);
}

TEST(the_limit_on_rewind_holds_for_the_shooters_time_too)
{
    duel fight = open_duel();
    fight.rules.max_rewind = 5;
    fight.shot.flags = RSV_SHOT_OWN_TIME;
    fight.shot.shooter_time.tick = 2;
    assert_int_equal(breaches_of(&fight), RSV_BREACH_REWIND);
    scene_close(&fight.scene);
}

TEST(hand_muzzle_and_camera_each_have_a_limit_and_a_flag)
{
    duel fight = open_duel();
    float *limits[] = {&fight.rules.max_hand_distance, &fight.rules.max_muzzle_distance,
                       &fight.rules.max_camera_distance};
    const float distances[] = {0.25f, 1, sqrtf(5)};
    const uint32_t flags[] = {RSV_BREACH_HAND, RSV_BREACH_MUZZLE, RSV_BREACH_CAMERA};
    for (uint32_t i = 0; i < 3; i++) {
        *limits[i] = distances[i] - 0.01f;
        assert_int_equal(breaches_of(&fight), flags[i]);
        *limits[i] = distances[i] + 0.01f;
        assert_int_equal(breaches_of(&fight), 0);
    }
    fight.shot.flags = RSV_SHOT_OWN_TIME;
    fight.shot.shooter_time = (rsv_time){9, 0.5f};
    assert_int_equal(breaches_of(&fight), RSV_BREACH_HAND | RSV_BREACH_MUZZLE | RSV_BREACH_CAMERA);
    scene_close(&fight.scene);
}

TEST(scenery_between_body_and_camera_is_a_breach_and_a_character_is_not)
{
    duel fight = open_duel();
    fight.rules.switches |= RSV_RULE_CHECK_CAMERA;
    scene_add_ball(&fight.scene, xyz(0.5f, 1.5f, -1), 0.2f);
    scene_commit(&fight.scene, 11);
    fight.shot.view_time.tick = 11;
    assert_int_equal(breaches_of(&fight), 0);
    wall_off_the_camera(&fight, 12);
    assert_int_equal(breaches_of(&fight), RSV_BREACH_CAMERA_HIDDEN);
    fight.rules.switches &= ~(uint32_t)RSV_RULE_CHECK_CAMERA;
    assert_int_equal(breaches_of(&fight), 0);
    scene_close(&fight.scene);
}

TEST(a_check_against_a_shooter_that_was_not_there_is_a_breach)
{
    duel fight = open_duel();
    assert_ok(rsv_body_remove(fight.scene.world, fight.shot.shooter, NULL));
    scene_commit(&fight.scene, 11);
    assert_int_equal(breaches_of(&fight), 0);
    fight.rules.max_hand_distance = 2;
    assert_int_equal(breaches_of(&fight), RSV_BREACH_NO_SHOOTER);
    fight.shot.flags = RSV_SHOT_OWN_TIME;
    fight.shot.shooter_time.tick = 10;
    assert_int_equal(breaches_of(&fight), 0);
    fight.shot.shooter = NO_BODY;
    assert_int_equal(breaches_of(&fight), RSV_BREACH_NO_SHOOTER);
    scene_close(&fight.scene);
}

TEST(a_breach_voids_the_shot_only_if_the_rules_say_so)
{
    duel fight = open_duel();
    fight.rules.switches |= RSV_RULE_VOID_BREACHES | RSV_RULE_CHECK_CAMERA;
    assert_shot(fire(&fight), RSV_VERDICT_CAMERA, RSV_BLOCKED_NONE, fight.enemy);
    fight.rules.max_muzzle_distance = 0.5f;
    assert_shot(fire(&fight), RSV_VERDICT_NONE, RSV_BLOCKED_NONE, NO_BODY);
    assert_int_equal(breaches_of(&fight), RSV_BREACH_MUZZLE);
    fight.rules.max_muzzle_distance = INFINITY;
    wall_off_the_camera(&fight, 11);
    assert_shot(fire(&fight), RSV_VERDICT_NONE, RSV_BLOCKED_NONE, NO_BODY);
    scene_close(&fight.scene);
}

TEST(a_shot_that_is_flagged_now_is_not_rewound_whatever_its_view_time)
{
    duel fight = open_duel();
    scene_move(&fight.scene, fight.enemy, xyz(9, 1.5f, 20));
    const rsv_body_id newcomer = scene_add_ball(&fight.scene, xyz(1, 1.5f, 30), 0.5f);
    scene_commit(&fight.scene, 11);
    fight.shot.view_time = (rsv_time){0};
    assert_shot(fire(&fight), RSV_VERDICT_CAMERA, RSV_BLOCKED_NONE, fight.enemy);

    fight.shot.flags = RSV_SHOT_NOW;
    fight.rules.max_rewind = 0;
    const rsv_time unread[] = {{0, 0}, {6, 0.5f}, {999, 0}, {6, NAN}, {6, -2}};
    for (uint32_t i = 0; i < COUNT_OF(unread); i++) {
        fight.shot.view_time = unread[i];
        const shot_answer answer = fire(&fight);
        assert_shot(answer, RSV_VERDICT_CAMERA, RSV_BLOCKED_NONE, newcomer);
        assert_int_equal(answer.result.time.tick, 11);
        assert_near(answer.result.time.fraction, 0, 0);
        assert_int_equal(answer.result.flags, 0);
        assert_int_equal(answer.result.breaches, 0);
    }
    scene_close(&fight.scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_rewind_beyond_the_limit_is_moved_up_to_it_and_flagged),
        cmocka_unit_test(
            a_time_before_the_history_is_clamped_and_breaks_only_a_limit_that_it_passes),
        cmocka_unit_test(the_limit_on_rewind_holds_for_the_shooters_time_too),
        cmocka_unit_test(hand_muzzle_and_camera_each_have_a_limit_and_a_flag),
        cmocka_unit_test(scenery_between_body_and_camera_is_a_breach_and_a_character_is_not),
        cmocka_unit_test(a_check_against_a_shooter_that_was_not_there_is_a_breach),
        cmocka_unit_test(a_breach_voids_the_shot_only_if_the_rules_say_so),
        cmocka_unit_test(a_shot_that_is_flagged_now_is_not_rewound_whatever_its_view_time),
    };
    return run_on_every_variant(tests);
}
