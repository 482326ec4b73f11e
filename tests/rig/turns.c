/* Which way the body turns, and that the arm stays out of it. */
#include "tests/rig/character.h"
#include "tests/rig/robot.h"
#include "tests/support/random.h"

static rsv_vec3 along_segment(rsv_vec3 a, rsv_vec3 b, float share)
{
    return rsv_vec3_along(a, rsv_vec3_sub(b, a), share);
}

/* How far a point lies outside the hitboxes of the trunk and the head. */
static float clearance(const character *person, const rsv_hitbox *hitboxes, rsv_vec3 point)
{
    float least = INFINITY;
    for (uint32_t bone = RSV_HUMANOID_PELVIS; bone <= RSV_HUMANOID_HEAD; bone++) {
        rsv_vec3 a = character_point(person, bone, hitboxes[bone].a);
        rsv_vec3 b = character_point(person, bone, hitboxes[bone].b), axis = rsv_vec3_sub(b, a);
        float share = rsv_vec3_dot(rsv_vec3_sub(point, a), axis) / rsv_vec3_dot(axis, axis);
        rsv_vec3 nearest = along_segment(a, b, fminf(fmaxf(share, 0), 1));
        least = fminf(least, rsv_vec3_distance(point, nearest) - hitboxes[bone].radius);
    }
    return least;
}

/* The upper arm's axis stays outside, and from the elbow on so does the forearm's thickness. */
static void assert_arm_is_clear(const character *person)
{
    rsv_hitbox hitboxes[RSV_HUMANOID_BONE_COUNT];
    assert_ok(rsv_humanoid_hitboxes(NULL, hitboxes, sizeof *hitboxes, NULL));
    const rsv_vec3 line[] = {character_joint(person, RSV_HUMANOID_RIGHT_UPPER_ARM),
                             character_joint(person, RSV_HUMANOID_RIGHT_FOREARM),
                             character_point(person, RSV_HUMANOID_RIGHT_HAND, xyz(0, 0, 0)),
                             rsv_transform_point(person->result.gun, xyz(0, 0.06f, 0.25f))};
    for (uint32_t segment = 0; segment + 1 < COUNT_OF(line); segment++) {
        float margin = segment ? hitboxes[RSV_HUMANOID_RIGHT_FOREARM].radius : 0;
        for (int i = 0; i < 6; i++) {
            rsv_vec3 point = along_segment(line[segment], line[segment + 1], (float)i / 5);
            assert_between(clearance(person, hitboxes, point), margin, 2);
        }
    }
}

static rsv_rig_input holding_aim(float facing_x, float degrees)
{
    rsv_rig_input input = side_view(facing_x);
    rsv_sin_cos(degrees * RSV_DEGREE, &input.aim_stick[1], &input.aim_stick[0]);
    return input;
}

/* Turns about from `from`, and returns the Z of the body's forward half way through. */
static float chest_z_in_mid_turn(const rsv_rig_desc *desc, rsv_rig_input from)
{
    character person = character_open(desc);
    character_settle(&person, from);
    from.facing.x = -from.facing.x;
    character_step(&person, from, 0.1f);
    assert_true(person.result.flags & RSV_RIG_RESULT_TURNING);
    float z = character_forward(&person).z;
    character_step(&person, from, 0.1f);
    assert_false(person.result.flags & RSV_RIG_RESULT_TURNING);
    assert_vec3_near(character_forward(&person), from.facing, 1e-6);
    character_close(&person);
    return z;
}

TEST(without_aiming_a_turn_keeps_the_chest_to_the_camera)
{
    for (int facing = -1; facing <= 1; facing += 2) {
        rsv_rig_input input = side_view((float)facing);
        assert_near(chest_z_in_mid_turn(NULL, input), 1, 1e-5);
        input.screen_right.x = -1;
        assert_near(chest_z_in_mid_turn(NULL, input), -1, 1e-5);
    }
}

TEST(a_left_handed_engine_has_its_camera_on_the_other_side)
{
    const rsv_rig_desc desc = {RSV_RIG_DESC_SIZES, .right = {1, 0, 0}};
    assert_near(chest_z_in_mid_turn(&desc, side_view(1)), -1, 1e-5);
}

/* A body that faces -Z has +X on its right. The robot holds its gun on the left. */
TEST(a_turn_while_aiming_passes_the_aim_on_the_side_of_the_gun)
{
    robot made;
    robot_build(&made);
    for (int facing = -1; facing <= 1; facing += 2) {
        assert_near(chest_z_in_mid_turn(NULL, holding_aim((float)facing, 20)), -1, 1e-5);
        assert_near(chest_z_in_mid_turn(NULL, holding_aim((float)facing, 100)), 1, 1e-5);
        assert_near(chest_z_in_mid_turn(&made.desc, holding_aim((float)facing, 20)), 1, 1e-5);
        assert_near(chest_z_in_mid_turn(&made.desc, holding_aim((float)facing, 200)), -1, 1e-5);
    }
}

TEST(a_turn_while_aiming_never_takes_the_arm_through_the_trunk)
{
    character person = character_open(NULL);
    for (int degrees = 0; degrees < 720; degrees += 5) {
        for (int facing = -1; facing <= 1; facing += 2) {
            rsv_rig_input input = holding_aim((float)facing, (float)degrees);
            input.flags = degrees < 360 ? 0 : RSV_RIG_MOVING;
            character_settle(&person, input);
            input.facing.x = -input.facing.x;
            for (int step = 0; step < 40; step++) {
                character_step(&person, input, 0.005f);
                assert_arm_is_clear(&person);
            }
            assert_vec3_near(character_forward(&person), input.facing, 1e-4);
        }
    }
    character_close(&person);
}

