/* Triggers, rates, reloads and dispersion. */
#include "tests/combat/range.h"

static range *armed_with(uint32_t weapon)
{
    range *self = range_open();
    range_start(self);
    range_arm(self, 0, weapon, RSV_NO_WEAPON);
    return self;
}

static uint32_t shots_in(range *self, uint32_t ticks)
{
    uint32_t shots = 0;
    for (uint32_t i = 0; i < ticks; i++)
        shots += range_fire(self);
    return shots;
}

static void assert_rate_holds(uint32_t rounds_per_minute, uint32_t hz)
{
    range *self = range_open();
    self->weapons[LASER].rounds_per_minute = (float)rounds_per_minute;
    self->weapons[LASER].magazine = 100000;
    self->desc.ticks_per_second = (float)hz;
    range_start(self);
    range_arm(self, 0, LASER, RSV_NO_WEAPON);
    self->inputs[0].buttons = RSV_INPUT_FIRE;
    for (int minute = 0; minute < 3; minute++)
        assert_int_equal(shots_in(self, 60 * hz), rounds_per_minute);
    range_close(self);
}

TEST(seven_hundred_rounds_a_minute_is_seven_hundred_at_any_tick_rate)
{
    assert_rate_holds(700, 30);
    assert_rate_holds(700, 60);
    assert_rate_holds(700, 128);
    assert_rate_holds(600, 64);
}

TEST(a_weapon_faster_than_the_tick_fires_several_rounds_in_one)
{
    assert_rate_holds(4000, 30);
}

TEST(each_round_has_its_time_within_the_tick)
{
    range *self = range_open();
    self->weapons[LASER].rounds_per_minute = 1600; /* 2.25 ticks */
    range_start(self);
    range_arm(self, 0, LASER, RSV_NO_WEAPON);
    self->inputs[0] = (rsv_weapon_input){.buttons = RSV_INPUT_FIRE, .fraction = 0.5f};
    assert_int_equal(range_fire(self), 1);
    assert_near(self->sources[0].fraction, 0.5, 0);
    assert_int_equal(range_ticks_before_output(self, 0, RSV_OUTPUT_FIRED), 1); /* at 2.75 */
    assert_near(self->sources[0].fraction, 0.75, 0);
    assert_int_equal(range_ticks_before_output(self, 0, RSV_OUTPUT_FIRED), 2); /* at 5 */
    assert_near(self->sources[0].fraction, 0, 0);
    range_close(self);
}

TEST(a_pause_saves_up_no_rounds)
{
    range *self = armed_with(RSV_RIFLE);
    shots_in(self, 600);
    self->inputs[0].buttons = RSV_INPUT_FIRE;
    assert_int_equal(shots_in(self, 6), 1);
    range_close(self);
}

TEST(a_single_trigger_fires_once_for_each_press_and_never_above_its_rate)
{
    range *self = armed_with(RSV_PISTOL); /* 9 ticks a round */
    self->inputs[0].buttons = RSV_INPUT_FIRE;
    assert_int_equal(shots_in(self, 100), 1);
    uint32_t shots = 0;
    for (uint32_t tick = 0; tick < 40;
         tick++) { /* presses at 1, 3, 5...: rounds at 1, 11, 21, 31 */
        self->inputs[0].buttons = tick % 2 ? RSV_INPUT_FIRE : 0;
        shots += range_fire(self);
    }
    assert_int_equal(shots, 4);
    range_close(self);
}

TEST(a_shotgun_round_is_pellets_that_differ_only_in_their_number)
{
    range *self = armed_with(RSV_SHOTGUN);
    self->aims[0].ignore_layers = 5;
    self->inputs[0].buttons = RSV_INPUT_FIRE;
    assert_int_equal(range_fire(self), 8);
    for (uint32_t i = 0; i < 8; i++) {
        rsv_shot expected = self->aims[0];
        expected.rules = RSV_SHOTGUN;
        expected.spread = 4 * RSV_DEGREE;
        expected.seed = self->shots[0].seed;
        expected.pellet = i;
        assert_memory_equal(&self->shots[i], &expected, sizeof expected);
    }
    assert_int_equal(range_player(self, 0).item.magazine, 5);
    range_close(self);
}

TEST(an_empty_magazine_reloads_by_itself_and_fire_goes_on)
{
    range *self = armed_with(RSV_RIFLE);
    self->inputs[0].buttons = RSV_INPUT_FIRE;
    assert_int_equal(range_ticks_before_output(self, 0, RSV_OUTPUT_RELOAD_STARTED), 29 * 6);
    assert_int_equal(shots_in(self, 119), 0);
    assert_int_equal(range_fire(self), 1);
    assert_int_equal(self->outputs[0].flags, RSV_OUTPUT_RELOADED | RSV_OUTPUT_FIRED);
    assert_int_equal(range_player(self, 0).item.magazine, 29);
    assert_int_equal(range_player(self, 0).item.reserve, 90);
    assert_int_equal(shots_in(self, 3600), 29 + 90);
    range_close(self);
}

