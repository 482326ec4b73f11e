/* The two ways in which a crowd fills its arrays for the tick that it is at. */
#ifndef CLI_CROWD_MOTION_H
#define CLI_CROWD_MOTION_H

#include "core/cli/crowd/crowd.h"

/* The shots leave their shooter's body to the caller. */
void cli_circling_shoot(cli_crowd *crowd);
void cli_circling_pose(cli_crowd *crowd);

void cli_roaming_shoot(cli_crowd *crowd);
void cli_roaming_pose(cli_crowd *crowd);

/* What a roaming bot's bone is, such as "left shin". */
const char *cli_roaming_bone_name(uint32_t bone);

#endif
