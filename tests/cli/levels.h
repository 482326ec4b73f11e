/* Questions that the tests of the level readers ask. */
#ifndef TESTS_CLI_LEVELS_H
#define TESTS_CLI_LEVELS_H

#include "core/cli/level/load.h"
#include "tests/cli/files.h"

/* The file must be read. Free the level. */
cli_level must_read(const char *path, cli_level_options options);

/* The file must be refused with a message that names it and holds `words`. */
void assert_unreadable(const char *path, const char *words);

rsv_vec3 corner_of(const cli_level *level, uint32_t triangle, uint32_t corner);

/* Out of its front, and as long as its area. */
rsv_vec3 facing_of(const cli_level *level, uint32_t triangle);

const char *material_of(const cli_level *level, uint32_t triangle);

#endif
