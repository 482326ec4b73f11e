/* Where the aim comes from, and when the arm is up. */
#include "tests/rig/character.h"
#include "tests/support/scene.h"

static rsv_rig_input sticks(float move_x, float move_y, float aim_x, float aim_y)
{
    rsv_rig_input input = side_view(1);
    input.move_stick[0] = move_x;
    input.move_stick[1] = move_y;
    input.aim_stick[0] = aim_x;
    input.aim_stick[1] = aim_y;
    return input;
}

static rsv_rig_result settled(rsv_rig_input input)
{
    character person = character_open(NULL);
    character_settle(&person, input);
    assert_near(character_worst_gap(&person), 0, 5e-4);
    character_close(&person);
    return person.result;
}

TEST(the_aim_stick_aims_outside_its_dead_zone_and_the_move_stick_inside_it)
{
    assert_vec3_near(settled(sticks(1, 0, -0.18f, 0.24f)).aim, xyz(-0.6f, 0.8f, 0), 1e-6);
    assert_vec3_near(settled(sticks(0.4f, -0.3f, -0.12f, 0.16f)).aim, xyz(0.8f, -0.6f, 0), 1e-6);
    rsv_rig_input worn = sticks(0, -1, -0.18f, 0.24f);
    worn.dead_zone = 0.35f;
    assert_vec3_near(settled(worn).aim, xyz(0, -1, 0), 1e-6);
}

TEST(centred_sticks_aim_straight_ahead)
{
    rsv_rig_input input = sticks(0.1f, 0.1f, 0, 0);
    input.facing.x = -1;
    input.flags = RSV_RIG_FIRING;
    assert_vec3_near(settled(input).aim, xyz(-1, 0, 0), 1e-6);
}

TEST(an_aim_that_is_given_outranks_the_sticks)
{
    rsv_rig_input input = sticks(1, 0, 0, 1);
    input.aim = xyz(3e-30f, -4e-30f, 0);
    assert_vec3_near(settled(input).aim, xyz(0.6f, -0.8f, 0), 1e-6);
    input.aim = xyz(3e30f, -4e30f, 0);
    assert_vec3_near(settled(input).aim, xyz(0.6f, -0.8f, 0), 1e-6);
}

TEST(the_aim_stays_on_the_screen_when_the_camera_rolls)
{
    rsv_rig_input input = sticks(0, 0, 1, 0);
    input.screen_right = xyz(0, 2, 0);
    input.screen_up = xyz(-5, 0, 0);
    assert_vec3_near(settled(input).aim, xyz(0, 1, 0), 1e-6);
}

TEST(the_aim_stays_on_the_screen_when_gravity_turns)
{
    rsv_rig_input input = sticks(0, 0, 0.6f, 0.8f);
    input.root.rotation = turn_about(xyz(0, 0, 1), 180);
    rsv_rig_result result = settled(input);
    assert_vec3_near(result.aim, xyz(0.6f, 0.8f, 0), 1e-6);
    assert_vec3_near(rsv_quat_rotate(result.gun.rotation, xyz(0, 0, 1)), result.aim, 2e-4);
    assert_vec3_near(result.up, xyz(0, -1, 0), 1e-6);
    assert_between(result.shoulder.y, -1.5, -1.1);
}

TEST(in_a_side_view_a_shots_points_lie_in_the_plane_of_the_game)
{
    character person = character_open(NULL);
    for (int step = 0; step < 720; step++) {
        rsv_rig_input input = side_view(step / 20 % 2 ? 1.0f : -1.0f);
        input.root.position = xyz(5, 0, 7);
        if (step % 100 < 80)
            rsv_sin_cos((float)step * RSV_DEGREE, &input.aim_stick[1], &input.aim_stick[0]);
        character_step(&person, input, TICK);
        const rsv_rig_result *result = &person.result;
        rsv_vec3 palm = character_point(&person, RSV_HUMANOID_RIGHT_HAND, xyz(0, 0, 0));
        rsv_vec3 muzzle = rsv_transform_point(result->gun, xyz(0, 0.06f, 0.25f));
        assert_vec3_near(result->hand, xyz(palm.x, palm.y, 7), 1e-5);
        assert_vec3_near(result->muzzle, xyz(muzzle.x, muzzle.y, 7), 1e-3);
        assert_near(result->shoulder.z, 7, 1e-5);
        assert_near(result->eye.z, 7, 1e-5);
    }
    character_close(&person);
    rsv_rig_result level = settled(sticks(0, 0, 1, 0));
    assert_near(level.eye.y, level.gun.position.y, 1e-4);
}

