/* Closed solids for the built-in levels, with Y up and their fronts outward. */
#ifndef CLI_LEVEL_SHAPES_H
#define CLI_LEVEL_SHAPES_H

#include "core/cli/common/random.h"
#include "core/cli/level/level.h"

/* After a failure every call does nothing, so a generator checks only once, at its end. */
typedef struct cli_shapes {
    cli_level *level;
    cli_error *error;
    bool failed;
    cli_random random;
    uint16_t material;
    rsv_transform frame; /* shapes are given in it */
} cli_shapes;

cli_shapes cli_shapes_begin(cli_level *level, uint64_t seed, cli_error *error);

/* Whether all went well. If not, it frees the level. */
bool cli_shapes_end(cli_shapes *shapes);

void cli_shapes_use_material(cli_shapes *shapes, const char *name);

/* Moves the frame to `position`, turned by `yaw` about Y. */
void cli_shapes_place(cli_shapes *shapes, rsv_vec3 position, float yaw);

void cli_shapes_box(cli_shapes *shapes, rsv_vec3 lower, rsv_vec3 upper);

/* A box whose top slopes down to its bottom at lower.x. */
void cli_shapes_ramp(cli_shapes *shapes, rsv_vec3 lower, rsv_vec3 upper);

/* An upright prism, which may taper. It has four triangles for each side. */
typedef struct cli_column {
    rsv_vec3 foot;
    float height, foot_radius, top_radius;
    uint32_t sides;
} cli_column;

void cli_shapes_column(cli_shapes *shapes, cli_column column);

/* A square of ground around the frame's origin, cut into cells by cells. */
void cli_shapes_ground(cli_shapes *shapes, float side, uint32_t cells,
                       float (*height)(float x, float z));

#endif
