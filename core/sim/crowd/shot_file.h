/* Shots from a CSV file: hand, muzzle, camera and aim, each with an x, a y and a z column. */
#ifndef SIM_CROWD_SHOT_FILE_H
#define SIM_CROWD_SHOT_FILE_H

#include "core/sim/common/error.h"

#define SIM_MAX_FILE_SHOTS (1u << 24)

typedef struct sim_file_shot {
    rsv_vec3 hand, muzzle, camera, aim;
} sim_file_shot;

typedef struct sim_shot_file {
    sim_file_shot *shots;
    uint32_t count; /* never 0 */
    size_t capacity;
} sim_shot_file;

/* Reads UTF-8 text. The message starts with the line, and on failure there is nothing to free. */
bool sim_shot_file_parse(const char *text, size_t size, sim_shot_file *file, sim_error *error);

/* The same from a path, which the message names. */
bool sim_shot_file_read(const char *path, sim_shot_file *file, sim_error *error);

void sim_shot_file_free(sim_shot_file *file);

#endif
