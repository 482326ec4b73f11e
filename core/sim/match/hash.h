/* The golden hash: what tells whether two builds play alike. */
#ifndef SIM_MATCH_HASH_H
#define SIM_MATCH_HASH_H

#include "core/sim/level/level.h"

/* Plays a whole match on this thread at 60 Hz, and gives the hash of every result and event. */
bool sim_match_hash(const sim_level *level, rsv_isa isa, uint32_t players, uint32_t ticks,
                    uint64_t *hash, sim_error *error);

#endif
