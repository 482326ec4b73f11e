/* Slots, switches, pick-ups and drops. */
#include "tests/combat/range.h"

static range *with_rifle_and_pistol(void)
{
    range *self = range_open();
    range_start(self);
    range_arm(self, 0, RSV_RIFLE, RSV_PISTOL);
    return self;
}

static void ask_for(range *self, uint32_t slot, uint32_t more_buttons)
{
    self->inputs[0] = (rsv_weapon_input){.buttons = RSV_INPUT_SWITCH | more_buttons, .slot = slot};
}

static rsv_item swap(range *self, uint32_t player, uint32_t slot, rsv_item item)
{
    assert_ok(rsv_combat_swap_item(self->combat, self->state, player, slot, &item, NULL));
    return item;
}

static void assert_item(rsv_item item, uint32_t weapon, uint32_t magazine, uint32_t reserve)
{
    assert_int_equal(item.weapon, weapon);
    assert_int_equal(item.magazine, magazine);
    assert_int_equal(item.reserve, reserve);
}

TEST(a_switch_takes_the_new_weapons_time)
{
    range *self = with_rifle_and_pistol();
    ask_for(self, 1, RSV_INPUT_FIRE);
    assert_int_equal(range_fire(self), 0);
    assert_int_equal(self->outputs[0].flags, RSV_OUTPUT_SWITCH_STARTED);
    assert_int_equal(range_player(self, 0).activity, RSV_ACTIVITY_SWITCHING);
    assert_near(range_player(self, 0).time_left, 14 / 60.0, 1e-6);
    assert_int_equal(range_ticks_before_output(self, 0, RSV_OUTPUT_FIRED), 14);
    assert_int_equal(self->outputs[0].flags, RSV_OUTPUT_SWITCHED | RSV_OUTPUT_FIRED);
    assert_int_equal(self->sources[0].weapon, RSV_PISTOL);
    assert_int_equal(self->sources[0].slot, 1);
    range_close(self);
}

TEST(a_switch_to_an_empty_slot_does_nothing)
{
    range *self = with_rifle_and_pistol();
    ask_for(self, 2, RSV_INPUT_FIRE);
    range_fire(self);
    assert_int_equal(self->outputs[0].flags, RSV_OUTPUT_FIRED);
    assert_int_equal(range_player(self, 0).slot, 0);
    range_close(self);
}

TEST(a_switch_cuts_a_reload_short_and_moves_no_rounds)
{
    range *self = with_rifle_and_pistol();
    range_tap(self, 0);
    self->inputs[0].buttons = RSV_INPUT_RELOAD;
    range_run(self, 119);
    ask_for(self, 1, 0);
    range_fire(self);
    assert_int_equal(self->outputs[0].flags, RSV_OUTPUT_RELOAD_CUT | RSV_OUTPUT_SWITCH_STARTED);
    ask_for(self, 0, 0);
    range_run(self, 200);
    assert_item(range_player(self, 0).item, RSV_RIFLE, 29, 120);
    range_close(self);
}

TEST(switching_away_and_back_does_not_beat_the_rate)
{
    range *self = with_rifle_and_pistol();
    range_arm(self, 0, RSV_RAIL_GUN, RSV_PISTOL); /* 90 ticks a round */
    range_tap(self, 0);
    ask_for(self, 1, 0);
    range_fire(self);
    ask_for(self, 0, RSV_INPUT_FIRE);
    assert_int_equal(range_ticks_before_output(self, 0, RSV_OUTPUT_FIRED), 88);
    range_close(self);
}

TEST(a_dropped_weapon_keeps_its_ammunition_for_whoever_picks_it_up)
{
    range *self = with_rifle_and_pistol();
    range_arm(self, 1, RSV_SHOTGUN, RSV_NO_WEAPON);
    self->inputs[0].buttons = self->inputs[1].buttons = RSV_INPUT_FIRE;
    range_run(self, 18);
    rsv_item ground = swap(self, 0, 0, (rsv_item){.weapon = RSV_NO_WEAPON});
    assert_item(ground, RSV_RIFLE, 27, 120);
    assert_item(range_player(self, 0).item, RSV_NO_WEAPON, 0, 0);

    assert_item(swap(self, 1, 0, ground), RSV_SHOTGUN, 5, 24);
    assert_int_equal(range_ticks_before_output(self, 1, RSV_OUTPUT_FIRED), 30);
    assert_int_equal(self->fired.shot_count, 1);
    assert_item(rsv_combat_get_item(self->combat, self->state, 1, 0), RSV_RIFLE, 26, 120);
    range_close(self);
}