TEST(nor_does_any_other_aim_and_facing)
{
    character person = character_open(NULL);
    generator random = {2};
    for (uint32_t i = 0; i < 3000; i++) {
        rsv_rig_input input = {.aim = random_direction(&random), .flags = RSV_RIG_FIRING};
        input.flags |= random_one_in(&random, 2) ? RSV_RIG_MOVING : 0;
        if (random_one_in(&random, 2))
            input.facing = random_direction(&random);
        for (uint32_t steps = 1 + random_below(&random, 8); steps > 0; steps--) {
            character_step(&person, input, TICK);
            assert_arm_is_clear(&person);
        }
    }
    character_close(&person);
}

static rsv_vec3 toward_right(float degrees)
{
    return xyz(-sinf(degrees * RSV_DEGREE), 0, cosf(degrees * RSV_DEGREE));
}

TEST(nor_does_raising_or_lowering_the_arm_which_never_jumps)
{
    character person = character_open(NULL);
    for (int pitch = -90; pitch <= 90; pitch += 15) {
        for (int yaw = 5; yaw < 360; yaw += 15) {
            rsv_rig_input input = aiming_at((float)pitch, 0);
            input.aim =
                rsv_vec3_along(xyz(0, input.aim.y, 0), toward_right((float)yaw), input.aim.z);
            input.flags = 0;
            character_settle(&person, input);
            for (int step = 0; step < 120; step++) {
                character before = person;
                input.flags = step < 60 ? RSV_RIG_AIMING : 0;
                character_step(&person, input, 0.002f);
                assert_arm_is_clear(&person);
                assert_near(character_worst_move(&before, &person), 0, 0.15);
            }
        }
    }
    character_close(&person);
}

TEST(the_body_follows_the_aim_at_the_turn_speed)
{
    const rsv_rig_desc desc = {RSV_RIG_DESC_SIZES, .turn_speed = 100 * RSV_DEGREE};
    character person = character_open(&desc);
    character_step(&person, (rsv_rig_input){.aim = toward_right(30)}, TICK);
    assert_vec3_near(character_forward(&person), toward_right(30), 1e-5);
    character_step(&person, (rsv_rig_input){.aim = toward_right(-100)}, 0.5f);
    assert_vec3_near(character_forward(&person), toward_right(-20), 1e-5);
    character_step(&person, (rsv_rig_input){0}, 0.5f);
    assert_vec3_near(character_forward(&person), toward_right(-70), 1e-5);
    character_step(&person, (rsv_rig_input){0}, 0.5f);
    assert_vec3_near(character_forward(&person), toward_right(-100), 1e-5);
    character_close(&person);
}

TEST(a_slow_turn_at_a_high_tick_rate_is_still_a_turn)
{
    const rsv_rig_desc desc = {RSV_RIG_DESC_SIZES, .turn_speed = 10 * RSV_DEGREE};
    character person = character_open(&desc);
    character_step(&person, (rsv_rig_input){0}, 0);
    for (int i = 0; i < 1000; i++)
        character_step(&person, (rsv_rig_input){.facing = toward_right(60)}, 0.001f);
    assert_vec3_near(character_forward(&person), toward_right(10), 1e-4);
    character_close(&person);
}

TEST(an_endless_turn_speed_turns_at_once)
{
    const rsv_rig_desc desc = {RSV_RIG_DESC_SIZES, .turn_speed = INFINITY};
    character person = character_open(&desc);
    character_step(&person, side_view(1), 0);
    character_step(&person, side_view(-1), 0);
    assert_vec3_near(character_forward(&person), xyz(-1, 0, 0), 1e-6);
    character_close(&person);
}

TEST(an_aim_across_the_chest_pushes_the_body_round)
{
    character person = character_open(NULL);
    rsv_rig_input input = aiming_at(0, 0);
    character_settle(&person, input);
    for (int degrees = 0; degrees >= -140; degrees -= 2) {
        input.aim = toward_right((float)degrees);
        character_step(&person, input, TICK);
        assert_vec3_near(character_forward(&person), toward_right(fminf((float)degrees + 30, 0)),
                         1e-4);
    }
    character_close(&person);
}

TEST(a_flick_to_the_free_side_does_not_spin_the_long_way)
{
    character person = character_open(NULL);
    rsv_rig_input input = {.aim = toward_right(0), .flags = RSV_RIG_AIMING};
    character_settle(&person, input);
    input.aim = toward_right(-120);
    character_step(&person, input, TICK);
    assert_vec3_near(character_forward(&person), toward_right(-105), 1e-4);
    character_close(&person);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(without_aiming_a_turn_keeps_the_chest_to_the_camera),
        cmocka_unit_test(a_left_handed_engine_has_its_camera_on_the_other_side),
        cmocka_unit_test(a_turn_while_aiming_passes_the_aim_on_the_side_of_the_gun),
        cmocka_unit_test(a_turn_while_aiming_never_takes_the_arm_through_the_trunk),
        cmocka_unit_test(nor_does_any_other_aim_and_facing),
        cmocka_unit_test(nor_does_raising_or_lowering_the_arm_which_never_jumps),
        cmocka_unit_test(the_body_follows_the_aim_at_the_turn_speed),
        cmocka_unit_test(a_slow_turn_at_a_high_tick_rate_is_still_a_turn),
        cmocka_unit_test(an_endless_turn_speed_turns_at_once),
        cmocka_unit_test(an_aim_across_the_chest_pushes_the_body_round),
        cmocka_unit_test(a_flick_to_the_free_side_does_not_spin_the_long_way),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
