/* Rings, rollback and prediction. */
#include <stdlib.h>
#include <string.h>

#include "tests/combat/range.h"
#include "tests/support/random.h"

enum { SHOOTER, VICTIM, WOOD = 3 };

/* Round n hits the wall at x = n. */
static void fire_rounds(range *self, int first, int count)
{
    for (int round = first; round < first + count; round++) {
        range_aim(self, SHOOTER, xyz((float)round, 1, 0), xyz(0, 0, 1));
        range_tap(self, SHOOTER);
        range_run(self, 5);
    }
}

static range *facing_a_wall(void)
{
    range *self = range_open();
    range_start(self);
    range_arm(self, SHOOTER, LASER, DART);
    scene_add_box(&self->scene, xyz(-0.5f, 0, 10), xyz(29.5f, 3, 11), WOOD);
    return self;
}

static rsv_ring_reader reader_of(uint32_t player, size_t record_size)
{
    return (rsv_ring_reader){
        .size = sizeof(rsv_ring_reader), .record_size = (uint32_t)record_size, .player = player};
}

static void assert_reads(const range *self, rsv_ring_reader *reader, uint32_t room, uint32_t first,
                         uint32_t count, uint32_t missed)
{
    rsv_tracer_record records[16];
    assert_ok(rsv_combat_read_tracers(self->combat, self->state, reader, records, room, NULL));
    assert_int_equal(reader->count, count);
    assert_int_equal(reader->missed, missed);
    for (uint32_t i = 0; i < count; i++) {
        assert_vec3_near(records[i].end, xyz((float)(first + i), 1, 10), 1e-4);
        assert_vec3_near(records[i].normal, xyz(0, 0, -1), 1e-6);
        assert_int_equal(records[i].material, WOOD);
    }
}

TEST(each_reader_gets_each_record_once)
{
    range *self = facing_a_wall();
    rsv_ring_reader eager = reader_of(SHOOTER, sizeof(rsv_tracer_record)), cramped = eager;
    assert_reads(self, &eager, 16, 0, 0, 0);
    fire_rounds(self, 0, 3);
    assert_reads(self, &eager, 16, 0, 3, 0);
    assert_reads(self, &eager, 16, 0, 0, 0);
    assert_reads(self, &cramped, 2, 0, 2, 0);
    fire_rounds(self, 3, 9);
    assert_reads(self, &eager, 16, 3, 9, 0);
    assert_reads(self, &cramped, 16, 2, 10, 0);
    range_close(self);
}

TEST(a_slow_reader_learns_how_many_records_it_missed)
{
    range *self = facing_a_wall();
    rsv_ring_reader reader = reader_of(SHOOTER, sizeof(rsv_tracer_record));
    fire_rounds(self, 0, 25);
    assert_reads(self, &reader, 16, 15, 10, 15);
    assert_reads(self, &reader, 16, 0, 0, 0);
    range_close(self);
}

TEST(a_reader_that_a_rollback_leaves_ahead_starts_again_from_there)
{
    range *self = facing_a_wall();
    rsv_ring_reader reader = reader_of(SHOOTER, sizeof(rsv_tracer_record));
    fire_rounds(self, 0, 2);
    reader.cursor = 5;
    assert_reads(self, &reader, 16, 0, 0, 0);
    fire_rounds(self, 2, 1);
    assert_reads(self, &reader, 16, 2, 1, 0);
    range_close(self);
}

TEST(each_slot_has_a_ring_and_a_miss_has_no_normal)
{
    range *self = facing_a_wall();
    fire_rounds(self, -5, 1);
    self->inputs[SHOOTER] = (rsv_weapon_input){.buttons = RSV_INPUT_SWITCH, .slot = 1};
    range_run(self, 30);
    fire_rounds(self, 7, 1);
    rsv_ring_reader reader = reader_of(SHOOTER, sizeof(rsv_tracer_record)), darts = reader;
    darts.slot = 1;
    assert_reads(self, &darts, 16, 7, 1, 0);
    rsv_tracer_record miss;
    assert_ok(rsv_combat_read_tracers(self->combat, self->state, &reader, &miss, 1, NULL));
    assert_vec3_near(miss.end, xyz(-5, 1, 500), 1e-3);
    assert_vec3_near(miss.normal, xyz(0, 0, 0), 0);
    assert_int_equal(miss.weapon, LASER);
    range_close(self);
}

