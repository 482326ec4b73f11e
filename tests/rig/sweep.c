/* The gun and the arm, over every aim. */
#include "tests/rig/character.h"
#include "tests/rig/robot.h"
#include "tests/support/random.h"

enum { STEPS = 3600 };
static const float STEP_DEGREES = 360.0f / STEPS, MILLIMETRE = 1e-3f;
static const uint32_t GAITS[] = {0, RSV_RIG_MOVING};

static rsv_vec3 gun_axis(const character *person, rsv_vec3 axis)
{
    return rsv_quat_rotate(person->result.gun.rotation, axis);
}

static void assert_holds_gun(const character *person, uint32_t hand, rsv_vec3 grip, rsv_vec3 aim)
{
    assert_int_equal(person->result.flags & (RSV_RIG_RESULT_OWNS_GUN | RSV_RIG_RESULT_OUT_OF_REACH),
                     RSV_RIG_RESULT_OWNS_GUN);
    rsv_vec3 palm = character_point(person, hand, xyz(0, 0, 0));
    assert_vec3_near(palm, rsv_transform_point(person->result.gun, grip), MILLIMETRE / 2);
    assert_vec3_near(person->result.hand, palm, 1e-5);
    assert_near(character_worst_gap(person), 0, MILLIMETRE / 2);
    assert_vec3_near(gun_axis(person, xyz(0, 0, 1)), aim, 2e-4);
    assert_vec3_near(person->result.aim, aim, 1e-6);
}

TEST(over_a_full_sweep_the_hand_grips_bones_keep_their_lengths_and_the_barrel_is_on_the_aim)
{
    character person = character_open(NULL);
    for (uint32_t gait = 0; gait < COUNT_OF(GAITS); gait++) {
        for (uint32_t i = 0; i < STEPS; i++) {
            rsv_rig_input input = aiming_at(STEP_DEGREES * (float)i, GAITS[gait]);
            character_settle(&person, input);
            assert_holds_gun(&person, RSV_HUMANOID_RIGHT_HAND, xyz(0, 0, 0), input.aim);
            assert_vec3_near(person.result.muzzle,
                             rsv_transform_point(person.result.gun, xyz(0, 0.06f, 0.25f)),
                             MILLIMETRE / 2);
        }
    }
    character_close(&person);
}

TEST(the_same_holds_for_aims_that_leap_about_while_the_body_turns_starts_and_stops)
{
    character person = character_open(NULL);
    generator random = {1};
    for (uint32_t i = 0; i < 20000; i++) {
        rsv_rig_input input = {.aim = random_direction(&random), .flags = RSV_RIG_FIRING};
        input.flags |= GAITS[random_below(&random, 2)];
        if (random_one_in(&random, 2))
            input.facing = random_direction(&random);
        character_step(&person, input, TICK);
        assert_holds_gun(&person, RSV_HUMANOID_RIGHT_HAND, xyz(0, 0, 0), input.aim);
    }
    character_close(&person);
}

TEST(the_gun_stands_at_the_centre_plus_the_aim_times_the_offset)
{
    robot made;
    robot_build(&made);
    character person = character_open(&made.desc);
    for (uint32_t i = 0; i < STEPS; i++) {
        rsv_rig_input input = aiming_at(STEP_DEGREES * (float)i, 0);
        character_settle(&person, input);
        assert_holds_gun(&person, ROBOT_HAND, xyz(0, -0.1f, 0), input.aim);
        assert_vec3_near(person.result.gun.position,
                         rsv_vec3_along(ROBOT_SHOULDER, input.aim, 0.5f), 2e-4);
        assert_vec3_near(person.result.muzzle, rsv_vec3_along(ROBOT_SHOULDER, input.aim, 0.8f),
                         3e-4);
        assert_vec3_near(person.result.shoulder, ROBOT_SHOULDER, 1e-5);
    }
    character_close(&person);
}

/* A tenth of a degree moves the hand by 1 mm. The flips come at `flip` past each vertical. */
static void assert_jumps_only_at_the_flips(const rsv_rig_desc *desc, uint32_t gait, float flip)
{
    character person = character_open(desc);
    character_settle(&person, aiming_at(-STEP_DEGREES, gait));
    uint32_t flips = 0;
    for (uint32_t i = 0; i <= STEPS; i++) {
        float degrees = STEP_DEGREES * ((float)i + 0.37f);
        character before = person;
        character_step(&person, aiming_at(degrees, gait), TICK);
        rsv_vec3 side = gun_axis(&person, xyz(1, 0, 0));
        assert_vec3_near(side, xyz(person.result.flags & RSV_RIG_RESULT_FLIPPED ? -1 : 1, 0, 0),
                         1e-3);
        if ((before.result.flags ^ person.result.flags) & RSV_RIG_RESULT_FLIPPED)
            assert_near(degrees, flips++ ? 270 - flip : 90 + flip, STEP_DEGREES);
        else
            assert_near(character_worst_move(&before, &person), 0, 2.5f * MILLIMETRE);
    }
    assert_int_equal(flips, 2);
    character_close(&person);
}

TEST(no_joint_jumps_but_where_the_gun_flips_just_past_vertical)
{
    assert_jumps_only_at_the_flips(NULL, 0, 10);
    assert_jumps_only_at_the_flips(NULL, RSV_RIG_MOVING, 10);
    robot made;
    robot_build(&made);
    made.desc.flip_angle = 25 * RSV_DEGREE;
    assert_jumps_only_at_the_flips(&made.desc, 0, 25);
}

