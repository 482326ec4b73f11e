/* From hits to health and death. A person's trunk has a radius of 0.25. */
#include "tests/combat/range.h"

enum { SHOOTER, OTHER, VICTIM, BEHIND };

static range *facing_victim_at(float distance)
{
    range *self = range_open();
    range_start(self);
    range_arm(self, SHOOTER, LASER, RSV_NO_WEAPON);
    range_add_person(self, VICTIM, xyz(0, 0, distance + 0.25f), RSV_RIFLE);
    return self;
}

static float lost(const range *self, uint32_t player)
{
    return 100 - range_player(self, player).health;
}

static float damage_at(float distance)
{
    range *self = facing_victim_at(distance);
    range_tap(self, SHOOTER);
    float damage = lost(self, VICTIM);
    assert_near(rsv_weapon_damage(&self->weapons[LASER], distance), damage, 1e-3);
    range_close(self);
    return damage;
}

static void hurt(range *self, uint32_t instigator, float amount, float fraction)
{
    self->damages[self->damage_count++] = (rsv_damage){
        .player = VICTIM, .instigator = instigator, .amount = amount, .fraction = fraction};
}

TEST(damage_is_full_to_80_metres_and_falls_to_zero_at_300)
{
    assert_near(damage_at(1), 20, 0);
    assert_near(damage_at(80), 20, 1e-3);
    assert_near(damage_at(135), 15, 1e-3);
    assert_near(damage_at(190), 10, 1e-3);
    assert_near(damage_at(300), 0, 1e-3);
    assert_near(damage_at(400), 0, 0);
}

TEST(a_hit_on_the_head_is_multiplied_and_its_event_says_so)
{
    range *self = facing_victim_at(10);
    range_aim(self, SHOOTER, xyz(0, 1.875f, 0), xyz(0, 0, 1));
    self->inputs[SHOOTER].fraction = 0.25f;
    range_tap(self, SHOOTER);
    assert_int_equal(self->resolved.event_count, 1);
    const rsv_combat_event *event = &self->events[0];
    assert_int_equal(event->kind, RSV_EVENT_DAMAGE);
    assert_int_equal(event->player, VICTIM);
    assert_int_equal(event->instigator, SHOOTER);
    assert_int_equal(event->weapon, LASER);
    assert_int_equal(event->part, PERSON_HEAD);
    assert_near(event->amount, 40, 0);
    assert_near(event->fraction, 0.25, 0);
    assert_vec3_near(event->point, xyz(0, 1.875f, 10.125f), 1e-4);
    assert_vec3_near(event->direction, xyz(0, 0, 1), 1e-6);
    assert_near(lost(self, VICTIM), 40, 0);
    range_close(self);
}

TEST(piercing_leaves_each_victim_its_share)
{
    static const rsv_material_rule materials[] = {{0, 0}, {0.5f, 0}};
    range *self = facing_victim_at(10);
    range_add_person(self, BEHIND, xyz(0, 0, 15), RSV_NO_WEAPON);
    scene_add_box(&self->scene, xyz(-1, 0, 5), xyz(1, 2, 5.1f), 1);
    self->rules[RSV_RAIL_GUN].materials = materials;
    self->rules[RSV_RAIL_GUN].material_count = COUNT_OF(materials);
    range_arm(self, SHOOTER, RSV_RAIL_GUN, RSV_NO_WEAPON);
    range_tap(self, SHOOTER);
    assert_near(lost(self, VICTIM), 90 * 0.5, 1e-4);
    assert_near(lost(self, BEHIND), 90 * 0.5 * 0.75, 1e-4);
    assert_int_equal(self->resolved.truncated, 0);

    self->max_hits = 2;
    range_run(self, 90);
    range_tap(self, SHOOTER);
    assert_int_equal(self->resolved.truncated, 1);
    range_close(self);
}

static void assert_earlier_is_credited(uint32_t earlier, uint32_t later)
{
    range *self = facing_victim_at(10);
    for (uint32_t player = SHOOTER; player <= OTHER; player++) {
        range_arm(self, player, RSV_RAIL_GUN, RSV_NO_WEAPON);
        range_aim(self, player, xyz(0, 1.875f, 0), xyz(0, 0, 1));
    }
    self->inputs[earlier] = (rsv_weapon_input){.buttons = RSV_INPUT_FIRE, .fraction = 0.3f};
    self->inputs[later] = (rsv_weapon_input){.buttons = RSV_INPUT_FIRE, .fraction = 0.6f};
    range_tick(self);
    assert_int_equal(self->fired.shot_count, 2);
    assert_int_equal(self->resolved.event_count, 2);
    assert_near(self->events[0].amount, 100, 0);
    assert_int_equal(self->events[1].kind, RSV_EVENT_DEATH);
    assert_int_equal(self->events[1].instigator, earlier);
    assert_int_equal(range_player(self, VICTIM).killer, earlier);
    assert_false(range_player(self, VICTIM).alive);
    range_close(self);
}