TEST(hit_records_keep_the_last_four_relative_to_where_the_shooter_saw_the_body)
{
    range *self = facing_a_wall();
    rsv_body_id body = range_add_person(self, VICTIM, xyz(0, 0, 5), RSV_NO_WEAPON);
    range_run(self, 5);
    self->inputs[SHOOTER].buttons = RSV_INPUT_FIRE;
    for (int tick = 0; tick < 30; tick++) {
        scene_move(&self->scene, body, xyz(0, 0, 5 + 0.1f * (float)tick));
        range_tick_rewound(self, 4);
    }
    rsv_ring_reader reader = reader_of(VICTIM, sizeof(rsv_hit_record));
    rsv_hit_record records[8];
    assert_ok(rsv_combat_read_hits(self->combat, self->state, &reader, records, 8, NULL));
    assert_int_equal(reader.count, 4);
    assert_int_equal(reader.missed, 1);
    for (uint32_t i = 0; i < 4; i++) {
        assert_int_equal(records[i].action, i < 3 ? RSV_EVENT_DAMAGE : RSV_EVENT_DEATH);
        assert_near(records[i].amount, 20, 0);
        assert_vec3_near(records[i].relative_position, xyz(0, 1, -0.25f), 1e-4);
        assert_vec3_near(records[i].direction, xyz(0, 0, 1), 1e-6);
        assert_int_equal(records[i].instigator, SHOOTER);
    }
    range_close(self);
}

static rsv_weapon_input fiddle(generator *random, rsv_weapon_input input)
{
    input.buttons &= RSV_INPUT_FIRE;
    input.buttons ^= random_one_in(random, 12) ? RSV_INPUT_FIRE : 0;
    input.buttons |= random_one_in(random, 300) ? RSV_INPUT_RELOAD : 0;
    input.buttons |= random_one_in(random, 100) ? RSV_INPUT_SWITCH : 0;
    input.buttons |= random_below(random, 8) * RSV_INPUT_RUNNING;
    input.slot = random_below(random, 2);
    input.turn.yaw = random_between(random, -0.002f, 0.002f);
    input.turn.pitch = random_between(random, -0.002f, 0.002f);
    input.fraction = random_between(random, 0, 1);
    return input;
}

static void join_brawl(range *self, uint32_t player)
{
    const uint32_t weapons[] = {player, RANGE_WEAPONS - 1 - player};
    rsv_spawn_desc desc = {.size = sizeof desc,
                           .player = player,
                           .weapons = weapons,
                           .weapon_count = 2,
                           .body = self->aims[player].shooter};
    assert_ok(rsv_combat_spawn(self->combat, self->state, &desc, NULL));
}

/* Returns a hash of the events, and counts each kind. */
static uint64_t brawl(range *self, generator random, uint32_t ticks, uint32_t *counts)
{
    uint64_t hash = 0;
    memset(self->inputs, 0, sizeof self->inputs);
    for (uint32_t tick = 0; tick < ticks; tick++) {
        for (uint32_t player = 0; player < RANGE_PLAYERS; player++) {
            self->inputs[player] = fiddle(&random, self->inputs[player]);
            if (!range_player(self, player).alive && tick % 30 == 0)
                join_brawl(self, player);
        }
        range_tick(self);
        for (size_t i = 0; i < self->resolved.event_count * sizeof *self->events; i++)
            hash = hash * 1099511628211u + ((const uint8_t *)self->events)[i];
        for (uint32_t i = 0; i < self->resolved.event_count; i++)
            counts[self->events[i].kind]++;
    }
    return hash;
}

