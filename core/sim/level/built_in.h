/* Generated levels, in metres with Y up, and the same to the bit on every platform. On failure
 * there is nothing to free. */
#ifndef SIM_LEVEL_BUILT_IN_H
#define SIM_LEVEL_BUILT_IN_H

#include "core/sim/level/level.h"

/* 120 m of rooms, ramps and cover around a yard. */
bool sim_generate_arena(sim_level *level, sim_error *error);

/* 2 km of hills with towns and trees. */
bool sim_generate_open_world(sim_level *level, sim_error *error);

#endif
