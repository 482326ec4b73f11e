#include "core/cli/explain/shape.h"

static explain_shape sphere(float radius)
{
    radius = fminf(radius, RSV_MAX_COORDINATE);
    return (explain_shape){radius > 0.0f, {.shape = RSV_SHAPE_SPHERE, .radius = radius}, radius};
}

explain_shape explain_shape_of(const sim_scenario_query *query)
{
    switch (query->kind) {
    case SIM_SCENARIO_RAY:
    case SIM_SCENARIO_SWEEP:
        return sphere(query->ray.radius);
    case SIM_SCENARIO_OVERLAP:
        return sphere(query->sphere.radius);
    default:
        return (explain_shape){0};
    }
}
