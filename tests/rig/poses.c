/* Key poses, the game's own animation, the hand's poses, and other axes and units. */
#include "tests/rig/character.h"
#include "tests/rig/robot.h"
#include "tests/support/random.h"
#include "tests/support/scene.h"

static float degrees_about_y(rsv_quat rotation)
{
    rsv_vec3 forward = rsv_quat_rotate(rotation, xyz(0, 0, 1));
    return atan2f(forward.x, forward.z) / RSV_DEGREE;
}

TEST(keys_blend_by_the_angle_of_the_aim_and_wrap)
{
    /* Aim, then the head: half way between keys, and at one. */
    static const float expected[][2] = {{0, 10}, {60, 20}, {210, -10}, {90, 0}, {360, 10}};
    robot made;
    robot_build(&made);
    character person = character_open(&made.desc);
    for (uint32_t i = 0; i < COUNT_OF(expected); i++) {
        character_settle(&person, aiming_at(expected[i][0], 0));
        assert_near(degrees_about_y(person.bones[ROBOT_HEAD].rotation), expected[i][1], 0.02);
    }
    character_close(&person);
}

TEST(bones_keep_their_lengths_between_keys_that_are_close_in_aim_but_far_apart_in_pose)
{
    robot made;
    robot_build(&made);
    made.keys[2].angle = 27 * RSV_DEGREE;
    made.desc.center_bone = ROBOT_SPINE;
    made.desc.center = xyz(0.2f, 0, -0.3f);
    for (uint32_t i = ROBOT_SPINE; i < ROBOT_BONES; i++) {
        /* A quarter turn about Y, written out. */
        rsv_transform *bone = &made.poses[2][i];
        rsv_quat q = bone->rotation;
        *bone = (rsv_transform){{0, bone->position.y, -bone->position.x},
                                {q.x + q.z, q.y + q.w, q.z - q.x, q.w - q.y}};
    }
    character person = character_open(&made.desc);
    for (int tenths = 200; tenths < 400; tenths++) {
        character_settle(&person, aiming_at((float)tenths / 10, 0));
        assert_near(character_worst_gap(&person), 0, 5e-4);
    }
    character_close(&person);
}

TEST(a_single_key_serves_every_aim)
{
    robot made;
    robot_build(&made);
    made.desc.keys++;
    made.desc.key_count = 1;
    character person = character_open(&made.desc);
    for (int degrees = 0; degrees < 360; degrees += 30) {
        character_settle(&person, aiming_at((float)degrees, 0));
        assert_near(degrees_about_y(person.bones[ROBOT_HEAD].rotation), 40, 0.01);
    }
    character_close(&person);
}

TEST(keys_pose_the_upper_body_while_moving_and_the_whole_body_while_still)
{
    robot made;
    robot_build(&made);
    made.desc.still_keys = &made.keys[1];
    made.desc.still_key_count = 1;
    character person = character_open(&made.desc);
    character_settle(&person, aiming_at(0, RSV_RIG_MOVING));
    assert_near(degrees_about_y(person.bones[ROBOT_HEAD].rotation), 10, 0.01);
    assert_near(degrees_about_y(person.bones[ROBOT_LEG].rotation), 0, 0.01);
    character_step(&person, aiming_at(0, 0), 0.1f);
    assert_near(degrees_about_y(person.bones[ROBOT_HEAD].rotation), 25, 0.01);
    assert_near(degrees_about_y(person.bones[ROBOT_LEG].rotation), 20, 0.01);
    character_step(&person, aiming_at(0, 0), 0.1f);
    assert_near(degrees_about_y(person.bones[ROBOT_HEAD].rotation), 40, 0.01);
    assert_near(degrees_about_y(person.bones[ROBOT_LEG].rotation), 40, 0.01);
    character_close(&person);
}

static void crouch(const character *person, rsv_transform *pose)
{
    for (uint32_t i = 0; i < person->bone_count; i++) {
        pose[i] = person->skeleton[i].rest;
        pose[i].position.y -= 0.4f;
    }
    pose[RSV_HUMANOID_LEFT_FOOT].rotation = (rsv_quat){0, 3, 0, 3};
}