TEST(picking_up_ammunition_or_a_spare_weapon_interrupts_nothing)
{
    range *self = with_rifle_and_pistol();
    self->inputs[0].buttons = RSV_INPUT_FIRE;
    range_fire(self);
    swap(self, 0, 0, (rsv_item){RSV_RIFLE, 29, 500});
    swap(self, 0, 3, (rsv_item){RSV_SHOTGUN, 1, 0});
    assert_int_equal(range_ticks_before_output(self, 0, RSV_OUTPUT_FIRED), 5);
    assert_item(range_player(self, 0).item, RSV_RIFLE, 28, 500);
    range_close(self);
}

TEST(an_item_that_cannot_be_is_refused_and_nothing_is_lost)
{
    range *self = with_rifle_and_pistol();
    rsv_error error;
    rsv_item item = {RSV_PISTOL, 13, 0};
    assert_refused(rsv_combat_swap_item(self->combat, self->state, 0, 0, &item, &error),
                   RSV_BAD_NUMBER, error, "magazine is 13");
    assert_refused(rsv_combat_swap_item(self->combat, self->state, 0, 4, &item, &error),
                   RSV_BAD_ARGUMENT, error, "slot is 4");
    assert_refused(rsv_combat_swap_item(self->combat, self->state, 8, 0, &item, &error),
                   RSV_BAD_ARGUMENT, error, "player is 8");
    item.weapon = 99;
    assert_refused(rsv_combat_swap_item(self->combat, self->state, 0, 0, &item, &error),
                   RSV_BAD_ARGUMENT, error, "weapon is 99");
    assert_item(item, 99, 13, 0);
    assert_item(range_player(self, 0).item, RSV_RIFLE, 30, 120);
    range_close(self);
}

TEST(a_grenade_that_is_put_away_is_not_thrown)
{
    range *self = with_rifle_and_pistol();
    range_arm(self, 0, RSV_EXPLOSIVE_GRENADE, RSV_PISTOL);
    range_tap(self, 0);
    assert_int_equal(range_player(self, 0).activity, RSV_ACTIVITY_ARMED);
    ask_for(self, 1, 0);
    range_run(self, 30);
    assert_int_equal(range_projectile_count(self), 0);
    assert_item(rsv_combat_get_item(self->combat, self->state, 0, 0), RSV_EXPLOSIVE_GRENADE, 1, 2);
    range_close(self);
}

/* Fires the rail gun, then each of `others` more weapons in its place, and takes the rail gun back
 * into `slot`. Returns the ticks between its two rounds. */
static uint32_t ticks_between_rail_rounds(uint32_t others, uint32_t slot)
{
    const uint32_t spares[] = {RSV_SHOTGUN, RSV_PISTOL, RSV_RIFLE, LASER};
    range *self = range_open();
    for (uint32_t i = 0; i < RANGE_WEAPONS; i++)
        self->weapons[i].switch_time = 0;
    range_start(self);
    range_arm(self, 0, RSV_RAIL_GUN, RSV_NO_WEAPON);
    range_tap(self, 0);
    range_tick(self);
    rsv_item rail_gun = swap(self, 0, 0, (rsv_item){RSV_NO_WEAPON, 0, 0});
    for (uint32_t i = 0; i < others; i++) {
        swap(self, 0, 0, (rsv_item){spares[i], 1, 0});
        range_tap(self, 0);
        assert_true(self->outputs[0].flags & RSV_OUTPUT_FIRED);
        range_tick(self);
    }
    swap(self, 0, slot, rail_gun);
    ask_for(self, slot, RSV_INPUT_FIRE);
    uint32_t ticks = self->tick + range_ticks_before_output(self, 0, RSV_OUTPUT_FIRED);
    range_close(self);
    return ticks;
}

TEST(no_way_of_dropping_a_gun_beats_its_rate)
{
    for (uint32_t others = 0; others < 4; others++)
        for (uint32_t slot = 0; slot < 2; slot++)
            assert_int_equal(ticks_between_rail_rounds(others, slot), 90);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_switch_takes_the_new_weapons_time),
        cmocka_unit_test(a_switch_to_an_empty_slot_does_nothing),
        cmocka_unit_test(a_switch_cuts_a_reload_short_and_moves_no_rounds),
        cmocka_unit_test(switching_away_and_back_does_not_beat_the_rate),
        cmocka_unit_test(a_dropped_weapon_keeps_its_ammunition_for_whoever_picks_it_up),
        cmocka_unit_test(picking_up_ammunition_or_a_spare_weapon_interrupts_nothing),
        cmocka_unit_test(an_item_that_cannot_be_is_refused_and_nothing_is_lost),
        cmocka_unit_test(a_grenade_that_is_put_away_is_not_thrown),
        cmocka_unit_test(no_way_of_dropping_a_gun_beats_its_rate),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
