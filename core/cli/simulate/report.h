/* What a run that has ended tells the user. */
#ifndef CLI_SIMULATE_REPORT_H
#define CLI_SIMULATE_REPORT_H

#include <jansson.h>

#include "core/cli/simulate/run.h"

/* Prints the report as text or JSON, and writes the page if one is asked for. The keys of `extra`,
 * which may be NULL and is borrowed, join the JSON. */
bool cli_report(cli_run *run, json_t *extra, sim_error *error);

/* The parts of that. */
json_t *cli_report_json(const cli_run *run);
void cli_report_print(const cli_run *run);
bool cli_report_write_page(const cli_run *run, json_t *report, sim_error *error);

#endif
