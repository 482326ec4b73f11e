/* glTF, FBX, Collada, STL, PLY and the other formats that Assimp reads. */
#ifndef CLI_LEVEL_IMPORT_H
#define CLI_LEVEL_IMPORT_H

#include "core/cli/level/level.h"

/* Whether Assimp knows an extension, given with its dot. */
bool cli_import_knows(const char *extension);

typedef struct cli_import_source {
    const char *path; /* gives the format, and the folder of any files that the level names */
    cli_text bytes;
    bool turn_up; /* from the up axis that the file states, to Y */
} cli_import_source;

/* Adds every instance of every mesh to an empty level, in metres where the file states its unit.
 * A broken file can crash Assimp, so call this through cli_level_isolate. The message does not name
 * the file. */
bool cli_import(const cli_import_source *source, cli_level *level, cli_error *error);

#endif
