/* Runs the built raysalvo command, as a user would, in the scratch folder. */
#ifndef TESTS_CLI_RUN_H
#define TESTS_CLI_RUN_H

#include <jansson.h>

#include "tests/support/files.h"

/* Its texts, and its JSON, last until the next run. */
typedef struct run_outcome {
    int status; /* 128 and more for a signal */
    const char *output, *errors;
    json_t *json; /* the output's first value, or NULL */
} run_outcome;

/* run_command("simulate", "--ticks", "3") */
#define run_command(...) run_program((const char *const[]){raysalvo_path, __VA_ARGS__, NULL})

/* The command must end with status 0. */
#define run_ok(...) check_exit(run_command(__VA_ARGS__), 0, "", __FILE__, __LINE__)

/* It must end with `status`, and say `words` on standard error. */
#define assert_exit(status, words, ...)                                                            \
    (void)check_exit(run_command(__VA_ARGS__), status, words, __FILE__, __LINE__)

extern const char raysalvo_path[];

/* Any program, found on the PATH. The arguments end with NULL. */
run_outcome run_program(const char *const *arguments);

run_outcome check_exit(run_outcome outcome, int status, const char *words, const char *file,
                       int line);

/* The value at a path such as "tick_us.p50" or "materials.0.name", which must be there. */
json_t *json_at(json_t *root, const char *path);
double number_at(json_t *root, const char *path);
const char *text_at(json_t *root, const char *path);

#endif
