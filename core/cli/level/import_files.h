/* The files that Assimp sees: a level that is already in memory, and those on disk that it names.
 */
#ifndef CLI_LEVEL_IMPORT_FILES_H
#define CLI_LEVEL_IMPORT_FILES_H

#include <assimp/cfileio.h>

#include "core/cli/level/import.h"

/* Borrows the source. */
struct aiFileIO cli_import_files(const cli_import_source *source);

#endif