TEST(a_reload_moves_only_the_rounds_that_there_are)
{
    range *self = range_open();
    self->weapons[LASER].reserve = 3;
    self->weapons[LASER].reload_time = 0.7f;
    range_start(self);
    range_arm(self, 0, LASER, RSV_NO_WEAPON);
    self->inputs[0].buttons = RSV_INPUT_RELOAD;
    range_fire(self);
    assert_int_equal(self->outputs[0].flags, 0);
    self->inputs[0].buttons = RSV_INPUT_FIRE;
    assert_int_equal(shots_in(self, 30), 5);
    self->inputs[0].buttons = RSV_INPUT_RELOAD;
    assert_int_equal(range_ticks_before_output(self, 0, RSV_OUTPUT_RELOADED), 42);
    assert_int_equal(range_player(self, 0).item.magazine, 28);
    assert_int_equal(range_player(self, 0).item.reserve, 0);
    range_close(self);
}

TEST(an_endless_reserve_never_runs_out)
{
    range *self = range_open();
    self->weapons[LASER].reserve = RSV_ENDLESS;
    self->weapons[LASER].reload_time = 0;
    range_start(self);
    range_arm(self, 0, LASER, RSV_NO_WEAPON);
    self->inputs[0].buttons = RSV_INPUT_FIRE;
    assert_int_equal(shots_in(self, 3600), 600);
    assert_int_equal(range_player(self, 0).item.reserve, RSV_ENDLESS);
    range_close(self);
}

TEST(a_press_on_an_empty_magazine_clicks_once)
{
    range *self = range_open();
    self->weapons[LASER].switches = 0;
    self->weapons[LASER].magazine = 1;
    range_start(self);
    range_arm(self, 0, LASER, RSV_NO_WEAPON);
    range_tap(self, 0);
    range_run(self, 10);
    self->inputs[0].buttons = RSV_INPUT_FIRE;
    assert_int_equal(range_fire(self), 0);
    assert_int_equal(self->outputs[0].flags, RSV_OUTPUT_DRY);
    range_fire(self);
    assert_int_equal(self->outputs[0].flags, 0);
    range_close(self);
}

TEST(a_round_with_no_room_is_reported_and_fired_later)
{
    range *self = armed_with(RSV_SHOTGUN);
    range_arm(self, 1, RSV_SHOTGUN, RSV_NO_WEAPON);
    self->max_shots = 15;
    self->inputs[0].buttons = self->inputs[1].buttons = RSV_INPUT_FIRE;
    assert_int_equal(range_fire(self), 8);
    assert_int_equal(self->fired.rounds_held_back, 1);
    assert_int_equal(self->outputs[1].flags, RSV_OUTPUT_HELD_BACK);
    assert_int_equal(range_player(self, 1).item.magazine, 6);
    assert_int_equal(range_fire(self), 8);
    assert_int_equal(self->sources[0].player, 1);
    range_close(self);
}

TEST(a_bad_input_is_marked_and_harms_no_neighbour)
{
    range *self = armed_with(RSV_RIFLE);
    for (uint32_t player = 0; player < 5; player++) {
        range_arm(self, player, RSV_RIFLE, RSV_NO_WEAPON);
        self->inputs[player].buttons = RSV_INPUT_FIRE;
    }
    self->inputs[0].turn.pitch = NAN;
    self->inputs[1].fraction = 1.5f;
    self->inputs[3].buttons |= 1024;
    self->inputs[4] = (rsv_weapon_input){.buttons = RSV_INPUT_SWITCH | RSV_INPUT_FIRE, .slot = 4};
    assert_int_equal(range_fire(self), 1);
    assert_int_equal(self->sources[0].player, 2);
    assert_int_equal(self->fired.invalid, 4);
    const rsv_status expected[] = {RSV_BAD_NUMBER, RSV_BAD_NUMBER, RSV_OK, RSV_BAD_ARGUMENT,
                                   RSV_BAD_ARGUMENT};
    for (uint32_t player = 0; player < 5; player++)
        assert_status(self->outputs[player].status, expected[player]);
    assert_near(range_player(self, 0).recoil.pitch, 0, 0);
    range_close(self);
}

static float next_spread_in_degrees(range *self)
{
    range_ticks_before_output(self, 0, RSV_OUTPUT_FIRED);
    return self->shots[0].spread / RSV_DEGREE;
}

