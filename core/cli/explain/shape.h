/* The volume that a sweep or an overlap asks about. */
#ifndef CLI_EXPLAIN_SHAPE_H
#define CLI_EXPLAIN_SHAPE_H

#include "core/sim/scenario/scenario.h"

typedef struct explain_shape {
    bool has_volume;  /* false for a line, a point or a shot */
    rsv_hitbox solid; /* about the origin, turned as the query has it */
    float extent;     /* the radius of a sphere that holds it */
} explain_shape;

explain_shape explain_shape_of(const sim_scenario_query *query);

#endif
