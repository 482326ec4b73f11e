/* Runs the server and a bot for each player in one process, talking over UDP. */
#ifndef SESSION_H
#define SESSION_H

#include "bot.h"

struct session_settings {
    const char *ip_address; /* default 127.0.0.1 */
    uint32_t seconds;
    bool rewind;
    bool real_time; /* sleeps between frames; the scores are the same without */
};

/* A bot's simulated lag, in milliseconds there and back: from 20 to 200. */
uint32_t session_lag(uint32_t bot);

/* ENet must be initialised. */
bool session_play(const struct session_settings *settings, struct score scores[PLAYER_COUNT],
                  rsv_error *error);

#endif
