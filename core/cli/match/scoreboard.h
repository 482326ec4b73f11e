/* A match's score, for people and for programs. */
#ifndef CLI_MATCH_SCOREBOARD_H
#define CLI_MATCH_SCOREBOARD_H

#include <jansson.h>

#include "core/cli/match/score.h"

void cli_scoreboard_print(const cli_score *score, uint32_t player_count);

/* An object with the one key "match", or NULL if there is no memory. */
json_t *cli_scoreboard_json(const cli_score *score, uint32_t player_count);

#endif
