/* A client that fires at what it sees, and keeps score of whether the server agrees. */
#ifndef BOT_H
#define BOT_H

#include <enet/enet.h>

#include "game.h"
#include "lag.h"
#include "view.h"

enum { MAX_UNANSWERED = 32 };

struct score {
    uint32_t fired, answered;
    uint32_t on_target; /* hit a player on the bot's screen */
    uint32_t confirmed; /* and the same player on the server */
    uint32_t snapshots;
    uint32_t withheld; /* the players that those lacked */
};

/* Times are in microseconds. */
struct bot {
    ENetHost *host;
    ENetPeer *server;
    int64_t round_trip;
    struct lag_queue snapshots, verdicts, shots;
    struct view view;
    struct game screen; /* holds only what is drawn now, and is never rewound */
    rsv_scratch *scratch;
    int64_t next_shot;
    uint32_t victims_seen[MAX_UNANSWERED];
    struct score score;
};

/* Close it whether or not it opened. */
bool bot_open(struct bot *bot, ENetAddress server_address, int64_t round_trip, rsv_error *error);
void bot_close(struct bot *bot);

void bot_receive(struct bot *bot, int64_t now);
bool bot_frame(struct bot *bot, int64_t now, bool may_fire, rsv_error *error);

#endif
