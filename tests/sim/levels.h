/* Questions that the tests of the level readers ask. */
#ifndef TESTS_SIM_LEVELS_H
#define TESTS_SIM_LEVELS_H

#include "core/sim/level/load.h"
#include "tests/support/files.h"

/* The file must be read. Free the level. */
sim_level must_read(const char *path, sim_level_options options);

/* The file must be refused with a message that names it and holds `words`. */
void assert_unreadable(const char *path, const char *words);

rsv_vec3 corner_of(const sim_level *level, uint32_t triangle, uint32_t corner);

/* Out of its front, and as long as its area. */
rsv_vec3 facing_of(const sim_level *level, uint32_t triangle);

const char *material_of(const sim_level *level, uint32_t triangle);

#endif