TEST(while_moving_the_aim_rides_on_the_games_own_legs)
{
    character person = character_open(NULL);
    character_settle(&person, aiming_at(25, RSV_RIG_MOVING));
    rsv_rig_result upright = person.result;
    rsv_transform animation[RSV_HUMANOID_BONE_COUNT];
    crouch(&person, animation);
    person.animation = animation;
    character_settle(&person, aiming_at(25, RSV_RIG_MOVING));
    assert_vec3_near(person.result.muzzle, rsv_vec3_add(upright.muzzle, xyz(0, -0.4f, 0)), 5e-4);
    assert_vec3_near(person.result.eye, rsv_vec3_add(upright.eye, xyz(0, -0.4f, 0)), 5e-4);
    assert_near(degrees_about_y(person.bones[RSV_HUMANOID_LEFT_FOOT].rotation), 90, 1e-3);
    character_close(&person);
}

/* At rest the humanoid's arm hangs, and so its gun points at the ground. */
TEST(the_gun_has_one_owner_and_changes_hands_without_a_jump)
{
    character person = character_open(NULL);
    rsv_transform animation[RSV_HUMANOID_BONE_COUNT];
    crouch(&person, animation);
    animation[RSV_HUMANOID_LEFT_FOOT].rotation.y = 0;
    person.animation = animation;
    character_settle(&person, (rsv_rig_input){0});
    assert_vec3_near(person.result.gun.position, animation[RSV_HUMANOID_RIGHT_HAND].position, 1e-6);
    assert_near(rsv_quat_rotate(person.result.gun.rotation, xyz(0, 0, 1)).y, -1, 0.01);

    for (int step = 1; step <= 260; step++) {
        character before = person;
        character_step(&person,
                       step <= 130 ? aiming_at(20, 0) : (rsv_rig_input){.aim = {0, 0.364f, 1}},
                       0.001f);
        assert_int_equal(person.result.flags & RSV_RIG_RESULT_OWNS_GUN, person.result.raised == 1);
        assert_vec3_near(person.result.gun.position, person.result.hand, 2e-4);
        assert_vec3_near(person.result.muzzle, before.result.muzzle, 0.03);
        assert_near(character_worst_move(&before, &person), 0, 0.025);
        assert_near(character_worst_gap(&person), 0, 5e-4);
    }
    assert_near(person.result.raised, 0, 0);
    character_close(&person);
}

static float finger_degrees(const character *person)
{
    rsv_quat hand = person->bones[ROBOT_HAND].rotation;
    rsv_vec3 finger = rsv_quat_rotate(person->bones[ROBOT_FINGER].rotation, xyz(0, 0, 1));
    return atan2f(rsv_vec3_dot(finger, rsv_quat_rotate(hand, xyz(1, 0, 0))),
                  rsv_vec3_dot(finger, rsv_quat_rotate(hand, xyz(0, 0, 1)))) /
           RSV_DEGREE;
}

static void assert_hand(const character *person, rsv_vec3 grip_relaxed_sprinting, float degrees)
{
    const rsv_rig_result *result = &person->result;
    assert_vec3_near(xyz(result->grip, result->relaxed, result->sprinting), grip_relaxed_sprinting,
                     1e-6);
    assert_near(finger_degrees(person), degrees, 0.01);
    assert_near(character_worst_gap(person), 0, 5e-4);
}

TEST(the_hand_blends_between_grip_relaxed_and_sprinting)
{
    robot made;
    robot_build(&made);
    made.desc.hand_time = 1;
    character person = character_open(&made.desc);
    character_step(&person, (rsv_rig_input){.flags = RSV_RIG_UNARMED}, 0);
    assert_hand(&person, xyz(0, 1, 0), 10);
    character_step(&person, (rsv_rig_input){0}, 0.5f);
    assert_hand(&person, xyz(0.5f, 0.5f, 0), 50);
    character_step(&person, (rsv_rig_input){.flags = RSV_RIG_SPRINTING}, 0.5f);
    assert_hand(&person, xyz(0.25f, 0.25f, 0.5f), 50);
    character_settle(&person, (rsv_rig_input){.flags = RSV_RIG_SPRINTING});
    assert_hand(&person, xyz(0, 0, 1), 50);
    rsv_rig_input shooting = aiming_at(40, RSV_RIG_SPRINTING);
    character_settle(&person, shooting);
    assert_hand(&person, xyz(1, 0, 0), 90);
    shooting.weapon = ROBOT_LANCE;
    character_settle(&person, shooting);
    assert_hand(&person, xyz(1, 0, 0), 0);
    character_close(&person);
}

