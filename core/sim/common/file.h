/* Whole files. */
#ifndef SIM_COMMON_FILE_H
#define SIM_COMMON_FILE_H

#include "core/sim/common/error.h"

#define SIM_MEBIBYTE ((size_t)1 << 20)

typedef struct sim_file {
    char *bytes; /* followed by a zero that `size` does not count */
    size_t size;
} sim_file;

/* Reads a file or a pipe. One of more than `limit` bytes is refused, a file without reading it.
 * The message names the path. On failure there is nothing to free. */
bool sim_file_read(const char *path, size_t limit, sim_file *file, sim_error *error);

/* The same for text, which it leaves as UTF-8 with no byte order mark: Windows tools also save
 * UTF-16. */
bool sim_file_read_text(const char *path, size_t limit, sim_file *file, sim_error *error);

/* What sim_file_read_text does to bytes from malloc. On failure they are still the caller's. */
bool sim_file_decode(sim_file *file, sim_error *error);

void sim_file_free(sim_file *file);

#endif
