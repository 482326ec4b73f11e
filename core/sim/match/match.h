/* A match of two teams of bots that uses all of the library: the rig in both views, every weapon,
 * grenades, pick-ups, deaths and respawns. Nothing here times, prints or starts a thread, and what
 * happens is the same to the bit on every platform. */
#ifndef SIM_MATCH_MATCH_H
#define SIM_MATCH_MATCH_H

#include "core/sim/match/tick.h"

rsv_world_desc sim_match_world_desc(uint32_t players, uint32_t hz);

/* The match must then stay where it is. On failure there is nothing to free. */
bool sim_match_create(sim_match *match, const sim_match_desc *desc, sim_error *error);

/* Leaves the world alone. Takes a match that is all zero. */
void sim_match_free(sim_match *match);

#endif
