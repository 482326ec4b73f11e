/* How the command's parts fail: they return false and leave a message for the user. */
#ifndef CLI_COMMON_ERROR_H
#define CLI_COMMON_ERROR_H

#include <stdio.h>

#include <raysalvo/toolkit.h>

enum { CLI_EXIT_OK = 0, CLI_EXIT_BAD_INPUT = 1, CLI_EXIT_BAD_USAGE = 2 };

typedef struct cli_error {
    char message[1024]; /* names the file, the line or key, and the cause */
} cli_error;

void cli_error_set(cli_error *error, const char *format, ...) RSV_PRINTF(2, 3);

/* Puts where it happened in front of the message, followed by ": ". */
void cli_error_prefix(cli_error *error, const char *format, ...) RSV_PRINTF(2, 3);

/* Prints a user's string with "?" for each control character, which a terminal would obey. */
void cli_print_safely(FILE *stream, const char *string);

/* Prints the message to standard error, and returns CLI_EXIT_BAD_INPUT. */
int cli_error_report(const cli_error *error);

/* For `return CLI_FAIL(error, "...")`. A macro, so that compilers can see that it is false. */
#define CLI_FAIL(...) (cli_error_set(__VA_ARGS__), false)

#define CLI_FAIL_MEMORY(error) CLI_FAIL(error, "out of memory")

#endif
