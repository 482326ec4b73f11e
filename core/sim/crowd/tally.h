/* How shots ended, and a hash of every result. */
#ifndef SIM_CROWD_TALLY_H
#define SIM_CROWD_TALLY_H

#include <raysalvo/shot.h>

#include "core/sim/common/hash.h"

typedef enum sim_ending {
    SIM_ENDED_CHARACTER,
    SIM_ENDED_SCENERY,
    SIM_ENDED_NOTHING,
    SIM_ENDING_COUNT
} sim_ending;

/* Start one as {.hash = SIM_HASH_START}. */
typedef struct sim_tally {
    uint64_t shots;
    uint64_t ended[SIM_ENDING_COUNT];
    uint64_t blocked_at_hand, blocked_at_weapon;
    uint64_t invalid; /* these also count as ended on nothing */
    uint64_t hash;
} sim_tally;

/* "character", "scenery" or "nothing". */
const char *sim_ending_name(sim_ending ending);

/* By the last hit of a shot of a batch that has been resolved. */
sim_ending sim_ending_of(const rsv_shot_batch *batch, uint32_t shot);

void sim_tally_add(sim_tally *tally, const rsv_shot_batch *batch);

#endif
