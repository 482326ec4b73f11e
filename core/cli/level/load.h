/* Levels from files of any format that the command reads. */
#ifndef CLI_LEVEL_LOAD_H
#define CLI_LEVEL_LOAD_H

#include "core/cli/common/options.h"
#include "core/cli/level/level.h"

enum { CLI_UP_DEFAULT, CLI_UP_X, CLI_UP_Y, CLI_UP_Z };

/* All zero is the default. */
typedef struct cli_level_options {
    double scale; /* multiplies the level, after any unit that the file itself states */
    uint32_t up;  /* the file's axis that becomes Y; default the one that it states, or Y */
} cli_level_options;

/* Two entries of a command's options, which fill a cli_level_options. */
/* clang-format off */
#define CLI_LEVEL_OPTIONS(options)                                                                 \
    {"--scale", "FACTOR", "turns the level's unit into metres: 0.01 for centimetres",              \
     .number = &(options)->scale, .least = 1e-9, .most = 1e9},                                     \
    {"--up", "auto|x|y|z", "the level's up axis (default the one that it states, or y)",           \
     .choice = &(options)->up}
/* clang-format on */

/* Reads a file by its extension. `options` may be NULL. The message names the path, and on failure
 * there is nothing to free. */
bool cli_level_read(const char *path, const cli_level_options *options, cli_level *level,
                    cli_error *error);

/* The same, but `name` may also be that of a built-in level. */
bool cli_level_load(const char *name, const cli_level_options *options, cli_level *level,
                    cli_error *error);

#endif
