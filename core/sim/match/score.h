/* What has happened in a match, and a hash of all of it. */
#ifndef SIM_MATCH_SCORE_H
#define SIM_MATCH_SCORE_H

#include <raysalvo/combat.h>

#include "core/sim/crowd/tally.h"
#include "core/sim/match/armory.h"

/* Player i is in team i % SIM_TEAMS. */
enum { SIM_TEAMS = 2 };

typedef struct sim_record {
    uint64_t rounds, hits, kills, deaths;
    double damage;
} sim_record;

typedef struct sim_score {
    sim_record *players;
    sim_record weapons[SIM_WEAPON_COUNT];
    uint64_t rounds_by_view[2]; /* third person, first person */
    uint64_t reloads, switches, pick_ups, blasts, blinded;
    uint64_t overflows; /* of any capacity: see rsv_combat_report */
    uint64_t poses_on_demand, poses_asked;
    sim_tally tally; /* its hash covers events and recoil too */
} sim_score;

/* Keeps the array of players. */
void sim_score_clear(sim_score *score, uint32_t player_count);

void sim_score_add_outputs(sim_score *score, const rsv_weapon_output *outputs, uint32_t count);
void sim_score_add_round(sim_score *score, const rsv_shot_source *source, uint32_t view);
void sim_score_add_event(sim_score *score, const rsv_combat_event *event);
void sim_score_add_report(sim_score *score, const rsv_combat_report *report);

#endif
