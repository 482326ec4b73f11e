/* PLY, as text or binary. Assimp's reader takes a first data byte of 0x0A for a line end, and reads
 * a file that was cut short as a smaller level. */
#ifndef SIM_LEVEL_PLY_H
#define SIM_LEVEL_PLY_H

#include "core/sim/level/level.h"

/* The message does not name the file, and on failure there is nothing to free. */
bool sim_ply_parse(sim_text file, sim_level *level, sim_error *error);

#endif
