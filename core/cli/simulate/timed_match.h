/* `raysalvo simulate --match`: a match on the clock, and its report. */
#ifndef CLI_SIMULATE_TIMED_MATCH_H
#define CLI_SIMULATE_TIMED_MATCH_H

#include "core/cli/simulate/settings.h"

bool cli_simulate_match(const cli_settings *settings, sim_error *error);

#endif
