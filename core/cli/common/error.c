#include "core/cli/common/error.h"

#include <stdarg.h>

void cli_error_set(cli_error *error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
}

void cli_error_prefix(cli_error *error, const char *format, ...)
{
    cli_error cause = *error;
    char place[sizeof error->message / 2]; /* a long path must leave room for the cause */
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(place, sizeof place, format, arguments);
    va_end(arguments);
    cli_error_set(error, "%s: %s", place, cause.message);
}

void cli_print_safely(FILE *stream, const char *string)
{
    for (; *string; string++)
        (void)fputc((unsigned char)*string < ' ' || *string == '\x7F' ? '?' : *string, stream);
}

int cli_error_report(const cli_error *error)
{
    (void)fputs("raysalvo: ", stderr);
    cli_print_safely(stderr, error->message);
    (void)fputc('\n', stderr);
    return CLI_EXIT_BAD_INPUT;
}
