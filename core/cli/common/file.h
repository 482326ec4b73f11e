/* Whole files. */
#ifndef CLI_COMMON_FILE_H
#define CLI_COMMON_FILE_H

#include "core/cli/common/error.h"

#define CLI_MEBIBYTE ((size_t)1 << 20)

typedef struct cli_file {
    char *bytes; /* followed by a zero that `size` does not count */
    size_t size;
} cli_file;

/* Reads a file or a pipe. One of more than `limit` bytes is refused, a file without reading it.
 * The message names the path. On failure there is nothing to free. */
bool cli_file_read(const char *path, size_t limit, cli_file *file, cli_error *error);

/* The same for text, which it leaves as UTF-8 with no byte order mark: Windows tools also save
 * UTF-16. */
bool cli_file_read_text(const char *path, size_t limit, cli_file *file, cli_error *error);

/* What cli_file_read_text does to bytes from malloc. On failure they are still the caller's. */
bool cli_file_decode(cli_file *file, cli_error *error);

void cli_file_free(cli_file *file);

#endif