TEST(dispersion_grows_by_half_a_degree_a_round_up_to_seven)
{
    range *self = armed_with(RSV_RIFLE);
    self->inputs[0].buttons = RSV_INPUT_FIRE;
    for (int round = 0; round < 20; round++)
        assert_near(next_spread_in_degrees(self), round < 12 ? 1 + 0.5 * round : 7, 1e-4);
    range_close(self);
}

TEST(dispersion_recovers_ten_degrees_a_second_once_fire_stops)
{
    range *self = armed_with(RSV_RIFLE);
    self->inputs[0].buttons = RSV_INPUT_FIRE;
    assert_int_equal(shots_in(self, 90), 15); /* the next round would be due now */
    self->inputs[0].buttons = 0;
    shots_in(self, 15);
    assert_near(range_player(self, 0).dispersion / RSV_DEGREE, 7 - 2.5, 1e-4);
    self->inputs[0].buttons = RSV_INPUT_FIRE;
    assert_near(next_spread_in_degrees(self), 4.5, 1e-4);
    self->inputs[0].buttons = 0;
    shots_in(self, 60);
    assert_near(range_player(self, 0).dispersion / RSV_DEGREE, 1, 1e-5);
    range_close(self);
}

static float first_spread(uint32_t stance, float rest_degrees)
{
    range *self = range_open();
    self->weapons[RSV_RIFLE].dispersion_rest = rest_degrees * RSV_DEGREE;
    range_start(self);
    range_arm(self, 0, RSV_RIFLE, RSV_NO_WEAPON);
    self->inputs[0].buttons = RSV_INPUT_FIRE | stance;
    float spread = next_spread_in_degrees(self);
    range_close(self);
    return spread;
}

TEST(stance_multiplies_dispersion_within_its_bounds)
{
    assert_near(first_spread(RSV_INPUT_RUNNING, 1), 5, 1e-4);
    assert_near(first_spread(RSV_INPUT_AIRBORNE, 1), 4, 1e-4);
    assert_near(first_spread(RSV_INPUT_AIMING, 1), 0.5, 1e-4);
    assert_near(first_spread(RSV_INPUT_RUNNING | RSV_INPUT_AIMING, 1), 2.5, 1e-4);
    assert_near(first_spread(RSV_INPUT_RUNNING | RSV_INPUT_AIRBORNE, 1), 15, 1e-4);
    assert_near(first_spread(RSV_INPUT_AIMING, 0.4f), 0.3, 1e-4);
}

TEST(no_two_rounds_share_a_seed)
{
    range *self = armed_with(RSV_RIFLE);
    range_arm(self, 1, RSV_RIFLE, RSV_NO_WEAPON);
    self->inputs[0].buttons = self->inputs[1].buttons = RSV_INPUT_FIRE;
    uint64_t seeds[40];
    for (uint32_t count = 0; count < COUNT_OF(seeds);)
        for (uint32_t i = 0, shots = range_fire(self); i < shots; i++)
            seeds[count++] = self->shots[i].seed;
    for (uint32_t i = 0; i < COUNT_OF(seeds); i++)
        for (uint32_t j = 0; j < i; j++)
            assert_true(seeds[i] != seeds[j]);
    range_close(self);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(seven_hundred_rounds_a_minute_is_seven_hundred_at_any_tick_rate),
        cmocka_unit_test(a_weapon_faster_than_the_tick_fires_several_rounds_in_one),
        cmocka_unit_test(each_round_has_its_time_within_the_tick),
        cmocka_unit_test(a_pause_saves_up_no_rounds),
        cmocka_unit_test(a_single_trigger_fires_once_for_each_press_and_never_above_its_rate),
        cmocka_unit_test(a_shotgun_round_is_pellets_that_differ_only_in_their_number),
        cmocka_unit_test(an_empty_magazine_reloads_by_itself_and_fire_goes_on),
        cmocka_unit_test(a_reload_moves_only_the_rounds_that_there_are),
        cmocka_unit_test(an_endless_reserve_never_runs_out),
        cmocka_unit_test(a_press_on_an_empty_magazine_clicks_once),
        cmocka_unit_test(a_round_with_no_room_is_reported_and_fired_later),
        cmocka_unit_test(a_bad_input_is_marked_and_harms_no_neighbour),
        cmocka_unit_test(dispersion_grows_by_half_a_degree_a_round_up_to_seven),
        cmocka_unit_test(dispersion_recovers_ten_degrees_a_second_once_fire_stops),
        cmocka_unit_test(stance_multiplies_dispersion_within_its_bounds),
        cmocka_unit_test(no_two_rounds_share_a_seed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