TEST(two_lethal_hits_in_one_tick_make_one_death_credited_to_the_earlier)
{
    assert_earlier_is_credited(SHOOTER, OTHER);
    assert_earlier_is_credited(OTHER, SHOOTER);
}

TEST(bullets_projectiles_and_own_damage_share_one_order)
{
    range *self = facing_victim_at(7.5f); /* half a tick for a dart */
    range_arm(self, OTHER, DART, RSV_NO_WEAPON);
    self->inputs[OTHER].buttons = RSV_INPUT_FIRE;
    self->inputs[SHOOTER] = (rsv_weapon_input){.buttons = RSV_INPUT_FIRE, .fraction = 0.6f};
    hurt(self, RSV_NO_PLAYER, 1, 0.7f);
    hurt(self, BEHIND, 1, 0.4f);
    range_tick(self);
    const uint32_t expected[] = {BEHIND, OTHER, SHOOTER, RSV_NO_PLAYER};
    assert_int_equal(self->resolved.event_count, COUNT_OF(expected));
    for (uint32_t i = 0; i < COUNT_OF(expected); i++)
        assert_int_equal(self->events[i].instigator, expected[i]);
    assert_near(self->events[1].fraction, 0.5, 1e-4);
    range_close(self);
}

TEST(many_hits_in_any_order_apply_in_the_order_of_time)
{
    range *self = facing_victim_at(10);
    for (uint32_t i = 0; i < 199; i++)
        hurt(self, OTHER, 0.25f, (float)(i * 73 % 199) / 256);
    range_tick(self);
    assert_int_equal(self->resolved.event_count, 199);
    for (uint32_t i = 0; i < 199; i++)
        assert_near(self->events[i].fraction, i / 256.0, 0);
    range_close(self);
}

TEST(a_full_event_buffer_is_reported_and_loses_no_damage)
{
    range *self = facing_victim_at(10);
    self->max_events = 2;
    for (uint32_t i = 0; i < 5; i++)
        hurt(self, i == 4 ? OTHER : SHOOTER, 20, 0.1f * (float)i);
    range_tick(self);
    assert_int_equal(self->resolved.event_count, 2);
    assert_int_equal(self->resolved.events_dropped, 4);
    assert_near(range_player(self, VICTIM).health, 0, 0);
    assert_int_equal(range_player(self, VICTIM).killer, OTHER);
    range_close(self);
}

TEST(healing_stops_at_full_health_and_raises_no_dead)
{
    range *self = facing_victim_at(10);
    hurt(self, OTHER, 30, 0);
    hurt(self, OTHER, -50, 0.5f);
    range_tick(self);
    assert_int_equal(self->events[1].kind, RSV_EVENT_HEAL);
    assert_near(self->events[1].amount, 30, 0);
    hurt(self, OTHER, INFINITY, 0);
    hurt(self, OTHER, -50, 0.5f);
    range_tick(self);
    assert_int_equal(range_count_events(self, RSV_EVENT_HEAL), 0);
    assert_near(range_player(self, VICTIM).health, 0, 0);
    range_close(self);
}

TEST(the_dead_fire_no_more_until_they_spawn)
{
    range *self = facing_victim_at(10);
    self->inputs[VICTIM].buttons = RSV_INPUT_FIRE;
    hurt(self, OTHER, 100, 0);
    range_tick(self);
    for (int tick = 0; tick < 30; tick++)
        assert_int_equal(range_fire(self), 0);
    range_arm(self, VICTIM, RSV_RIFLE, RSV_NO_WEAPON);
    assert_int_equal(range_fire(self), 1);
    assert_int_equal(range_player(self, VICTIM).killer, RSV_NO_PLAYER);
    range_close(self);
}

TEST(a_shot_rewound_to_an_earlier_life_spares_the_new_one)
{
    range *self = facing_victim_at(10);
    range_run(self, 10);
    rsv_spawn_desc again = {
        .size = sizeof again, .player = VICTIM, .body = range_player(self, VICTIM).body};
    assert_ok(rsv_combat_spawn(self->combat, self->state, &again, NULL));
    self->inputs[SHOOTER].buttons = RSV_INPUT_FIRE;
    range_tick_rewound(self, 1);
    assert_int_equal(self->results[0].hit_count, 1);
    assert_near(lost(self, VICTIM), 0, 0);
    range_run(self, 5);
    range_tick_rewound(self, 6);
    assert_near(lost(self, VICTIM), 20, 0);
    range_close(self);
}

