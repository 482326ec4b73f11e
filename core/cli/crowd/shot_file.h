/* Shots from a CSV file: hand, muzzle, camera and aim, each with an x, a y and a z column. */
#ifndef CLI_CROWD_SHOT_FILE_H
#define CLI_CROWD_SHOT_FILE_H

#include "core/cli/common/error.h"

#define CLI_MAX_FILE_SHOTS (1u << 24)

typedef struct cli_file_shot {
    rsv_vec3 hand, muzzle, camera, aim;
} cli_file_shot;

typedef struct cli_shot_file {
    cli_file_shot *shots;
    uint32_t count; /* never 0 */
    size_t capacity;
} cli_shot_file;

/* Reads UTF-8 text. The message starts with the line, and on failure there is nothing to free. */
bool cli_shot_file_parse(const char *text, size_t size, cli_shot_file *file, cli_error *error);

/* The same from a path, which the message names. */
bool cli_shot_file_read(const char *path, cli_shot_file *file, cli_error *error);

void cli_shot_file_free(cli_shot_file *file);

#endif