TEST(no_joint_jumps_as_the_aim_leaves_the_plane_and_passes_the_side)
{
    character person = character_open(NULL);
    for (int pitch = -60; pitch <= 60; pitch += 20) {
        rsv_rig_input ahead = aiming_at((float)pitch, 0), input = ahead;
        character_settle(&person, input);
        for (uint32_t i = 0; i <= STEPS / 2; i++) {
            float yaw = STEP_DEGREES * (float)i * RSV_DEGREE;
            input.aim = xyz(-ahead.aim.z * sinf(yaw), ahead.aim.y, ahead.aim.z * cosf(yaw));
            character before = person;
            character_step(&person, input, TICK);
            assert_near(character_worst_move(&before, &person), 0, 2.5f * MILLIMETRE);
            assert_true(gun_axis(&person, xyz(0, 1, 0)).y > 0.3f);
        }
    }
    character_close(&person);
}

/* With a reach of 0.5, the arm of 0.3 and 0.4 has a right angle: 0.18 along, 0.24 to the pole. */
TEST(the_elbow_points_at_the_pole)
{
    static const rsv_vec3 poles[] = {{0, -1, 0}, {1, 0, 0}, {0.6f, 0.8f, 0}};
    robot made;
    robot_build(&made);
    made.weapons[ROBOT_PISTOL].grip.position = xyz(0, 0, 0);
    for (uint32_t i = 0; i < COUNT_OF(poles); i++) {
        made.desc.pole = rsv_vec3_add(rsv_vec3_scale(poles[i], 3), xyz(0, 0, 1));
        character person = character_open(&made.desc);
        character_settle(&person, aiming_at(0, 0));
        assert_vec3_near(character_joint(&person, ROBOT_FOREARM),
                         rsv_vec3_along(xyz(0.2f, 1.5f, 0.18f), poles[i], 0.24f), 1e-4);
        character_close(&person);
    }
}

TEST(out_of_reach_the_arm_goes_straight)
{
    robot made;
    robot_build(&made);
    character person = character_open(&made.desc);
    for (int degrees = 0; degrees < 360; degrees += 7) {
        rsv_rig_input input = aiming_at((float)degrees, 0);
        input.weapon = ROBOT_LANCE;
        character_settle(&person, input);
        assert_true(person.result.flags & RSV_RIG_RESULT_OUT_OF_REACH);
        assert_vec3_near(character_joint(&person, ROBOT_FOREARM),
                         rsv_vec3_along(ROBOT_SHOULDER, input.aim, 0.3f), 5e-4);
        assert_vec3_near(person.result.hand, rsv_vec3_along(ROBOT_SHOULDER, input.aim, 0.7f), 5e-4);
        assert_vec3_near(person.result.gun.position, rsv_vec3_along(ROBOT_SHOULDER, input.aim, 2),
                         5e-4);
    }
    character_close(&person);
}

TEST(a_grip_at_the_shoulder_itself_folds_the_arm_and_breaks_nothing)
{
    robot made;
    robot_build(&made);
    made.weapons[ROBOT_LANCE].offset = 0;
    character person = character_open(&made.desc);
    rsv_rig_input input = aiming_at(20, 0);
    input.weapon = ROBOT_LANCE;
    character_settle(&person, input);
    assert_true(person.result.flags & RSV_RIG_RESULT_OUT_OF_REACH);
    assert_near(rsv_vec3_distance(person.result.hand, ROBOT_SHOULDER), 0.1, 0.005);
    assert_near(character_worst_gap(&person), 0, MILLIMETRE / 2);
    character_close(&person);
}

/* The robot's finger runs on from its forearm at rest. */
TEST(the_default_gun_suits_a_skeleton_of_ones_own)
{
    robot made;
    robot_build(&made);
    made.desc.weapons = NULL;
    made.desc.weapon_count = 0;
    character person = character_open(&made.desc);
    for (int degrees = 0; degrees < 360; degrees += 7) {
        rsv_rig_input input = aiming_at((float)degrees, 0);
        character_settle(&person, input);
        assert_holds_gun(&person, ROBOT_HAND, xyz(0, 0, 0), input.aim);
        assert_vec3_near(character_joint(&person, ROBOT_FINGER),
                         rsv_vec3_along(person.result.hand, input.aim, 0.1f), 2e-4);
    }
    character_close(&person);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(
            over_a_full_sweep_the_hand_grips_bones_keep_their_lengths_and_the_barrel_is_on_the_aim),
        cmocka_unit_test(
            the_same_holds_for_aims_that_leap_about_while_the_body_turns_starts_and_stops),
        cmocka_unit_test(the_gun_stands_at_the_centre_plus_the_aim_times_the_offset),
        cmocka_unit_test(no_joint_jumps_but_where_the_gun_flips_just_past_vertical),
        cmocka_unit_test(no_joint_jumps_as_the_aim_leaves_the_plane_and_passes_the_side),
        cmocka_unit_test(the_elbow_points_at_the_pole),
        cmocka_unit_test(out_of_reach_the_arm_goes_straight),
        cmocka_unit_test(a_grip_at_the_shoulder_itself_folds_the_arm_and_breaks_nothing),
        cmocka_unit_test(the_default_gun_suits_a_skeleton_of_ones_own),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