TEST(the_arm_is_up_while_firing_starting_to_fire_or_aiming)
{
    static const uint32_t raising[] = {RSV_RIG_FIRING, RSV_RIG_TRIGGER, RSV_RIG_AIMING};
    for (uint32_t i = 0; i < COUNT_OF(raising); i++) {
        assert_near(settled((rsv_rig_input){.flags = raising[i]}).raised, 1, 0);
        assert_near(settled((rsv_rig_input){.flags = raising[i] | RSV_RIG_UNARMED}).raised, 0, 0);
    }
    assert_near(settled(sticks(0, 0, 0, 0.3f)).raised, 1, 0);
    assert_near(settled(sticks(1, 0, 0, 0.2f)).raised, 0, 0);
}

TEST(the_arm_takes_its_time_to_rise_and_fall_but_a_shot_does_not_wait)
{
    character person = character_open(NULL);
    character_settle(&person, (rsv_rig_input){0});
    character_step(&person, (rsv_rig_input){.flags = RSV_RIG_TRIGGER}, 0.03f);
    assert_near(person.result.raised, 0.25, 1e-6);
    character_step(&person, aiming_at(30, RSV_RIG_FIRING), 0);
    assert_true(person.result.flags & RSV_RIG_RESULT_OWNS_GUN);
    assert_near(rsv_quat_rotate(person.result.gun.rotation, xyz(0, 0, 1)).y, 0.5, 2e-4);
    character_step(&person, (rsv_rig_input){0}, 0.06f);
    assert_near(person.result.raised, 0.5, 1e-6);
    character_close(&person);
}

static void assert_sound(rsv_rig_result result)
{
    const rsv_vec3 points[] = {result.hand, result.muzzle, result.eye, result.gun.position};
    for (uint32_t i = 0; i < COUNT_OF(points); i++)
        assert_vec3_near(points[i], xyz(0, 1.2f, 0), 1.3);
    assert_near(rsv_vec3_length(rsv_quat_rotate(result.gun.rotation, result.aim)), 1, 1e-5);
    assert_near(rsv_vec3_length(result.right), 1, 1e-5);
    assert_near(rsv_vec3_dot(result.right, result.aim), 0, 2e-3);
}

TEST(no_input_centred_sticks_and_aims_along_every_axis_give_no_nan)
{
    const float flip_sine = sinf(10 * RSV_DEGREE), flip_cosine = cosf(10 * RSV_DEGREE);
    const rsv_vec3 ways[] = {{0, 0, 0},  {0, 1, 0},      {0, -1, 0},
                             {1, 0, 0},  {-1, 0, 0},     {0, 0, 1},
                             {0, 0, -1}, {1e-44f, 1, 0}, {0, flip_cosine, -flip_sine}};
    character person = character_open(NULL);
    for (uint32_t i = 0; i < COUNT_OF(ways) * COUNT_OF(ways) * 64; i++) {
        rsv_rig_input input = i & 64 ? side_view(1) : (rsv_rig_input){0};
        input.aim = ways[i % COUNT_OF(ways)];
        input.facing = ways[i / COUNT_OF(ways) % COUNT_OF(ways)];
        input.flags = i / 7 % 64;
        character_step(&person, input, i % 5 ? TICK : 0);
        assert_sound(person.result);
        assert_near(character_worst_gap(&person), 0, 5e-4);
    }
    character_close(&person);
}

TEST(an_aim_straight_up_keeps_the_heading_and_the_right)
{
    character person = character_open(NULL);
    character_settle(&person, (rsv_rig_input){.aim = {1, 1, 0}, .flags = RSV_RIG_AIMING});
    assert_vec3_near(person.result.right, xyz(0, 0, 1), 1e-6);
    character_settle(&person, (rsv_rig_input){.aim = {0, 1, 0}, .flags = RSV_RIG_AIMING});
    assert_vec3_near(character_forward(&person), xyz(1, 0, 0), 1e-6);
    assert_vec3_near(person.result.right, xyz(0, 0, 1), 1e-6);
    character_close(&person);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_aim_stick_aims_outside_its_dead_zone_and_the_move_stick_inside_it),
        cmocka_unit_test(centred_sticks_aim_straight_ahead),
        cmocka_unit_test(an_aim_that_is_given_outranks_the_sticks),
        cmocka_unit_test(the_aim_stays_on_the_screen_when_the_camera_rolls),
        cmocka_unit_test(the_aim_stays_on_the_screen_when_gravity_turns),
        cmocka_unit_test(in_a_side_view_a_shots_points_lie_in_the_plane_of_the_game),
        cmocka_unit_test(the_arm_is_up_while_firing_starting_to_fire_or_aiming),
        cmocka_unit_test(the_arm_takes_its_time_to_rise_and_fall_but_a_shot_does_not_wait),
        cmocka_unit_test(no_input_centred_sticks_and_aims_along_every_axis_give_no_nan),
        cmocka_unit_test(an_aim_straight_up_keeps_the_heading_and_the_right),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