/* Two rows of four that face each other in a room, with every weapon among them. */
static range *open_brawl(void)
{
    range *self = range_open();
    range_start(self);
    scene_add_box(&self->scene, xyz(-3, 0, -6), xyz(9, 4, 6), 0);
    for (uint32_t player = 0; player < RANGE_PLAYERS; player++) {
        float side = player % 2 ? 1.0f : -1.0f;
        range_add_person(self, player, xyz((float)(player & 6), 0, -4 * side), RSV_NO_WEAPON);
        self->aims[player].aim = xyz(0, -0.1f, side);
        join_brawl(self, player);
    }
    return self;
}

TEST(a_state_that_is_rolled_back_and_replayed_gives_the_same_bits)
{
    range *first = open_brawl(), *second = open_brawl();
    size_t size = rsv_combat_state_size(first->combat);
    uint32_t counts[RSV_EVENT_FLASH + 1] = {0};
    brawl(first, (generator){1}, 300, counts);
    assert_true(range_projectile_count(first) > 0);

    /* The second plays something else, and then takes over the first one's past. */
    brawl(second, (generator){2}, 300, counts);
    memcpy(second->state, first->state, size);
    memset(counts, 0, sizeof counts);
    uint64_t played = brawl(first, (generator){3}, 900, counts);
    assert_true(counts[RSV_EVENT_DEATH] && counts[RSV_EVENT_BLAST] && counts[RSV_EVENT_FLASH]);
    assert_int_equal(brawl(second, (generator){3}, 900, counts), played);
    assert_memory_equal(first->state, second->state, size);
    range_close(first);
    range_close(second);
}

static void send_player(const range *from, uint32_t player, range *to, uint32_t parts)
{
    size_t size = rsv_combat_save_size(from->combat, parts);
    char *packet = malloc(size + 1); /* at an odd address */
    assert_ok(
        rsv_combat_save_player(from->combat, from->state, player, parts, packet + 1, size, NULL));
    assert_ok(rsv_combat_load_player(to->combat, to->state, 0, parts, packet + 1, size, NULL));
    free(packet);
}

TEST(a_client_predicts_the_servers_recoil_and_spread_to_the_bit)
{
    range *server = range_open(), *client = range_open();
    server->desc.max_players = 100;
    range_start(server);
    range_start(client);
    range_arm(server, 5, RSV_RIFLE, RSV_SHOTGUN);
    client->aims[0] = server->aims[5];
    generator random = {4};
    uint32_t shots = 0;
    for (uint32_t tick = 0; tick < 2000; tick++) {
        if (tick == 100)
            send_player(server, 5, client, RSV_SAVE_WEAPONS);
        client->inputs[0] = server->inputs[5] = fiddle(&random, server->inputs[5]);
        uint32_t count = range_fire(server);
        if (tick < 100)
            continue;
        assert_int_equal(range_fire(client), count);
        assert_memory_equal(&client->outputs[0], &server->outputs[5], sizeof(rsv_weapon_output));
        assert_memory_equal(client->shots, server->shots, count * sizeof(rsv_shot));
        shots += count;
    }
    assert_true(shots > 100);
    range_close(server);
    range_close(client);
}

/* A weapon with nothing to do is not stepped. A request that changes nothing forces the step. */
TEST(skipping_idle_weapons_changes_nothing)
{
    range *lazy = open_brawl(), *busy = open_brawl();
    generator random = {5};
    for (uint32_t tick = 0; tick < 5000; tick++) {
        for (uint32_t player = 0; player < RANGE_PLAYERS; player++) {
            rsv_weapon_input *input = &busy->inputs[player];
            *input = lazy->inputs[player] = fiddle(&random, lazy->inputs[player]);
            if (!(input->buttons & RSV_INPUT_SWITCH))
                input->slot = range_player(busy, player).slot;
            input->buttons |= RSV_INPUT_SWITCH;
        }
        assert_int_equal(range_fire(lazy), range_fire(busy));
        assert_memory_equal(lazy->outputs, busy->outputs, sizeof lazy->outputs);
        assert_memory_equal(lazy->sources, busy->sources, sizeof lazy->sources);
    }
    range_close(lazy);
    range_close(busy);
}

