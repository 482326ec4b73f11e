#include "core/sim/match/score.h"

#include <string.h>

void sim_score_clear(sim_score *score, uint32_t player_count)
{
    *score = (sim_score){.players = score->players, .tally.hash = SIM_HASH_START};
    memset(score->players, 0, player_count * sizeof *score->players);
}

void sim_score_add_outputs(sim_score *score, const rsv_weapon_output *outputs, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        score->reloads += (outputs[i].flags & RSV_OUTPUT_RELOADED) != 0;
        score->switches += (outputs[i].flags & RSV_OUTPUT_SWITCHED) != 0;
    }
    score->tally.hash = sim_hash_bytes(score->tally.hash, outputs, count * sizeof *outputs);
}

void sim_score_add_round(sim_score *score, const rsv_shot_source *source, uint32_t view)
{
    score->players[source->player].rounds++;
    score->weapons[source->weapon].rounds++;
    score->rounds_by_view[view]++;
}

static void credit(sim_record *record, const rsv_combat_event *event)
{
    if (event->kind == RSV_EVENT_DEATH) {
        record->kills++;
    } else {
        record->hits++;
        record->damage += (double)event->amount;
    }
}

void sim_score_add_event(sim_score *score, const rsv_combat_event *event)
{
    score->tally.hash = sim_hash_bytes(score->tally.hash, event, sizeof *event);
    score->blasts += event->kind == RSV_EVENT_BLAST;
    score->blinded += event->kind == RSV_EVENT_FLASH;
    if (event->kind != RSV_EVENT_DAMAGE && event->kind != RSV_EVENT_DEATH)
        return;
    score->players[event->player].deaths += event->kind == RSV_EVENT_DEATH;
    if (event->instigator != event->player) {
        credit(&score->players[event->instigator], event);
        credit(&score->weapons[event->weapon], event);
    }
}

void sim_score_add_report(sim_score *score, const rsv_combat_report *report)
{
    score->overflows += (uint64_t)report->rounds_held_back + report->events_dropped +
                        report->projectiles_rushed + report->clouds_cut + report->truncated;
}
