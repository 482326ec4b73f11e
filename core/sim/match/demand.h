/* A match with poses on demand. It keeps what each rig was given for as long as the world's
 * history, and steps a rig again for a pose that a query has reached. */
#ifndef SIM_MATCH_DEMAND_H
#define SIM_MATCH_DEMAND_H

#include "core/sim/match/state.h"

/* Needs the match's rig and combat. False if there is no memory. */
bool sim_demand_create(sim_match *match);
/* Takes one that is all zero. */
void sim_demand_free(sim_demand *demand);

/* Before the tick's rigs are stepped. */
void sim_demand_keep_rigs(sim_match *match);

/* Gives the bones that the match's scratch has found missing, and says of how many poses. */
rsv_status sim_demand_give_bones(sim_match *match, uint32_t *count, rsv_error *error);

#endif
