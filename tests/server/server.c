#include "docs/examples/server/server.h"
#include "docs/examples/server/session.h"
#include "docs/examples/server/wire.h"
#include "tests/support/check.h"

static void play(bool rewind, struct score scores[PLAYER_COUNT])
{
    rsv_error error;
    if (!session_play(&(struct session_settings){.seconds = 15, .rewind = rewind}, scores, &error))
        fail_msg("%s", error.message);
    for (uint32_t i = 0; i < PLAYER_COUNT; i++) {
        assert_int_equal(scores[i].answered, scores[i].fired);
        assert_in_range(scores[i].on_target, 50, scores[i].fired - 10);
    }
}

TEST(with_rewind_99_in_100_shots_on_target_hit_at_every_lag)
{
    assert_int_equal(session_lag(0), 20);
    assert_int_equal(session_lag(PLAYER_COUNT - 1), 200);
    struct score scores[PLAYER_COUNT];
    play(true, scores);
    for (uint32_t i = 0; i < PLAYER_COUNT; i++)
        assert_in_range(100 * scores[i].confirmed, 99 * scores[i].on_target,
                        100 * scores[i].on_target);
}

TEST(without_rewind_most_shots_on_target_miss)
{
    struct score scores[PLAYER_COUNT];
    play(false, scores);
    uint32_t on_target = 0;
    uint32_t confirmed = 0;
    for (uint32_t i = 0; i < PLAYER_COUNT; i++) {
        on_target += scores[i].on_target;
        confirmed += scores[i].confirmed;
    }
    assert_in_range(confirmed, 1, on_target / 2);
}

/* A server with a full history, and player 0's connection to it. */
struct duel {
    struct server server;
    struct bot client;
};

static void run_until_client_hears(struct duel *duel, uint8_t channel, void *message, size_t size)
{
    for (int attempt = 0; attempt < 10000; attempt++) {
        server_receive(&duel->server);
        ENetEvent event;
        if (enet_host_service(duel->client.host, &event, 1) <= 0)
            continue;
        const bool heard = message ? wire_read(&event, channel, message, size)
                                   : event.type == ENET_EVENT_TYPE_CONNECT;
        enet_packet_destroy(event.packet);
        if (heard)
            return;
    }
    fail_msg("the server did not answer");
}

static int open_duel(void **state)
{
    struct duel *duel = test_calloc(1, sizeof *duel);
    rsv_error error;
    assert_true(server_open(&duel->server, "127.0.0.1", true, &error));
    assert_true(bot_open(&duel->client, duel->server.host->address, 0, &error));
    for (int tick = 0; tick < 40; tick++)
        assert_true(server_tick(&duel->server, &error));
    run_until_client_hears(duel, 0, NULL, 0);
    *state = duel;
    return 0;
}

static int close_duel(void **state)
{
    struct duel *duel = *state;
    bot_close(&duel->client);
    server_close(&duel->server);
    test_free(duel);
    return 0;
}

/* Player 0's shot at the legs that player 1 had `age` ticks before the next one. */
static fire_message shot_at_neighbour(const struct duel *duel, uint32_t age)
{
    const uint32_t next = duel->server.tick + 1;
    const rsv_vec3 up = {0, 0.5f, 0};
    const rsv_vec3 hand = rsv_vec3_add(game_move(next).roots[0].position, up);
    const rsv_vec3 legs = rsv_vec3_add(game_move(next - age).roots[1].position, up);
    return (fire_message){next, {next - age, 0}, hand, hand, hand, rsv_vec3_sub(legs, hand)};
}

static uint32_t victim_of(struct duel *duel, fire_message fire)
{
    wire_send(duel->client.server, CHANNEL_SHOTS, &fire, sizeof fire);
    for (int attempt = 0; attempt < 10000 && duel->server.salvo.count == 0; attempt++) {
        enet_host_service(duel->client.host, NULL, 1);
        server_receive(&duel->server);
    }
    assert_int_equal(duel->server.salvo.count, 1);
    rsv_error error;
    assert_true(server_tick(&duel->server, &error));

    verdict_message verdict = {0};
    run_until_client_hears(duel, CHANNEL_SHOTS, &verdict, sizeof verdict);
    assert_int_equal(verdict.number, fire.number);
    return verdict.victim;
}

static void shot_from_too_far_in_the_past_hits_nobody(void **state)
{
    assert_int_equal(victim_of(*state, shot_at_neighbour(*state, 20)), 1);
    assert_int_equal(victim_of(*state, shot_at_neighbour(*state, 21)), NOBODY);
}

static void muzzle_far_from_the_shooter_hits_nobody(void **state)
{
    fire_message fire = shot_at_neighbour(*state, 5);
    fire.muzzle = rsv_vec3_along(fire.hand, fire.aim, 0.7f);
    assert_int_equal(victim_of(*state, fire), NOBODY);
}

static void broken_messages_leave_the_server_working(void **state)
{
    struct duel *duel = *state;
    fire_message fire = shot_at_neighbour(duel, 5);
    wire_send(duel->client.server, CHANNEL_SHOTS, &fire, sizeof fire - 1);
    fire.aim.x = NAN;
    assert_int_equal(victim_of(duel, fire), NOBODY);
    assert_int_equal(victim_of(duel, shot_at_neighbour(duel, 5)), 1);
}

/* Player 4 stays across the wall from player 0, and player 1 on its side. */
static void snapshot_tells_nothing_of_a_hidden_player(void **state)
{
    struct duel *duel = *state;
    assert_int_equal(victim_of(duel, shot_at_neighbour(duel, 5)), 1);
    rsv_error error;
    assert_true(server_tick(&duel->server, &error));
    snapshot_message snapshot = {0};
    run_until_client_hears(duel, CHANNEL_SNAPSHOTS, &snapshot, sizeof snapshot);
    assert_int_equal(snapshot.poses.known & (1 << 0 | 1 << 1 | 1 << 4), 1 << 0 | 1 << 1);
    assert_vec3_near(snapshot.poses.roots[1].position, game_move(snapshot.tick).roots[1].position,
                     0);
    assert_memory_equal(&snapshot.poses.roots[4], &(rsv_transform){0}, sizeof(rsv_transform));
}

#define DUEL_TEST(name) cmocka_unit_test_setup_teardown(name, open_duel, close_duel)

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(with_rewind_99_in_100_shots_on_target_hit_at_every_lag),
        cmocka_unit_test(without_rewind_most_shots_on_target_miss),
        DUEL_TEST(shot_from_too_far_in_the_past_hits_nobody),
        DUEL_TEST(muzzle_far_from_the_shooter_hits_nobody),
        DUEL_TEST(broken_messages_leave_the_server_working),
        DUEL_TEST(snapshot_tells_nothing_of_a_hidden_player),
    };
    if (enet_initialize() != 0)
        return 1;
    const int failures = cmocka_run_group_tests(tests, NULL, NULL);
    enet_deinitialize();
    return failures;
}
