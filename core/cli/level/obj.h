/* Wavefront OBJ. Assimp's reader drops some well-formed vertices without a word, which shifts
 * every later index. */
#ifndef CLI_LEVEL_OBJ_H
#define CLI_LEVEL_OBJ_H

#include "core/cli/level/level.h"

/* Reads UTF-8 text into *level. The message starts with the line, and on failure there is nothing
 * to free. */
bool cli_obj_parse(const char *text, size_t size, cli_level *level, cli_error *error);

#endif
