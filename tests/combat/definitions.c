/* Presets, and what is refused. */
#include <string.h>

#include "tests/combat/range.h"
#include "tests/support/allocator.h"

static rsv_weapon preset(rsv_weapon_kind kind, float units_per_metre)
{
    rsv_weapon weapon = {.size = sizeof weapon};
    assert_ok(rsv_weapon_preset(&weapon, NULL, kind, units_per_metre, NULL));
    return weapon;
}

#define assert_field_refused(kind, field, value)                                                   \
    do {                                                                                           \
        rsv_weapon weapon = preset(kind, 1);                                                       \
        weapon.field = value;                                                                      \
        rsv_error error = {0};                                                                     \
        assert_int_not_equal(rsv_weapon_check(&weapon, &error), RSV_OK);                           \
        assert_non_null(strstr(error.message, #field));                                            \
    } while (0)

TEST(every_preset_makes_sense_and_scales_with_the_unit)
{
    for (rsv_weapon_kind kind = RSV_RIFLE; kind <= RSV_SMOKE_GRENADE; kind++) {
        rsv_weapon weapon = preset(kind, 100);
        assert_ok(rsv_weapon_check(&weapon, NULL));
    }
    assert_near(preset(RSV_RIFLE, 100).falloff_end, 30000, 0);
    assert_near(preset(RSV_FLASH_GRENADE, 100).blast_radius, 2500, 0);
    assert_near(preset(RSV_FLASH_GRENADE, 100).gravity, 981, 1e-3);
    rsv_weapon weapon = {.size = sizeof weapon};
    rsv_error error;
    assert_refused(rsv_weapon_preset(&weapon, NULL, 7, 1, &error), RSV_BAD_ARGUMENT, error,
                   "kind 7");
    assert_refused(rsv_weapon_preset(&weapon, NULL, RSV_RIFLE, NAN, &error), RSV_BAD_NUMBER, error,
                   "units_per_metre");
}

TEST(a_definition_that_makes_no_sense_is_refused_by_its_field)
{
    static const rsv_turn bad_kicks[9] = {[8] = {0, NAN}};
    assert_field_refused(RSV_RIFLE, rounds_per_minute, -600);
    assert_field_refused(RSV_RIFLE, rounds_per_minute, 0);
    assert_field_refused(RSV_RIFLE, recoil_loop_count, 0);
    assert_field_refused(RSV_RIFLE, recoil_loop, NULL);
    assert_field_refused(RSV_RIFLE, recoil_start, bad_kicks);
    assert_field_refused(RSV_RIFLE, damage, NAN);
    assert_field_refused(RSV_RIFLE, magazine, 0);
    assert_field_refused(RSV_RIFLE, pellets, 0);
    assert_field_refused(RSV_RIFLE, trigger, 3);
    assert_field_refused(RSV_RIFLE, falloff_end, 79);
    assert_field_refused(RSV_RIFLE, dispersion_peak, 0);
    assert_field_refused(RSV_RIFLE, dispersion_max, 0);
    assert_field_refused(RSV_RIFLE, size, 8);
    assert_field_refused(RSV_SMOKE_GRENADE, speed, 0);
    assert_field_refused(RSV_SMOKE_GRENADE, lifetime, 0);
    assert_field_refused(RSV_SMOKE_GRENADE, min_fuse, 9);
    assert_field_refused(RSV_SMOKE_GRENADE, bounce, 1.5f);
    assert_field_refused(RSV_SMOKE_GRENADE, blast_time, 0);
    assert_field_refused(RSV_FLASH_GRENADE, blast_radius, 9);
}

/* Guards against a field that is added but never checked. */
TEST(a_nan_in_any_field_is_refused)
{
    for (size_t at = 0; at < sizeof(rsv_weapon); at += sizeof(float)) {
        bool any_value_goes =
            at == offsetof(rsv_weapon, magazine) || at == offsetof(rsv_weapon, reserve) ||
            (at >= offsetof(rsv_weapon, recoil_start) && at < offsetof(rsv_weapon, damage));
        if (any_value_goes)
            continue;
        rsv_weapon weapon = preset(RSV_RIFLE, 1);
        memcpy((char *)&weapon + at, &(float){NAN}, sizeof(float));
        assert_int_not_equal(rsv_weapon_check(&weapon, NULL), RSV_OK);
    }
}

static void assert_create_refused(rsv_combat_desc desc, rsv_status status, const char *words)
{
    rsv_combat *combat = (rsv_combat *)&desc;
    rsv_error error;
    assert_refused(rsv_combat_create(&desc, &combat, &error), status, error, words);
    assert_null(combat);
}

TEST(a_combat_that_makes_no_sense_is_refused_by_its_field)
{
    range *self = range_open();
    rsv_combat_desc desc = self->desc;
    desc.up.y = 0;
    assert_create_refused(desc, RSV_NO_DIRECTION, "up");
    desc = self->desc;
    desc.ticks_per_second = -60;
    assert_create_refused(desc, RSV_BAD_NUMBER, "ticks_per_second");
    desc = self->desc;
    desc.max_players = RSV_MAX_PLAYERS + 1;
    assert_create_refused(desc, RSV_OVER_LIMIT, "max_players");
    self->parts[2] = -1;
    assert_create_refused(self->desc, RSV_BAD_NUMBER, "part_multipliers[2]");
    self->weapons[3].reload_time = -1;
    assert_create_refused(self->desc, RSV_BAD_NUMBER, "weapon 3: reload_time");
    range_close(self);
}

TEST(a_state_may_come_up_to_2_gib_and_no_further)
{
    rsv_combat_desc desc = {sizeof desc, .max_players = RSV_MAX_PLAYERS, .max_shots = 1,
                            .hit_ring_length = 4};
    const uint64_t limit = (uint64_t)1 << 31, step = RSV_MAX_PLAYERS * sizeof(rsv_hit_record);
    uint64_t bytes = 0;
    for (; bytes + step < limit; desc.hit_ring_length++) {
        rsv_combat *combat;
        assert_ok(rsv_combat_create(&desc, &combat, NULL));
        bytes = rsv_combat_state_size(combat);
        rsv_combat_destroy(combat);
    }
    assert_true(bytes < limit);
    assert_create_refused(desc, RSV_OVER_LIMIT, "2 GiB");

    /* Here the bytes do not fit 32 bits. */
    desc.slot_count = RSV_MAX_SLOTS;
    desc.tracer_ring_length = RSV_MAX_RING_LENGTH;
    assert_create_refused(desc, RSV_OVER_LIMIT, "2 GiB");
}

TEST(only_creation_allocates_and_the_definitions_are_copied)
{
    counting_allocator counter;
    counting_allocator_init(&counter);
    range *self = range_open();
    rsv_turn kick = {0, 0.25f};
    self->weapons[DART].recoil_loop = &kick;
    self->desc.allocator = &counter.allocator;
    counter.fail_at = 1;
    assert_create_refused(self->desc, RSV_OUT_OF_MEMORY, "combat");
    range_start(self);
    kick.pitch = self->weapons[DART].damage = self->parts[PERSON_TRUNK] = NAN;

    range_arm(self, 0, DART, RSV_NO_WEAPON);
    range_add_person(self, 1, xyz(0, 0, 5), RSV_NO_WEAPON);
    range_tap(self, 0);
    assert_near(self->outputs[0].kick.pitch, 0.25, 0);
    assert_near(range_player(self, 1).health, 80, 0);
    assert_int_equal(counter.calls, 2);
    range_close(self);
    assert_int_equal(counter.live_blocks, 0);
}

TEST(health_can_be_used_alone_and_a_wrong_batch_changes_nothing)
{
    range *self = range_open();
    self->desc = (rsv_combat_desc){.size = sizeof self->desc, .max_shots = 1};
    range_start(self);
    rsv_spawn_desc spawn = {.size = sizeof spawn, .player = 200};
    assert_ok(rsv_combat_spawn(self->combat, self->state, &spawn, NULL));
    const rsv_damage falls[2] = {{.player = 200, .instigator = RSV_NO_PLAYER, .amount = 30}};
    rsv_resolve_batch batch = {RSV_RESOLVE_BATCH_SIZES, .damages = falls, .damage_count = 1,
                               .report = &self->resolved};
    rsv_world *world = self->scene.world;
    rsv_scratch *scratch = self->scene.scratch;
    rsv_error error;
    assert_refused(rsv_combat_resolve(self->combat, self->state, world, scratch, &batch, &error),
                   RSV_BAD_TICK, error, "commit");
    scene_commit(&self->scene, 0);
    assert_ok(rsv_combat_resolve(self->combat, self->state, world, scratch, &batch, NULL));
    batch.damage_count = 2;
    assert_refused(rsv_combat_resolve(self->combat, self->state, world, scratch, &batch, &error),
                   RSV_FULL, error, "max_shots is 1");
    batch.event_size = 0;
    assert_refused(rsv_combat_resolve(self->combat, self->state, world, scratch, &batch, &error),
                   RSV_BAD_SIZE, error, "event_size");
    rsv_fire_batch beyond = {RSV_FIRE_BATCH_SIZES, .first_player = UINT32_MAX, .count = 2,
                             .report = &self->fired};
    assert_refused(rsv_combat_fire(self->combat, self->state, &beyond, &error), RSV_BAD_ARGUMENT,
                   error, "max_players is 256");
    assert_near(range_player(self, 200).health, 70, 0);
    range_close(self);
}

/* The same throw in metres with Y up, and in centimetres with Z up. */
static rsv_vec3 resting_place(float unit, rsv_vec3 up, rsv_vec3 ahead)
{
    range *self = range_open();
    scene_close(&self->scene);
    self->scene = scene_open_with((rsv_world_desc){.units_per_metre = unit});
    rsv_weapon *grenade = &self->weapons[RSV_SMOKE_GRENADE];
    assert_ok(
        rsv_weapon_preset(grenade, &self->rules[RSV_SMOKE_GRENADE], RSV_SMOKE_GRENADE, unit, NULL));
    grenade->lifetime = 10;
    self->desc.up = up;
    self->desc.units_per_metre = unit;
    range_start(self);
    scene_add_sheet(&self->scene, xyz(0, 0, 0), rsv_vec3_scale(ahead, 99 * unit),
                    xyz(99 * unit, 0, 0), 0);
    range_arm(self, 0, RSV_SMOKE_GRENADE, RSV_NO_WEAPON);
    range_aim(self, 0, rsv_vec3_scale(up, 1.5f * unit), rsv_vec3_add(up, ahead));
    range_tap(self, 0);
    range_ticks_before_event(self, RSV_EVENT_BLAST);
    rsv_vec3 place = rsv_vec3_scale(self->events[0].point, 1 / unit);
    range_close(self);
    return xyz(place.x, rsv_vec3_dot(place, up), rsv_vec3_dot(place, ahead));
}

TEST(no_axis_is_up_and_no_unit_is_fixed)
{
    rsv_vec3 metres = resting_place(1, xyz(0, 1, 0), xyz(0, 0, 1));
    assert_near(metres.y, 0.05, 2e-3);
    assert_vec3_near(resting_place(100, xyz(0, 0, 1), xyz(0, -1, 0)), metres, 0.01);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_preset_makes_sense_and_scales_with_the_unit),
        cmocka_unit_test(a_definition_that_makes_no_sense_is_refused_by_its_field),
        cmocka_unit_test(a_nan_in_any_field_is_refused),
        cmocka_unit_test(a_combat_that_makes_no_sense_is_refused_by_its_field),
        cmocka_unit_test(a_state_may_come_up_to_2_gib_and_no_further),
        cmocka_unit_test(only_creation_allocates_and_the_definitions_are_copied),
        cmocka_unit_test(health_can_be_used_alone_and_a_wrong_batch_changes_nothing),
        cmocka_unit_test(no_axis_is_up_and_no_unit_is_fixed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