TEST(a_character_that_is_no_player_gets_an_event_for_the_games_own_health)
{
    range *self = facing_victim_at(10);
    rsv_body_id stranger = scene_add_person(&self->scene, xyz(0, 0, 5));
    range_tap(self, SHOOTER);
    assert_int_equal(self->resolved.event_count, 1);
    assert_int_equal(self->events[0].kind, RSV_EVENT_HIT);
    assert_int_equal(self->events[0].player, RSV_NO_PLAYER);
    assert_body(self->events[0].body, stranger);
    assert_near(self->events[0].amount, 20, 0);
    range_close(self);
}

TEST(a_crate_can_have_health_and_a_body_follows_its_last_spawn)
{
    range *self = facing_victim_at(10);
    rsv_spawn_desc crate = {.size = sizeof crate, .player = OTHER, .health = 30};
    for (int i = 0; i < 15; i++) /* so that the crate shares a bucket with the victim */
        scene_add_ball(&self->scene, xyz(50, (float)i, 0), 0.1f);
    crate.body = scene_add_box(&self->scene, xyz(-1, 0, 5), xyz(1, 2, 6), 0);
    assert_ok(rsv_combat_spawn(self->combat, self->state, &crate, NULL));
    crate.player = BEHIND;
    assert_ok(rsv_combat_spawn(self->combat, self->state, &crate, NULL));
    self->inputs[SHOOTER].buttons = RSV_INPUT_FIRE;
    assert_int_equal(range_ticks_before_event(self, RSV_EVENT_DEATH), 6);
    assert_int_equal(self->events[1].player, BEHIND);
    assert_near(range_player(self, OTHER).health, 30, 0);
    assert_ok(rsv_body_remove(self->scene.world, crate.body, NULL));
    range_run(self, 6);
    assert_near(lost(self, VICTIM), 20, 0);
    range_close(self);
}

TEST(bad_shots_and_damages_are_counted_and_harm_no_neighbour)
{
    range *self = facing_victim_at(10);
    range_arm(self, OTHER, LASER, RSV_NO_WEAPON);
    self->aims[OTHER].aim.x = NAN;
    self->inputs[OTHER].buttons = RSV_INPUT_FIRE;
    hurt(self, OTHER, NAN, 0);
    hurt(self, OTHER, 5, -1);
    hurt(self, RANGE_PLAYERS, 5, 0);
    hurt(self, OTHER, 5, 0);
    range_tap(self, SHOOTER);
    assert_int_equal(self->resolved.invalid, 4);
    assert_near(lost(self, VICTIM), 25, 0);
    range_close(self);
}

TEST(a_life_that_starts_after_skipped_ticks_is_spared_until_its_first)
{
    for (uint32_t back = 0; back < 9; back++) {
        range *self = facing_victim_at(10);
        range_run(self, 10);
        rsv_spawn_desc again = {
            .size = sizeof again, .player = VICTIM, .body = range_player(self, VICTIM).body};
        assert_ok(rsv_combat_spawn(self->combat, self->state, &again, NULL));
        self->tick = 15;
        range_run(self, 2);
        self->inputs[SHOOTER].buttons = RSV_INPUT_FIRE;
        range_tick_rewound(self, back);
        assert_int_equal(self->results[0].hit_count, 1);
        assert_near(lost(self, VICTIM), 17 - back >= 15 ? 20 : 0, 0);
        range_close(self);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(damage_is_full_to_80_metres_and_falls_to_zero_at_300),
        cmocka_unit_test(a_hit_on_the_head_is_multiplied_and_its_event_says_so),
        cmocka_unit_test(piercing_leaves_each_victim_its_share),
        cmocka_unit_test(two_lethal_hits_in_one_tick_make_one_death_credited_to_the_earlier),
        cmocka_unit_test(bullets_projectiles_and_own_damage_share_one_order),
        cmocka_unit_test(many_hits_in_any_order_apply_in_the_order_of_time),
        cmocka_unit_test(a_full_event_buffer_is_reported_and_loses_no_damage),
        cmocka_unit_test(healing_stops_at_full_health_and_raises_no_dead),
        cmocka_unit_test(the_dead_fire_no_more_until_they_spawn),
        cmocka_unit_test(a_shot_rewound_to_an_earlier_life_spares_the_new_one),
        cmocka_unit_test(a_character_that_is_no_player_gets_an_event_for_the_games_own_health),
        cmocka_unit_test(a_crate_can_have_health_and_a_body_follows_its_last_spawn),
        cmocka_unit_test(bad_shots_and_damages_are_counted_and_harm_no_neighbour),
        cmocka_unit_test(a_life_that_starts_after_skipped_ticks_is_spared_until_its_first),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
