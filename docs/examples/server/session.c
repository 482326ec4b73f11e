#include "session.h"

#include <time.h>

#include <raysalvo/toolkit.h>

#include "server.h"

/* In microseconds. The bots draw 144 frames a second, so their frames fall between the ticks. */
enum { FRAME = 6944, TIME_FOR_LAST_VERDICTS = 300000 };

struct session {
    struct server server;
    struct bot bots[PLAYER_COUNT];
};

uint32_t session_lag(uint32_t bot)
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

/* Holds the session's clock until every datagram that was sent has been read. All lag is then the
 * simulated lag, however busy the machine is. */
static bool deliver(struct session *session, int64_t now, rsv_error *error)
{
    for (int attempt = 0; attempt < 5000; attempt++) {
        server_receive(&session->server);
        uint32_t in_flight = datagrams_owed(session->server.host);
        for (uint32_t i = 0; i < PLAYER_COUNT; i++) {
            bot_receive(&session->bots[i], now);
            in_flight += datagrams_owed(session->bots[i].host);
        }
        if (in_flight == 0)
            return true;
        if (attempt > 4) /* the first few are for ENet's acknowledgements */
            sleep_for(1000);
    }
    rsv_error_set(error, RSV_WRITE_FAILED, "datagrams between server and bots did not arrive");
    return false;
}

static bool run(struct session *session, const struct session_settings *settings, rsv_error *error)
{
    const int64_t cease_fire = (int64_t)settings->seconds * MICROSECONDS_PER_SECOND;
    int64_t ticks = 0;
    for (int64_t now = 0; now < cease_fire + TIME_FOR_LAST_VERDICTS; now += FRAME) {
        if (ticks * MICROSECONDS_PER_SECOND <= now * TICKS_PER_SECOND) {
            if (!server_tick(&session->server, error))
                return false;
            ticks++;
        }
        for (uint32_t i = 0; i < PLAYER_COUNT; i++)
            if (!bot_frame(&session->bots[i], now, now < cease_fire, error))
                return false;
        if (!deliver(session, now, error))
            return false;
        if (settings->real_time)
            sleep_for(FRAME);
    }
    return true;
}

bool session_play(const struct session_settings *settings, struct score scores[PLAYER_COUNT],
                  rsv_error *error)
{
    struct session session = {0};
    const char *ip_address = settings->ip_address ? settings->ip_address : "127.0.0.1";
    bool ok = server_open(&session.server, ip_address, settings->rewind, error);
    for (uint32_t i = 0; ok && i < PLAYER_COUNT; i++)
        ok = bot_open(&session.bots[i], session.server.host->address, 1000LL * session_lag(i),
                      error);
    ok = ok && run(&session, settings, error);

    for (uint32_t i = 0; i < PLAYER_COUNT; i++) {
        scores[i] = session.bots[i].score;
        bot_close(&session.bots[i]);
    }
    server_close(&session.server);
    return ok;
}
