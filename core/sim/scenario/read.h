/* Reads a scenario, and plays it into a world. docs/scenarios.md describes the format. */
#ifndef SIM_SCENARIO_READ_H
#define SIM_SCENARIO_READ_H

#include "core/sim/common/file.h"
#include "core/sim/scenario/scenario.h"

#define SIM_SCENARIO_MAX_BYTES  (256 * SIM_MEBIBYTE)
#define SIM_SCENARIO_MAX_VALUES (1u << 24)
#define SIM_SCENARIO_MAX_DEPTH  32u

/* The message names the file. On failure there is nothing to free. */
bool sim_scenario_read(const char *path, const sim_engine *engine, sim_scenario *scenario,
                       sim_error *error);

/* The same from UTF-8 in memory. Meshes' files are looked for beside `path`, and refused if that
 * is NULL. The message does not name it. */
bool sim_scenario_parse(sim_text text, const char *path, const sim_engine *engine,
                        sim_scenario *scenario, sim_error *error);

#endif
