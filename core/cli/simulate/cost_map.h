/* What shots cost, by where they were fired from. */
#ifndef CLI_SIMULATE_COST_MAP_H
#define CLI_SIMULATE_COST_MAP_H

#include <jansson.h>

#include "core/sim/crowd/stage.h"

typedef struct cli_shot_cost {
    rsv_vec3 hand;
    float tests; /* of eight boxes, triangles or hitboxes at once */
} cli_shot_cost;

/* All zero is empty. */
typedef struct cli_cost_map {
    cli_shot_cost *samples;
    size_t count, capacity;
    sim_random random;
} cli_cost_map;

/* Shoots some of a batch again, one by one, with counters: a single shot is too quick to time.
 * `progress` is the share of the run that is done with this batch. */
bool cli_cost_map_sample(cli_cost_map *map, const sim_stage *stage, const rsv_shot_batch *batch,
                         double progress, sim_error *error);

/* For the page: a square of the level's floors seen from above, and the places on a coarser grid
 * that had shots, in the coordinates of the level's file. NULL if there is no memory. */
json_t *cli_cost_map_json(const cli_cost_map *map, const sim_stage *stage,
                          const sim_file_axes *file);

void cli_cost_map_free(cli_cost_map *map);

#endif
