#include "core/sim/common/error.h"

#include <stdarg.h>

void sim_error_set(sim_error *error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(error->message, sizeof error->message, format, arguments);
    va_end(arguments);
}

void sim_error_prefix(sim_error *error, const char *format, ...)
{
    sim_error cause = *error;
    char place[sizeof error->message / 2]; /* a long path must leave room for the cause */
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(place, sizeof place, format, arguments);
    va_end(arguments);
    sim_error_set(error, "%s: %s", place, cause.message);
}
