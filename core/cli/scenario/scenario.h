/* A scenario file, read and played into a world that is ready for its queries. docs/scenarios.md
 * describes the format. */
#ifndef CLI_SCENARIO_SCENARIO_H
#define CLI_SCENARIO_SCENARIO_H

#include <raysalvo/shot.h>

#include "core/cli/common/engine.h"
#include "core/cli/common/file.h"
#include "core/cli/level/level.h"
#include "core/cli/scenario/labels.h"

#define SCENARIO_MAX_BYTES  (256 * CLI_MEBIBYTE)
#define SCENARIO_MAX_VALUES (1u << 24)
#define SCENARIO_MAX_DEPTH  32u
#define SCENARIO_MAX_HITS   (1u << 20) /* for one query */

typedef struct scenario_mesh {
    rsv_mesh *built;
    cli_level level;      /* its materials are numbers of the scenario's labels */
    uint32_t *primitives; /* the number to report for each triangle; NULL for its own */
} scenario_mesh;

typedef struct scenario_body {
    const char *name;
    const scenario_mesh *mesh; /* NULL for a character */
    uint16_t *parts;           /* one for each hitbox */
    rsv_body_id id;            /* its index is the body's place in the file */
} scenario_body;

typedef enum scenario_kind {
    SCENARIO_RAY,
    SCENARIO_SWEEP,
    SCENARIO_OVERLAP,
    SCENARIO_SIGHT,
    SCENARIO_LOCATE,
    SCENARIO_SHOT,
    SCENARIO_KIND_COUNT
} scenario_kind;

typedef struct scenario_query {
    scenario_kind kind;
    rsv_time time;
    rsv_cast_mode mode;
    uint32_t max_hits; /* 0 for as many as there are */
    union {
        rsv_ray ray;
        rsv_sphere sphere;
        rsv_line line;
        rsv_body_id located;
        rsv_shot shot;
    };
    rsv_shot_rules rules;
    rsv_material_rule *materials; /* what `rules` borrows */
    rsv_body_id *skipped;         /* what the filter borrows */
    char *rejection;              /* why it is invalid before the library is asked; or NULL */
    json_t *recorded;             /* the answer that it had when it was captured; or NULL */
} scenario_query;

typedef struct cli_scenario {
    rsv_world *world;
    float units_per_metre;
    const char *library;   /* the version that captured it; or NULL */
    uint32_t nearby_ticks; /* how far from a query's time the poses can be trusted */
    scenario_mesh *meshes;
    scenario_body *bodies;
    scenario_query *queries;
    uint32_t mesh_count, body_count, query_count;
    label_set parts, materials;
    json_t *document; /* owns the names and the recorded answers */
} cli_scenario;

/* The message names the file. On failure there is nothing to free. */
bool scenario_read(const char *path, const cli_engine *engine, cli_scenario *scenario,
                   cli_error *error);

/* The same from UTF-8 in memory. Meshes' files are looked for beside `path`, and refused if that
 * is NULL. The message does not name it. */
bool scenario_parse(cli_text text, const char *path, const cli_engine *engine,
                    cli_scenario *scenario, cli_error *error);

void scenario_free(cli_scenario *scenario);

/* The number that the file gives a body's triangle or hitbox. */
uint32_t scenario_primitive(const cli_scenario *scenario, rsv_body_id body, uint32_t primitive);

#endif
