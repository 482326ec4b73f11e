#ifndef SIM_SCENARIO_COMPARE_H
#define SIM_SCENARIO_COMPARE_H

#include <stdbool.h>

#include <jansson.h>

/* Whether `actual` has all that `expected` names. It may have more keys, as a later release's
 * answers may; lists must be equally long. With no tolerance, floats must have the same bits. */
bool sim_scenario_matches(json_t *expected, const json_t *actual, float tolerance);

#endif
