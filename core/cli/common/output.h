/* What --json prints. */
#ifndef CLI_COMMON_OUTPUT_H
#define CLI_COMMON_OUTPUT_H

#include "core/sim/common/json.h"

/* Prints one line to standard output, and takes over the value. */
bool cli_print_json(json_t *value, sim_error *error);

#endif
