/* A bot's life and its decisions: where to look, what to hold and when to fire. */
#ifndef CLI_MATCH_FIGHTER_H
#define CLI_MATCH_FIGHTER_H

#include "core/cli/match/match.h"

/* In seconds. */
#define CLI_LONGEST_LAG 0.2f

/* Starts a life wherever the player's bot stands. */
rsv_status cli_fighter_spawn(cli_match *match, uint32_t player, rsv_error *error);

/* Fills the player's inputs to the rig and to its weapon, or respawns it when it is time. */
rsv_status cli_fighter_think(cli_match *match, uint32_t player, rsv_error *error);

/* Drops its weapon, and takes its body out of the way of shots. */
rsv_status cli_fighter_die(cli_match *match, uint32_t player, rsv_error *error);

#endif
