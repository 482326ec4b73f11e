/* What the server and its clients both know: the level, the players' shape and how they move. */
#ifndef GAME_H
#define GAME_H

#include <stdbool.h>

#include <raysalvo/shot.h>

#include "protocol.h"

/* The fastest that a player moves, in metres a second. */
#define TOP_SPEED 7.5f

struct game {
    rsv_mesh *level;
    rsv_world *world;
    rsv_body_id players[PLAYER_COUNT];
};

/* The game starts all zero, and is closed whether or not it opened. */
bool game_open(struct game *game, uint32_t history, rsv_error *error);
void game_close(struct game *game);

/* Stands in for movement and animation: the players strafe and lean in a ring. */
player_poses game_move(uint32_t tick);

/* Records the poses as the state at `tick`. Shots pass through the players that they lack. */
bool game_commit(struct game *game, uint32_t tick, const player_poses *poses, rsv_error *error);

rsv_shot game_shot(const struct game *game, uint32_t shooter, const fire_message *fire);

/* The player that a shot hit, or NOBODY. */
uint32_t game_victim(const rsv_shot_result *result, const rsv_hit *hit);

#endif
