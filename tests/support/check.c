#include "tests/support/check.h"

#include <string.h>

void check_near(double actual, double expected, double tolerance, const char *text,
                const char *file, int line)
{
    if (actual == expected || fabs(actual - expected) <= tolerance)
        return;
    print_error("%s is %.9g, not within %g of %.9g\n", text, actual, tolerance, expected);
    _fail(file, line);
}

void check_vec3_near(rsv_vec3 actual, rsv_vec3 expected, double tolerance, const char *text,
                     const char *file, int line)
{
    double x = (double)actual.x, y = (double)actual.y, z = (double)actual.z;
    double to_x = (double)expected.x, to_y = (double)expected.y, to_z = (double)expected.z;
    if (hypot(hypot(x - to_x, y - to_y), z - to_z) <= tolerance)
        return;
    print_error("%s is (%.9g, %.9g, %.9g), not within %g of (%.9g, %.9g, %.9g)\n", text, x, y, z,
                tolerance, to_x, to_y, to_z);
    _fail(file, line);
}

void check_between(double actual, double least, double most, const char *text, const char *file,
                   int line)
{
    if (actual >= least && actual <= most)
        return;
    print_error("%s is %.9g, not from %.9g to %.9g\n", text, actual, least, most);
    _fail(file, line);
}

void check_body(rsv_body_id actual, rsv_body_id expected, const char *text, const char *file,
                int line)
{
    if (rsv_body_id_equal(actual, expected))
        return;
    print_error("%s is body %u (generation %u), not body %u (generation %u)\n", text, actual.index,
                actual.generation, expected.index, expected.generation);
    _fail(file, line);
}

void check_status(rsv_status actual, rsv_status expected, const char *text, const char *file,
                  int line)
{
    if (actual == expected)
        return;
    print_error("%s is \"%s\", not \"%s\"\n", text, rsv_status_text(actual),
                rsv_status_text(expected));
    _fail(file, line);
}

void check_refused(rsv_status actual, rsv_status expected, rsv_error *error, const char *words,
                   const char *file, int line)
{
    check_status(actual, expected, "the call's status", file, line);
    check_status(error->status, expected, "the error's status", file, line);
    if (!strstr(error->message, words)) {
        print_error("\"%s\" does not say \"%s\"\n", error->message, words);
        _fail(file, line);
    }
    *error = (rsv_error){0};
}
