/* glTF, FBX, Collada, STL, PLY and the other formats that Assimp reads. */
#ifndef CLI_LEVEL_IMPORT_H
#define CLI_LEVEL_IMPORT_H

#include "core/cli/level/level.h"

/* Whether Assimp knows an extension, given with its dot. */
bool cli_import_knows(const char *extension);

/* Adds every instance of every mesh to an empty level, in metres where the file states its unit,
 * and with `turn_up` also turned from the up axis that it states to Y. A broken file can crash
 * Assimp, so call this through cli_level_isolate. The message does not name the file. */
bool cli_import(const char *path, bool turn_up, cli_level *level, cli_error *error);

#endif
