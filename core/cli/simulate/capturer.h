/* Saves the shots that --capture asks for, each as a scenario of its own. */
#ifndef CLI_SIMULATE_CAPTURER_H
#define CLI_SIMULATE_CAPTURER_H

#include "core/cli/simulate/settings.h"
#include "core/sim/crowd/stage.h"

typedef const char *cli_part_name(uint32_t part);

typedef struct cli_capturer {
    const cli_capture_settings *settings;
    const sim_stage *stage;
    cli_part_name *part_name; /* or NULL */
    sim_random random;
    uint64_t shots_seen;
    uint32_t saved;
} cli_capturer;

/* Creates the folder, so that a bad path fails before the run and not after it. */
bool cli_capturer_start(cli_capturer *capturer, const cli_settings *settings,
                        const sim_stage *stage, sim_error *error);

/* Takes its share of a resolved batch. `progress` is the share of the run that is done with it. */
bool cli_capturer_take(cli_capturer *capturer, const rsv_shot_batch *batch, double progress,
                       sim_error *error);

#endif