TEST(health_and_rings_can_be_sent_too)
{
    range *server = facing_a_wall(), *client = range_open();
    range_start(client);
    fire_rounds(server, 0, 12);
    server->damages[server->damage_count++] = (rsv_damage){.player = SHOOTER, .amount = 35};
    range_tick(server);
    send_player(server, SHOOTER, client, RSV_SAVE_HEALTH | RSV_SAVE_RINGS);
    assert_near(range_player(client, 0).health, 65, 0);
    rsv_ring_reader reader = reader_of(0, sizeof(rsv_tracer_record));
    assert_reads(client, &reader, 16, 2, 10, 2);
    range_close(server);
    range_close(client);
}

TEST(damaged_bytes_are_refused_or_harmless)
{
    const uint32_t parts = RSV_SAVE_WEAPONS | RSV_SAVE_HEALTH | RSV_SAVE_RINGS;
    range *self = open_brawl();
    size_t size = rsv_combat_save_size(self->combat, parts);
    uint8_t *sound = malloc(2 * size), *damaged = sound + size;
    assert_ok(rsv_combat_save_player(self->combat, self->state, 0, parts, sound, size, NULL));
    rsv_error error;
    assert_refused(rsv_combat_load_player(self->combat, self->state, 0, parts, sound, 9, &error),
                   RSV_BAD_SIZE, error, "size is 9");
    generator random = {6};
    uint32_t refused = 0;
    for (uint32_t i = 0; i < 2000; i++) {
        memcpy(damaged, sound, size);
        damaged[i % 250] = (uint8_t)random_bits(&random);
        refused += rsv_combat_load_player(self->combat, self->state, 0, parts, damaged, size, NULL);
        self->inputs[0] = fiddle(&random, self->inputs[0]);
        range_tick(self);
        assert_between(range_player(self, 0).slot, 0, 3);
    }
    assert_between(refused, 100, 1900);
    free(sound);
    range_close(self);
}

static void assert_plays_on_soundly(range *self)
{
    self->inputs[0] = (rsv_weapon_input){0};
    range_fire(self);
    rsv_player_info info = range_player(self, 0);
    assert_true(isfinite(self->outputs[0].kick.yaw + self->outputs[0].kick.pitch));
    assert_true(isfinite(info.recoil.yaw + info.recoil.pitch + info.dispersion + info.health));
    assert_between(info.time_left, 0, RSV_MAX_SECONDS + 1);
    assert_between(info.blindness, 0, 1);

    rsv_hit_record hits[4];
    rsv_ring_reader reader = reader_of(0, sizeof *hits);
    assert_ok(rsv_combat_read_hits(self->combat, self->state, &reader, hits, 4, NULL));
    for (uint32_t i = 0; i < reader.count; i++)
        assert_true(hits[i].amount >= 0 && isfinite(hits[i].relative_position.y) &&
                    isfinite(hits[i].direction.z));
    rsv_tracer_record tracers[10];
    reader = reader_of(0, sizeof *tracers);
    assert_ok(rsv_combat_read_tracers(self->combat, self->state, &reader, tracers, 10, NULL));
    for (uint32_t i = 0; i < reader.count; i++)
        assert_true(isfinite(tracers[i].end.x) && isfinite(tracers[i].normal.y) &&
                    tracers[i].weapon < RANGE_WEAPONS);
}

