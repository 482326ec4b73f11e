#include "core/sim/scenario/compare.h"

#include <math.h>

static bool numbers_match(double expected, const json_t *actual, float tolerance)
{
    /* A tick has more digits than a float. */
    if (json_is_integer(actual))
        return expected == json_number_value(actual);
    float a = (float)expected;
    float b = (float)json_number_value(actual);
    if (tolerance > 0.0f)
        return fabsf(a - b) <= tolerance;
    return a == b && !signbit(a) == !signbit(b);
}

/* The reader limits how deep a document is. NOLINTNEXTLINE(misc-no-recursion) */
bool sim_scenario_matches(json_t *expected, const json_t *actual, float tolerance)
{
    if (json_is_number(expected) && json_is_number(actual))
        return numbers_match(json_number_value(expected), actual, tolerance);
    if (json_is_object(expected) && json_is_object(actual)) {
        for (void *at = json_object_iter(expected); at; at = json_object_iter_next(expected, at))
            if (!sim_scenario_matches(json_object_iter_value(at),
                                      json_object_get(actual, json_object_iter_key(at)), tolerance))
                return false;
        return true;
    }
    if (json_is_array(expected) && json_is_array(actual)) {
        for (size_t i = 0; i < json_array_size(expected); i++)
            if (!sim_scenario_matches(json_array_get(expected, i), json_array_get(actual, i),
                                      tolerance))
                return false;
        return json_array_size(expected) == json_array_size(actual);
    }
    return json_equal(expected, actual);
}
