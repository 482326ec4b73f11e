/* Files that Assimp would misread, or refuse without saying what to do. These checks come first. */
#ifndef SIM_LEVEL_IMPORT_CHECKS_H
#define SIM_LEVEL_IMPORT_CHECKS_H

#include "core/sim/common/text.h"

/* Assimp reads a text STL file that was cut short as a smaller level. */
bool sim_stl_check_complete(sim_text file, sim_error *error);

bool sim_fbx_check_version(sim_text file, sim_error *error);

#endif
