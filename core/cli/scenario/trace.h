/* raysalvo trace: a scenario's answers, one line of JSON each. */
#ifndef CLI_SCENARIO_TRACE_H
#define CLI_SCENARIO_TRACE_H

#include "core/cli/scenario/scenario.h"

int cli_trace(int argc, char **argv);

/* Prints every answer, and counts those that are the same as a recorded one. */
bool scenario_trace(const cli_scenario *scenario, const cli_engine *engine, FILE *stream,
                    uint32_t *as_recorded, cli_error *error);

#endif
