#include "match.h"

#include <time.h>

#include <raysalvo/toolkit.h>

#include "server.h"

/* In microseconds. The bots draw 144 frames a second, so their frames fall between the ticks. */
enum { FRAME = 6944, TIME_FOR_LAST_VERDICTS = 300000 };

struct match {
    struct server server;
    struct bot bots[PLAYER_COUNT];
};

uint32_t match_lag(uint32_t bot)
{
    return 20 + 180 * bot / (PLAYER_COUNT - 1);
}

static void sleep_for(long microseconds)
{
    nanosleep(&(struct timespec){.tv_nsec = 1000 * microseconds}, NULL);
}

static uint32_t datagrams_owed(const ENetHost *host)
{
    return host->totalSentPackets - host->totalReceivedPackets;
}

/* Holds the match's clock until every datagram that was sent has been read. All lag is then the
 * simulated lag, however busy the machine is. */
static bool deliver(struct match *match, int64_t now, rsv_error *error)
{
    for (int attempt = 0; attempt < 5000; attempt++) {
        server_receive(&match->server);
        uint32_t in_flight = datagrams_owed(match->server.host);
        for (uint32_t i = 0; i < PLAYER_COUNT; i++) {
            bot_receive(&match->bots[i], now);
            in_flight += datagrams_owed(match->bots[i].host);
        }
        if (in_flight == 0)
            return true;
        if (attempt > 4) /* the first few are for ENet's acknowledgements */
            sleep_for(1000);
    }
    rsv_error_set(error, RSV_WRITE_FAILED, "datagrams between server and bots did not arrive");
    return false;
}

static bool run(struct match *match, const struct match_settings *settings, rsv_error *error)
{
    const int64_t cease_fire = (int64_t)settings->seconds * MICROSECONDS_PER_SECOND;
    int64_t ticks = 0;
    for (int64_t now = 0; now < cease_fire + TIME_FOR_LAST_VERDICTS; now += FRAME) {
        if (ticks * MICROSECONDS_PER_SECOND <= now * TICKS_PER_SECOND) {
            if (!server_tick(&match->server, error))
                return false;
            ticks++;
        }
        for (uint32_t i = 0; i < PLAYER_COUNT; i++)
            if (!bot_frame(&match->bots[i], now, now < cease_fire, error))
                return false;
        if (!deliver(match, now, error))
            return false;
        if (settings->real_time)
            sleep_for(FRAME);
    }
    return true;
}

bool match_play(const struct match_settings *settings, struct score scores[PLAYER_COUNT],
                rsv_error *error)
{
    struct match match = {0};
    const char *ip_address = settings->ip_address ? settings->ip_address : "127.0.0.1";
    bool ok = server_open(&match.server, ip_address, settings->rewind, error);
    for (uint32_t i = 0; ok && i < PLAYER_COUNT; i++)
        ok = bot_open(&match.bots[i], match.server.host->address, 1000LL * match_lag(i), error);
    ok = ok && run(&match, settings, error);

    for (uint32_t i = 0; i < PLAYER_COUNT; i++) {
        scores[i] = match.bots[i].score;
        bot_close(&match.bots[i]);
    }
    server_close(&match.server);
    return ok;
}
