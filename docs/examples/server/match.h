/* Runs the server and a bot for each player in one process, talking over UDP. */
#ifndef MATCH_H
#define MATCH_H

#include "bot.h"

struct match_settings {
    const char *ip_address; /* default 127.0.0.1 */
    uint32_t seconds;
    bool rewind;
    bool real_time; /* sleeps between frames; the scores are the same without */
};

/* A bot's simulated lag, in milliseconds there and back: from 20 to 200. */
uint32_t match_lag(uint32_t bot);

/* ENet must be initialised. */
bool match_play(const struct match_settings *settings, struct score scores[PLAYER_COUNT],
                rsv_error *error);

#endif