TEST(no_two_damaged_words_load_as_a_number_out_of_range)
{
    const uint32_t parts = RSV_SAVE_WEAPONS | RSV_SAVE_HEALTH | RSV_SAVE_RINGS;
    const float rubbish[] = {-1, 1e38f, -1e38f, 1e-30f, NAN, INFINITY};
    range *self = facing_a_wall();
    self->damages[self->damage_count++] = (rsv_damage){.amount = 1};
    fire_rounds(self, 0, 3);
    size_t size = rsv_combat_save_size(self->combat, parts), words = size / sizeof(float);
    float *sound = malloc(2 * size), *damaged = sound + words;
    assert_ok(rsv_combat_save_player(self->combat, self->state, 0, parts, sound, size, NULL));
    uint32_t loaded = 0;
    for (size_t first = 0; first < words; first++)
        for (size_t second = first; second < words && second < first + 20; second++)
            for (uint32_t k = 0; k < COUNT_OF(rubbish) * COUNT_OF(rubbish); k++) {
                memcpy(damaged, sound, size);
                damaged[first] = rubbish[k % COUNT_OF(rubbish)];
                damaged[second] = rubbish[k / COUNT_OF(rubbish)];
                if (rsv_combat_load_player(self->combat, self->state, 0, parts, damaged, size,
                                           NULL))
                    continue;
                assert_plays_on_soundly(self);
                loaded++;
            }
    assert_true(loaded > 1000);
    free(sound);
    range_close(self);
}

TEST(a_hit_on_a_fellow_rider_is_recorded_where_it_is_on_the_body)
{
    range *self = range_open();
    range_start(self);
    const rsv_body_id lift = scene_add_box(&self->scene, xyz(-9, -1, -9), xyz(9, 0, 9), 0);
    const rsv_body_id rider = range_add_person(self, 0, xyz(0, 0, 4), RSV_NO_WEAPON);
    assert_ok(rsv_body_set_carrier(self->scene.world, rider, lift, NULL));
    range_arm(self, 1, LASER, RSV_NO_WEAPON);
    self->aims[1].carrier = lift;
    for (uint32_t tick = 0; tick <= 9; tick++) {
        scene_move(&self->scene, lift, xyz(0, (float)tick, 0));
        scene_move(&self->scene, rider, xyz(0, (float)tick, 4));
        range_aim(self, 1, xyz(0, (float)tick + 1, 0), xyz(0, 0, 1));
        self->inputs[1].buttons = tick == 9 ? RSV_INPUT_FIRE : 0;
        range_tick_rewound(self, tick);
    }
    rsv_hit_record record;
    rsv_ring_reader reader = reader_of(0, sizeof record);
    assert_ok(rsv_combat_read_hits(self->combat, self->state, &reader, &record, 1, NULL));
    assert_int_equal(reader.count, 1);
    assert_vec3_near(record.relative_position, xyz(0, 1, -0.25f), 1e-5);
    range_close(self);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_reader_gets_each_record_once),
        cmocka_unit_test(a_slow_reader_learns_how_many_records_it_missed),
        cmocka_unit_test(a_reader_that_a_rollback_leaves_ahead_starts_again_from_there),
        cmocka_unit_test(each_slot_has_a_ring_and_a_miss_has_no_normal),
        cmocka_unit_test(hit_records_keep_the_last_four_relative_to_where_the_shooter_saw_the_body),
        cmocka_unit_test(a_state_that_is_rolled_back_and_replayed_gives_the_same_bits),
        cmocka_unit_test(a_client_predicts_the_servers_recoil_and_spread_to_the_bit),
        cmocka_unit_test(skipping_idle_weapons_changes_nothing),
        cmocka_unit_test(health_and_rings_can_be_sent_too),
        cmocka_unit_test(damaged_bytes_are_refused_or_harmless),
        cmocka_unit_test(no_two_damaged_words_load_as_a_number_out_of_range),
        cmocka_unit_test(a_hit_on_a_fellow_rider_is_recorded_where_it_is_on_the_body),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
