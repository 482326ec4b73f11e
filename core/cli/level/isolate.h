/* Runs a reader in a child process, so that its crash, endless loop or greed becomes a message. */
#ifndef CLI_LEVEL_ISOLATE_H
#define CLI_LEVEL_ISOLATE_H

#include "core/cli/level/level.h"

typedef struct cli_isolated_reader {
    const char *name; /* for messages */
    bool (*read)(const void *context, cli_level *level, cli_error *error);
    const void *context;
    double most_seconds; /* of CPU time; a reader that only waits gets ten times as long */
    uint64_t most_bytes; /* of memory, beyond what this process has used */
} cli_isolated_reader;

/* On failure there is nothing to free. */
bool cli_level_isolate(const cli_isolated_reader *reader, cli_level *level, cli_error *error);

#endif