static rsv_vec3 converted(const rsv_rig_desc *to, rsv_vec3 v)
{
    rsv_vec3 sum = rsv_vec3_along(rsv_vec3_scale(to->right, -v.x), to->up, v.y);
    return rsv_vec3_scale(rsv_vec3_along(sum, to->forward, v.z), to->units_per_metre);
}

static void assert_same_in(const rsv_rig_desc *desc)
{
    character usual = character_open(NULL), other = character_open(desc);
    generator random = {3};
    float tolerance = 5e-4f * desc->units_per_metre;
    for (uint32_t i = 0; i < 1000; i++) {
        rsv_rig_input input = {.aim = random_direction(&random), .flags = RSV_RIG_FIRING};
        float seconds = random_one_in(&random, 2) ? TICK : 1;
        character_step(&usual, input, seconds);
        input.aim = converted(desc, input.aim);
        character_step(&other, input, seconds);
        assert_vec3_near(other.result.muzzle, converted(desc, usual.result.muzzle), tolerance);
        assert_vec3_near(other.result.eye, converted(desc, usual.result.eye), tolerance);
        assert_vec3_near(rsv_vec3_scale(other.result.right, desc->units_per_metre),
                         converted(desc, usual.result.right), tolerance);
        for (uint32_t bone = 0; bone < RSV_HUMANOID_BONE_COUNT; bone++)
            assert_vec3_near(character_joint(&other, bone),
                             converted(desc, character_joint(&usual, bone)), tolerance);
    }
    character_close(&usual);
    character_close(&other);
}

TEST(the_humanoid_is_the_same_in_any_axes_and_unit)
{
    assert_same_in(&(rsv_rig_desc){RSV_RIG_DESC_SIZES, .units_per_metre = 100, .up = {0, 0, 1},
                                   .forward = {1, 0, 0}, .right = {0, 1, 0}});
    assert_same_in(&(rsv_rig_desc){RSV_RIG_DESC_SIZES, .units_per_metre = 39.37f, .up = {0, 0, 1},
                                   .forward = {0.6f, 0.8f, 0}, .right = {0.8f, -0.6f, 0}});
}

TEST(the_humanoids_feet_stay_planted_while_it_stands_and_aims)
{
    character person = character_open(NULL);
    character_settle(&person, aiming_at(0, 0));
    const character first = person;
    for (int degrees = 0; degrees < 360; degrees++) {
        character_settle(&person, aiming_at((float)degrees, 0));
        for (uint32_t foot = RSV_HUMANOID_RIGHT_FOOT; foot <= RSV_HUMANOID_LEFT_FOOT; foot += 3)
            assert_vec3_near(character_joint(&person, foot), character_joint(&first, foot), 0.01);
    }
    character_close(&person);
}

TEST(the_humanoid_takes_keys_of_the_users_own)
{
    rsv_rig_bone bones[RSV_HUMANOID_BONE_COUNT];
    rsv_transform pose[RSV_HUMANOID_BONE_COUNT];
    assert_ok(rsv_humanoid_bones(NULL, bones, sizeof *bones, NULL));
    for (uint32_t i = 0; i < RSV_HUMANOID_BONE_COUNT; i++)
        pose[i] = bones[i].rest;
    const rsv_rig_key key = {.pose = pose};
    character person =
        character_open(&(rsv_rig_desc){RSV_RIG_DESC_SIZES, .keys = &key, .key_count = 1});
    character_settle(&person, aiming_at(140, 0));
    assert_vec3_near(person.result.shoulder, xyz(-0.2f, 1.43f, 0), 1e-5);
    character_close(&person);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(keys_blend_by_the_angle_of_the_aim_and_wrap),
        cmocka_unit_test(
            bones_keep_their_lengths_between_keys_that_are_close_in_aim_but_far_apart_in_pose),
        cmocka_unit_test(a_single_key_serves_every_aim),
        cmocka_unit_test(keys_pose_the_upper_body_while_moving_and_the_whole_body_while_still),
        cmocka_unit_test(while_moving_the_aim_rides_on_the_games_own_legs),
        cmocka_unit_test(the_gun_has_one_owner_and_changes_hands_without_a_jump),
        cmocka_unit_test(the_hand_blends_between_grip_relaxed_and_sprinting),
        cmocka_unit_test(the_humanoid_is_the_same_in_any_axes_and_unit),
        cmocka_unit_test(the_humanoids_feet_stay_planted_while_it_stands_and_aims),
        cmocka_unit_test(the_humanoid_takes_keys_of_the_users_own),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
