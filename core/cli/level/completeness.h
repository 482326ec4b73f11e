/* Assimp reads a PLY or a text STL file that was cut short as a smaller level, or loops for ever.
 * These checks come first. They look only at how much is there, and leave the rest to Assimp. */
#ifndef CLI_LEVEL_COMPLETENESS_H
#define CLI_LEVEL_COMPLETENESS_H

#include "core/cli/common/text.h"

bool cli_ply_check_complete(cli_text file, cli_error *error);
bool cli_stl_check_complete(cli_text file, cli_error *error);

#endif
