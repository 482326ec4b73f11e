#include "bot.h"

#include <raysalvo/toolkit.h>

#include "wire.h"

enum { SHOT_INTERVAL = 100000 }; /* 600 rounds a minute */

bool bot_open(struct bot *bot, ENetAddress server_address, int64_t round_trip, rsv_error *error)
{
    *bot = (struct bot){.round_trip = round_trip};

    /* Without an address of its own, ENet would listen on every interface. */
    const ENetAddress own_address = {server_address.host, ENET_PORT_ANY};
    bot->host = enet_host_create(&own_address, 1, CHANNEL_COUNT, 0, 0);
    if (bot->host)
        bot->server = enet_host_connect(bot->host, &server_address, CHANNEL_COUNT, 0);
    if (!bot->server) {
        rsv_error_set(error, RSV_BAD_ARGUMENT, "cannot open a bot's socket");
        return false;
    }
    return rsv_scratch_create(NULL, &bot->scratch, error) == RSV_OK &&
           game_open(&bot->screen, 2, error);
}

void bot_close(struct bot *bot)
{
    game_close(&bot->screen);
    rsv_scratch_destroy(bot->scratch);
    enet_host_destroy(bot->host);
}

void bot_receive(struct bot *bot, int64_t now)
{
    const int64_t due = now + bot->round_trip / 2;
    ENetEvent event;
    while (enet_host_service(bot->host, &event, 0) > 0) {
        snapshot_message snapshot;
        verdict_message verdict;
        if (wire_read(&event, CHANNEL_SNAPSHOTS, &snapshot, sizeof snapshot))
            lag_push(&bot->snapshots, due, &snapshot, sizeof snapshot);
        if (wire_read(&event, CHANNEL_SHOTS, &verdict, sizeof verdict))
            lag_push(&bot->verdicts, due, &verdict, sizeof verdict);
        enet_packet_destroy(event.packet);
    }
}

static void pass_on_what_is_due(struct bot *bot, int64_t now)
{
    snapshot_message snapshot;
    while (lag_pop(&bot->snapshots, now, &snapshot, sizeof snapshot)) {
        view_add(&bot->view, &snapshot, now);
        bot->score.snapshots++;
        for (uint32_t i = 0; i < PLAYER_COUNT; i++)
            bot->score.withheld += !(snapshot.poses.known >> i & 1);
    }

    verdict_message verdict;
    while (lag_pop(&bot->verdicts, now, &verdict, sizeof verdict)) {
        const uint32_t seen = bot->victims_seen[verdict.number % MAX_UNANSWERED];
        bot->score.answered++;
        bot->score.confirmed += seen != NOBODY && verdict.victim == seen;
    }

    fire_message fire;
    while (lag_pop(&bot->shots, now, &fire, sizeof fire))
        wire_send(bot->server, CHANNEL_SHOTS, &fire, sizeof fire);
    enet_host_flush(bot->host);
}

/* A client predicts its own player, to where it will be when its input reaches the server. */
static rsv_vec3 predict_own_position(const struct bot *bot)
{
    const int64_t ahead = bot->round_trip * TICKS_PER_SECOND / MICROSECONDS_PER_SECOND + 1;
    return game_move(bot->view.newest_tick + (uint32_t)ahead).roots[bot->view.player].position;
}

/* Each of the others in turn, or the next that it has been sent. Its neighbours it always has. */
static uint32_t choose_target(const struct bot *bot, const player_poses *seen)
{
    uint32_t target = bot->view.player;
    for (uint32_t turn = 0; turn < PLAYER_COUNT - 1; turn++) {
        target =
            (bot->view.player + 1 + (bot->score.fired + turn) % (PLAYER_COUNT - 1)) % PLAYER_COUNT;
        if (seen->known >> target & 1)
            break;
    }
    return target;
}

/* Aims badly enough that some shots graze and some miss. */
static fire_message take_aim(const struct bot *bot, const player_poses *seen, rsv_time view_time)
{
    const uint32_t number = bot->score.fired;
    const uint32_t target = choose_target(bot, seen);
    const rsv_vec3 feet = predict_own_position(bot);
    const rsv_vec3 chest = rsv_vec3_add(seen->roots[target].position, (rsv_vec3){0, 1.3f, 0});
    const rsv_vec3 hand = rsv_vec3_add(feet, (rsv_vec3){0, 1.4f, 0});
    const rsv_vec3 ahead = rsv_vec3_unit(rsv_vec3_sub(chest, hand));
    const rsv_vec3 shoulder = rsv_vec3_add(hand, (rsv_vec3){-0.6f * ahead.z, 0.4f, 0.6f * ahead.x});
    const rsv_vec3 camera = rsv_vec3_along(shoulder, ahead, -2.0f);
    const rsv_vec3 aim = rsv_spread(rsv_vec3_sub(chest, camera), RSV_DEGREE, number, 0);
    return (fire_message){number, view_time, hand, rsv_vec3_along(hand, aim, 0.7f), camera, aim};
}

/* Notes whom the shot hits on the bot's own screen. */
static bool predict_victim(struct bot *bot, const player_poses *seen, const fire_message *fire,
                           rsv_error *error)
{
    if (!game_commit(&bot->screen, fire->number, seen, error))
        return false;
    rsv_shot shot = game_shot(&bot->screen, bot->view.player, fire);
    shot.view_time = rsv_world_now(bot->screen.world);

    rsv_shot_result result;
    rsv_hit hit;
    const rsv_shot_batch batch = {RSV_SHOT_BATCH_SIZES, .count = 1, .shots = &shot,
                                  .results = &result, .hits = &hit};
    if (rsv_shoot(bot->screen.world, bot->scratch, &batch, error) != RSV_OK)
        return false;
    const uint32_t victim = game_victim(&result, &hit);
    bot->victims_seen[fire->number % MAX_UNANSWERED] = victim;
    bot->score.on_target += victim != NOBODY;
    return true;
}

bool bot_frame(struct bot *bot, int64_t now, bool may_fire, rsv_error *error)
{
    pass_on_what_is_due(bot, now);

    rsv_time view_time;
    player_poses seen;
    if (!may_fire || now < bot->next_shot || !view_show(&bot->view, now, &view_time, &seen))
        return true;

    const fire_message fire = take_aim(bot, &seen, view_time);
    if (!predict_victim(bot, &seen, &fire, error))
        return false;
    lag_push(&bot->shots, now + bot->round_trip / 2, &fire, sizeof fire);
    bot->score.fired++;
    bot->next_shot = now + SHOT_INTERVAL;
    return true;
}
