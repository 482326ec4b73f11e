/* Wavefront OBJ. Assimp's reader drops some well-formed vertices without a word, which shifts
 * every later index. */
#ifndef SIM_LEVEL_OBJ_H
#define SIM_LEVEL_OBJ_H

#include "core/sim/level/level.h"

/* Reads UTF-8 text into *level. The message starts with the line, and on failure there is nothing
 * to free. */
bool sim_obj_parse(const char *text, size_t size, sim_level *level, sim_error *error);

#endif
