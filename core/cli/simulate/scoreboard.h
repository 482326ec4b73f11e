/* A match's score, for people and for programs. */
#ifndef CLI_SIMULATE_SCOREBOARD_H
#define CLI_SIMULATE_SCOREBOARD_H

#include <jansson.h>

#include "core/sim/match/score.h"

void cli_scoreboard_print(const sim_score *score, uint32_t player_count);

/* An object with the one key "match", or NULL if there is no memory. */
json_t *cli_scoreboard_json(const sim_score *score, uint32_t player_count);

#endif
