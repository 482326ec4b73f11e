/* Generated levels, in metres with Y up, and the same to the bit on every platform. On failure
 * there is nothing to free. */
#ifndef CLI_LEVEL_BUILT_IN_H
#define CLI_LEVEL_BUILT_IN_H

#include "core/cli/level/level.h"

/* 120 m of rooms, ramps and cover around a yard. */
bool cli_generate_arena(cli_level *level, cli_error *error);

/* 2 km of hills with towns and trees. */
bool cli_generate_open_world(cli_level *level, cli_error *error);

#endif
