/* What has happened in a match, and a hash of all of it. */
#ifndef CLI_MATCH_SCORE_H
#define CLI_MATCH_SCORE_H

#include <raysalvo/combat.h>

#include "core/cli/crowd/tally.h"
#include "core/cli/match/armory.h"

/* Player i is in team i % CLI_TEAMS. */
enum { CLI_TEAMS = 2 };

typedef struct cli_record {
    uint64_t rounds, hits, kills, deaths;
    double damage;
} cli_record;

typedef struct cli_score {
    cli_record *players;
    cli_record weapons[CLI_WEAPON_COUNT];
    uint64_t rounds_by_view[2]; /* third person, first person */
    uint64_t reloads, switches, pick_ups, blasts, blinded;
    uint64_t overflows; /* of any capacity: see rsv_combat_report */
    cli_tally tally;    /* its hash covers events and recoil too */
} cli_score;

/* Keeps the array of players. */
void cli_score_clear(cli_score *score, uint32_t player_count);

void cli_score_add_outputs(cli_score *score, const rsv_weapon_output *outputs, uint32_t count);
void cli_score_add_round(cli_score *score, const rsv_shot_source *source, uint32_t view);
void cli_score_add_event(cli_score *score, const rsv_combat_event *event);
void cli_score_add_report(cli_score *score, const rsv_combat_report *report);

#endif
