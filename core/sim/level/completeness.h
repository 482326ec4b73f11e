/* Assimp reads a PLY or a text STL file that was cut short as a smaller level, or loops for ever.
 * These checks come first. They look only at how much is there, and leave the rest to Assimp. */
#ifndef SIM_LEVEL_COMPLETENESS_H
#define SIM_LEVEL_COMPLETENESS_H

#include "core/sim/common/text.h"

bool sim_ply_check_complete(sim_text file, sim_error *error);
bool sim_stl_check_complete(sim_text file, sim_error *error);

#endif
