/* The recoil pattern, its reduction and its return. */
#include "tests/combat/range.h"

static const rsv_turn START[] = {{0, 0.01f}, {0, 0.02f}};
static const rsv_turn LOOP[] = {{0.03f, 0.04f}, {-0.06f, 0}, {0.03f, 0}};

/* Recoil returns by 0.01 a tick. */
static range *with_pattern(float rounds_per_minute)
{
    range *self = range_open();
    rsv_weapon *weapon = &self->weapons[LASER];
    weapon->rounds_per_minute = rounds_per_minute;
    weapon->recoil_start = START;
    weapon->recoil_start_count = COUNT_OF(START);
    weapon->recoil_loop = LOOP;
    weapon->recoil_loop_count = COUNT_OF(LOOP);
    weapon->recoil_return = 0.6f;
    range_start(self);
    range_arm(self, 0, LASER, RSV_NO_WEAPON);
    self->inputs[0].buttons = RSV_INPUT_FIRE;
    return self;
}

static void assert_turn(rsv_turn turn, double yaw, double pitch)
{
    assert_near(turn.yaw, yaw, 1e-6);
    assert_near(turn.pitch, pitch, 1e-6);
}

static rsv_turn kicks_over(range *self, uint32_t ticks)
{
    rsv_turn sum = {0, 0};
    for (uint32_t i = 0; i < ticks; i++) {
        range_fire(self);
        sum.yaw += self->outputs[0].kick.yaw;
        sum.pitch += self->outputs[0].kick.pitch;
    }
    return sum;
}

TEST(kicks_follow_the_start_sequence_and_then_loop)
{
    range *self = with_pattern(600);
    for (uint32_t round = 0; round < 12; round++) {
        rsv_turn expected = round < 2 ? START[round] : LOOP[(round - 2) % 3];
        assert_turn(kicks_over(self, 1), expected.yaw, expected.pitch);
        assert_turn(kicks_over(self, 5), 0, 0);
    }
    range_close(self);
}

TEST(what_is_left_returns_to_zero_once_fire_stops)
{
    range *self = with_pattern(600);
    assert_turn(kicks_over(self, 18), 0.03, 0.07);
    self->inputs[0] = (rsv_weapon_input){.turn = {0, -0.03f}};
    assert_turn(kicks_over(self, 1), -0.006, -0.008); /* a fifth of (0.03, 0.04) */
    self->inputs[0].turn.pitch = 0;
    assert_turn(kicks_over(self, 60), -0.024, -0.032);
    assert_near(range_player(self, 0).recoil.yaw, 0, 0);
    assert_near(range_player(self, 0).recoil.pitch, 0, 0);
    range_close(self);
}

TEST(the_pattern_starts_over_after_a_pause)
{
    range *self = with_pattern(600);
    kicks_over(self, 18);
    self->inputs[0].buttons = 0;
    kicks_over(self, 60);
    self->inputs[0].buttons = RSV_INPUT_FIRE;
    assert_turn(kicks_over(self, 1), 0, 0.01);
    range_close(self);
}

TEST(input_that_exactly_opposes_recoil_leaves_the_view_still_and_causes_no_pull_back)
{
    range *self = range_open();
    range_start(self);
    range_arm(self, 0, RSV_RIFLE, RSV_NO_WEAPON);
    rsv_turn look = {0, 0};
    uint32_t kicks = 0;
    for (uint32_t tick = 0; tick < 300; tick++) {
        rsv_turn kick = self->outputs[0].kick, turn = {-kick.yaw, -kick.pitch};
        look = (rsv_turn){look.yaw + kick.yaw + turn.yaw, look.pitch + kick.pitch + turn.pitch};
        self->inputs[0] = (rsv_weapon_input){.buttons = tick < 150, .turn = turn};
        uint32_t rounds = range_fire(self);
        kick = self->outputs[0].kick;
        assert_int_equal(kick.yaw != 0 || kick.pitch != 0, rounds);
        kicks += rounds;
    }
    assert_int_equal(kicks, 25);
    assert_turn(look, 0, 0);
    assert_turn(range_player(self, 0).recoil, 0, 0);
    range_close(self);
}

TEST(only_opposing_input_uses_up_recoil_and_it_never_goes_past_zero)
{
    range *self = with_pattern(600);
    assert_turn(kicks_over(self, 13), 0.03, 0.07);
    self->inputs[0].turn = (rsv_turn){0.5f, -0.02f};
    kicks_over(self, 1);
    assert_turn(range_player(self, 0).recoil, 0.03, 0.05);
    self->inputs[0].turn = (rsv_turn){-0.5f, 0.5f};
    kicks_over(self, 1);
    assert_turn(range_player(self, 0).recoil, 0, 0.05);
    range_close(self);
}

TEST(later_rounds_of_a_tick_carry_the_kicks_of_the_earlier)
{
    range *self = with_pattern(4 * 3600);
    assert_int_equal(range_fire(self), 4);
    assert_vec3_near(self->shots[0].aim, xyz(0, 0, 1), 0);
    assert_vec3_near(self->shots[1].aim, xyz(0, sinf(0.01f), cosf(0.01f)), 1e-6);
    float horizontal = cosf(0.07f);
    assert_vec3_near(self->shots[3].aim,
                     xyz(horizontal * sinf(0.03f), sinf(0.07f), horizontal * cosf(0.03f)), 1e-6);
    assert_turn(self->outputs[0].kick, -0.03, 0.07);
    range_close(self);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(kicks_follow_the_start_sequence_and_then_loop),
        cmocka_unit_test(what_is_left_returns_to_zero_once_fire_stops),
        cmocka_unit_test(the_pattern_starts_over_after_a_pause),
        cmocka_unit_test(
            input_that_exactly_opposes_recoil_leaves_the_view_still_and_causes_no_pull_back),
        cmocka_unit_test(only_opposing_input_uses_up_recoil_and_it_never_goes_past_zero),
        cmocka_unit_test(later_rounds_of_a_tick_carry_the_kicks_of_the_earlier),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
