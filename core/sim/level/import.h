/* FBX, Collada, STL and the other formats that Assimp reads. */
#ifndef SIM_LEVEL_IMPORT_H
#define SIM_LEVEL_IMPORT_H

#include "core/sim/level/import_files.h"
#include "core/sim/level/level.h"

/* Whether Assimp knows an extension, given with its dot. */
bool sim_import_knows(const char *extension);

/* Adds every instance of every mesh to an empty level, in metres where the file states its unit.
 * A broken file can crash Assimp, so call this through sim_level_isolate. The message does not name
 * the file. */
bool sim_import(const sim_import_source *source, sim_level *level, sim_error *error);

#endif
