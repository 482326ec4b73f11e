/* What the user asked `raysalvo simulate` for. */
#ifndef CLI_SIMULATE_SETTINGS_H
#define CLI_SIMULATE_SETTINGS_H

#include "core/sim/common/engine.h"
#include "core/sim/level/load.h"

/* The middle three follow sim_ending. */
enum {
    CLI_CAPTURE_ANY,
    CLI_CAPTURE_CHARACTER,
    CLI_CAPTURE_SCENERY,
    CLI_CAPTURE_NOTHING,
    CLI_CAPTURE_BLOCKED
};

#define CLI_NOT_GIVEN UINT32_MAX

typedef struct cli_capture_settings {
    const char *folder; /* NULL to capture nothing */
    uint32_t count;
    uint32_t only; /* CLI_CAPTURE_ */
    uint32_t shot; /* the one shot to capture, counted from 1, or CLI_NOT_GIVEN */
} cli_capture_settings;

/* Times are in milliseconds, and lengths in metres. */
typedef struct cli_visibility_settings {
    bool is_on;
    double latency, interval, boom, range;
    uint32_t budget;
    uint32_t judged; /* how many viewers' screens */
} cli_visibility_settings;

typedef struct cli_settings {
    const char *level;
    sim_level_options level_options;
    sim_engine_options engine;
    const char *shot_file; /* or NULL */
    uint32_t players, shots_per_tick, ticks, hz, seed;
    bool match, on_demand, json, counters;
    const char *html; /* or NULL */
    cli_capture_settings capture;
    cli_visibility_settings visibility;
} cli_settings;

/* As sim_arguments_parse. */
bool cli_settings_parse(cli_settings *settings, int argc, char **argv, int *exit_status);

#endif
