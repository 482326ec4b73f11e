/* Runs a reader in a child process, so that its crash, endless loop or greed becomes a message. */
#ifndef SIM_LEVEL_ISOLATE_H
#define SIM_LEVEL_ISOLATE_H

#include "core/sim/level/level.h"

typedef struct sim_isolated_reader {
    const char *name; /* for messages */
    bool (*read)(const void *context, sim_level *level, sim_error *error);
    const void *context;
    double most_seconds; /* of CPU time; a reader that only waits gets ten times as long */
    uint64_t most_bytes; /* of memory, beyond what this process has used */
} sim_isolated_reader;

/* On failure there is nothing to free. */
bool sim_level_isolate(const sim_isolated_reader *reader, sim_level *level, sim_error *error);

#endif
