/* A scenario's answers, one line of JSON each. */
#ifndef SIM_SCENARIO_TRACE_H
#define SIM_SCENARIO_TRACE_H

#include <stdio.h>

#include "core/sim/scenario/scenario.h"

/* Prints every answer, and counts those that are the same as a recorded one. */
bool sim_scenario_trace(const sim_scenario *scenario, const sim_engine *engine, FILE *stream,
                        uint32_t *as_recorded, sim_error *error);

#endif
