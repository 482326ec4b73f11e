/* How the simulation's parts fail: they return false and leave a message for the user. */
#ifndef SIM_COMMON_ERROR_H
#define SIM_COMMON_ERROR_H

#include <stdio.h>

#include <raysalvo/toolkit.h>

typedef struct sim_error {
    char message[1024]; /* names the file, the line or key, and the cause */
} sim_error;

void sim_error_set(sim_error *error, const char *format, ...) RSV_PRINTF(2, 3);

/* Puts where it happened in front of the message, followed by ": ". */
void sim_error_prefix(sim_error *error, const char *format, ...) RSV_PRINTF(2, 3);

/* For `return SIM_FAIL(error, "...")`. A macro, so that compilers can see that it is false. */
#define SIM_FAIL(...) (sim_error_set(__VA_ARGS__), false)

#define SIM_FAIL_MEMORY(error) SIM_FAIL(error, "out of memory")

#endif
