/* The two ways in which a crowd fills its arrays for the tick that it is at. */
#ifndef SIM_CROWD_MOTION_H
#define SIM_CROWD_MOTION_H

#include "core/sim/crowd/state.h"

/* The shots leave their shooter's body to the caller. */
void sim_circling_shoot(sim_crowd *crowd);
void sim_circling_pose(sim_crowd *crowd);

void sim_roaming_shoot(sim_crowd *crowd);
void sim_roaming_pose(sim_crowd *crowd);

/* What a roaming bot's bone is, such as "left shin". */
const char *sim_roaming_bone_name(uint32_t bone);

#endif
