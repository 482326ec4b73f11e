#include "core/sim/visibility/judge.h"

#include <stdlib.h>
#include <string.h>

#include "core/sim/common/array.h"

bool sim_judge_create(sim_judge *judge, const sim_watch *watch, uint32_t viewer_count,
                      sim_error *error)
{
    uint32_t lag = (uint32_t)(watch->desc.latency * (float)watch->crowd->desc.hz + 0.5f);
    *judge = (sim_judge){
        .watch = watch,
        .viewer_count = viewer_count,
        .lag = lag,
        .sent = sim_array_create(((size_t)lag + 1) * viewer_count * watch->words, sizeof(uint64_t)),
        .born = sim_array_create(watch->players, sizeof(uint32_t)),
        .showings = sim_array_create((size_t)viewer_count * watch->players, 1),
        .screen = sim_array_create(watch->players, 1)};
    return (judge->sent && judge->born && judge->showings && judge->screen) ||
           SIM_FAIL_MEMORY(error);
}

void sim_judge_free(sim_judge *judge)
{
    free(judge->screen);
    free(judge->showings);
    free(judge->born);
    free(judge->sent);
    *judge = (sim_judge){0};
}

static uint64_t *sent_to(const sim_judge *judge, uint32_t viewer, uint32_t tick)
{
    size_t row = (size_t)(tick % (judge->lag + 1)) * judge->viewer_count + viewer;
    return judge->sent + row * judge->watch->words;
}

void sim_judge_note_sets(sim_judge *judge)
{
    const sim_watch *watch = judge->watch;
    uint32_t now = judge->tick_count++;
    memcpy(sent_to(judge, 0, now), watch->visible,
           (size_t)judge->viewer_count * watch->words * sizeof(uint64_t));
    for (uint32_t player = 0; player < watch->players; player++)
        if (watch->crowd->bots.bots[player].teleported)
            judge->born[player] = now;
}

static uint32_t later_of(uint32_t a, uint32_t b)
{
    return a > b ? a : b;
}

void sim_judge_score(sim_judge *judge, uint32_t viewer, const uint8_t *screen)
{
    uint32_t players = judge->watch->players, now = judge->tick_count - 1;
    uint32_t left_server = later_of(later_of(now, judge->lag) - judge->lag, judge->born[viewer]);
    uint8_t *before = judge->showings + (size_t)viewer * players;
    bool is_first = judge->screen_count++ < judge->viewer_count;
    sim_verdicts *verdicts = &judge->verdicts;
    for (uint32_t target = 0; target < players; target++) {
        verdicts->on_screen += screen[target] != SIM_OFF_SCREEN;
        verdicts->covered += screen[target] == SIM_COVERED;
        if (screen[target] != SIM_SHOWN || before[target] == SIM_SHOWN || is_first)
            continue;
        const uint64_t *sent = sent_to(judge, viewer, later_of(left_server, judge->born[target]));
        bool is_late = !sim_set_has(sent, target), was_covered = before[target] == SIM_COVERED;
        verdicts->appearances++;
        verdicts->late += is_late;
        verdicts->from_cover += was_covered;
        verdicts->late_from_cover += is_late && was_covered;
    }
    memcpy(before, screen, players);
}

bool sim_judge_tick(sim_judge *judge, sim_error *error)
{
    for (uint32_t viewer = 0; viewer < judge->viewer_count; viewer++) {
        if (!sim_screen_find(judge->watch, viewer, judge->screen, error))
            return false;
        sim_judge_score(judge, viewer, judge->screen);
    }
    return true;
}
