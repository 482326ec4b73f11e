/* Signs that a level was not saved as the command expects it: in metres, with Y up. */
#ifndef CLI_INSPECT_WARNINGS_H
#define CLI_INSPECT_WARNINGS_H

#include "core/sim/level/level.h"

typedef struct cli_warnings {
    uint32_t count;
    char messages[6][240];
} cli_warnings;

cli_warnings cli_warnings_about(const sim_level *level, const rsv_mesh_info *info);

#endif
