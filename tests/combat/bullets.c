/* What a projectile shares with a hitscan shot: lag compensation, the crosshair rule, penetration.
 */
#include "tests/combat/range.h"
#include "tests/support/random.h"

enum { SHOOTER, VICTIM };

static float lost(const range *self, uint32_t player)
{
    return 100 - range_player(self, player).health;
}

/* The victim crosses the line of fire at 6 m/s, and the shooter leads what it sees exactly. */
static bool hits_a_strafer(float distance, uint32_t lag, float max_lag, uint32_t first_tick)
{
    range *self = range_open();
    self->weapons[DART].speed = 800;
    self->weapons[DART].max_lag = max_lag;
    range_start(self);
    rsv_body_id victim = range_add_person(self, VICTIM, xyz(0, 0, distance), RSV_NO_WEAPON);
    range_arm(self, SHOOTER, DART, RSV_NO_WEAPON);
    range_aim(self, SHOOTER, xyz(0, 1, 0), xyz(6 * distance / 800, 0, distance));
    self->tick = first_tick;
    for (int tick = -20; tick < 20; tick++) {
        scene_move(&self->scene, victim, xyz(0.1f * (float)(tick + (int)lag), 0, distance));
        self->inputs[SHOOTER].buttons = tick == 0 ? RSV_INPUT_FIRE : 0;
        range_tick_rewound(self, lag);
    }
    bool hit = lost(self, VICTIM) > 0;
    range_close(self);
    return hit;
}

TEST(with_exact_lead_a_compensated_round_hits_at_any_lag_up_to_the_cap)
{
    generator random = {1};
    for (uint32_t i = 0; i < 50; i++) {
        float distance = random_between(&random, 10, 200);
        uint32_t first_tick = i % 2 ? 0 : UINT32_MAX - 17;
        assert_true(hits_a_strafer(distance, 0, 0, first_tick));
        assert_false(hits_a_strafer(distance, 9, 0, first_tick));
        assert_true(hits_a_strafer(distance, 9, 0.15f, first_tick));
        assert_true(hits_a_strafer(distance, i % 16, 0.25f, first_tick));
        assert_true(hits_a_strafer(distance, 9, 0.14f, first_tick)); /* 6 cm are not made up for */
        assert_false(hits_a_strafer(distance, 15, 0.15f, first_tick));
    }
}

/* A rocket strikes a wall beside the victim, who has left since the shooter's time. */
static float splash_on_one_who_has_left(bool respawned)
{
    range *self = range_open();
    rsv_weapon *rocket = &self->weapons[DART];
    rocket->blast = RSV_BLAST_EXPLOSIVE;
    rocket->blast_inner = rocket->blast_radius = 5;
    rocket->blast_damage = 30;
    rocket->max_lag = 0.2f;
    range_start(self);
    scene_add_backdrop(&self->scene, 20, 0);
    rsv_body_id victim = range_add_person(self, VICTIM, xyz(2, 0, 19), RSV_NO_WEAPON);
    range_arm(self, SHOOTER, DART, RSV_NO_WEAPON);
    range_run(self, 10);
    scene_move(&self->scene, victim, xyz(50, 0, 0));
    rsv_spawn_desc again = {.size = sizeof again, .player = VICTIM, .body = victim};
    if (respawned)
        assert_ok(rsv_combat_spawn(self->combat, self->state, &again, NULL));
    range_run(self, 4);
    self->inputs[SHOOTER].buttons = RSV_INPUT_FIRE;
    range_tick_rewound(self, 9);
    range_tick(self);
    assert_int_equal(range_count_events(self, RSV_EVENT_BLAST), 1);
    float damage = lost(self, VICTIM);
    range_close(self);
    return damage;
}

TEST(a_compensated_rocket_explodes_in_its_shooters_time_and_spares_a_new_life)
{
    assert_near(splash_on_one_who_has_left(false), 30, 0);
    assert_near(splash_on_one_who_has_left(true), 0, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(with_exact_lead_a_compensated_round_hits_at_any_lag_up_to_the_cap),
        cmocka_unit_test(a_compensated_rocket_explodes_in_its_shooters_time_and_spares_a_new_life),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
