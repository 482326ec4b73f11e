/* `raysalvo simulate --match`: a match on the clock, and its report. */
#ifndef CLI_MATCH_COMMAND_H
#define CLI_MATCH_COMMAND_H

#include "core/cli/simulate/settings.h"

bool cli_simulate_match(const cli_settings *settings, cli_error *error);

#endif
