/* Holds what a tracker sent against what came onto some of the viewers' screens a latency later. */
#ifndef SIM_VISIBILITY_JUDGE_H
#define SIM_VISIBILITY_JUDGE_H

#include "core/sim/visibility/screens.h"

typedef struct sim_verdicts {
    uint64_t on_screen, covered; /* pairs, summed over the ticks */
    /* A player appears when it is shown, and was not a tick before. That is late if it was not sent
     * a latency earlier, or when the later of the two respawned. */
    uint64_t appearances, late;
    uint64_t from_cover, late_from_cover; /* of those, where it was on screen already */
} sim_verdicts;

typedef struct sim_judge {
    const sim_watch *watch; /* borrowed */
    uint32_t viewer_count;  /* the first so many are judged */
    uint32_t lag;           /* in ticks */
    uint32_t tick_count;
    uint64_t screen_count; /* that have been scored */
    uint64_t *sent;        /* their sets, in a ring of lag + 1 ticks */
    uint32_t *born;        /* each player's first tick in this life */
    uint8_t *showings;     /* on each of their screens, in the last tick that was judged */
    uint8_t *screen;       /* room for one */
    sim_verdicts verdicts;
} sim_judge;

/* Free it even if this fails. */
bool sim_judge_create(sim_judge *judge, const sim_watch *watch, uint32_t viewer_count,
                      sim_error *error);

void sim_judge_free(sim_judge *judge);

/* Call it after each of the watch's ticks. */
void sim_judge_note_sets(sim_judge *judge);

/* Then, for a tick that counts: scores the sim_showing of each player on one viewer's screen. */
void sim_judge_score(sim_judge *judge, uint32_t viewer, const uint8_t *screen);

/* Finds and scores all their screens. */
bool sim_judge_tick(sim_judge *judge, sim_error *error);

#endif
