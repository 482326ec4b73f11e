/* Where bots can stand in a level with Y up, in metres, and how they can walk from place to place.
 * The places lie on a square lattice, on as many storeys as the level has. */
#ifndef CLI_CROWD_PLACES_H
#define CLI_CROWD_PLACES_H

#include <raysalvo/query.h>

#include "core/cli/level/level.h"

#define CLI_NO_PLACE   UINT32_MAX
#define CLI_DIRECTIONS 8

typedef struct cli_place {
    rsv_vec3 position;              /* on the floor */
    uint32_t links[CLI_DIRECTIONS]; /* the place one step that way, or CLI_NO_PLACE */
    float room[CLI_DIRECTIONS]; /* the way to the nearest wall, as far as a camera's boom cares */
} cli_place;

typedef struct cli_places {
    cli_place *places; /* places with close numbers are usually close in the level */
    uint32_t *spawns;  /* those that are not on a ledge or in a cupboard; never none */
    uint32_t count, spawn_count;
    bool are_imagined; /* the level has no floor, so they lie on a plane below it */
} cli_places;

/* A level alone in a world, to ask about with single rays. */
typedef struct cli_probe {
    const rsv_world *world;
    rsv_scratch *scratch;
} cli_probe;

/* Whether a ray meets the level, and if so where. */
bool cli_probe_cast(cli_probe probe, rsv_vec3 origin, rsv_vec3 direction, float reach,
                    rsv_hit *hit);

/* Of length one, and 45 degrees apart. */
rsv_vec3 cli_direction(int direction);

/* Finds up to `most` places, those near walls first. On failure there is nothing to free. */
bool cli_places_find(cli_places *places, const cli_level *level, cli_probe probe, uint32_t most,
                     cli_error *error);

void cli_places_free(cli_places *places);

#endif
