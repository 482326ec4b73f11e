/* The authoritative server. */
#ifndef SERVER_H
#define SERVER_H

#include <enet/enet.h>

#include <raysalvo/visibility.h>

#include "game.h"
#include "jobs.h"

enum { MAX_SHOTS_PER_PLAYER = 4, MAX_SHOTS = PLAYER_COUNT * MAX_SHOTS_PER_PLAYER };

/* The shots that have come in since the last tick. */
struct salvo {
    uint32_t count;
    uint32_t count_by_player[PLAYER_COUNT];
    uint32_t shooters[MAX_SHOTS];
    uint32_t numbers[MAX_SHOTS];
    rsv_shot shots[MAX_SHOTS];
    rsv_shot_result results[MAX_SHOTS];
    rsv_hit hits[MAX_SHOTS];
};

struct worker {
    rsv_scratch *scratch;
    rsv_error error;
};

struct server {
    ENetHost *host; /* its peer i is player i */
    struct game game;
    rsv_shot_rules rules;
    bool rewind; /* without it, shots meet the players where they are now */
    uint32_t tick;
    struct salvo salvo;
    rsv_tracker *tracker;
    uint64_t visible[PLAYER_COUNT]; /* for each player, a bit for each that it is to be sent */
    struct worker workers[JOB_COUNT];
};

/* Listens on a free port, which host->address then names. Close it whether or not it opened. */
bool server_open(struct server *server, const char *ip_address, bool rewind, rsv_error *error);
void server_close(struct server *server);

void server_receive(struct server *server);
bool server_tick(struct server *server, rsv_error *error);

#endif
