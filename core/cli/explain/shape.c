#include "core/cli/explain/shape.h"

static explain_shape sphere(float radius)
{
    radius = fminf(radius, RSV_MAX_COORDINATE);
    return (explain_shape){radius > 0.0f, {.shape = RSV_SHAPE_SPHERE, .radius = radius}, radius};
}

static bool is_drawable(rsv_vec3 size)
{
    return rsv_vec3_in_range(size) && rsv_vec3_length(size) > 0.0f;
}

/* A rounded box is drawn as the box that holds it. */
static explain_shape drawn_around(const rsv_query_shape *core, float radius)
{
    explain_shape shape = sphere(radius);
    rsv_hitbox *solid = &shape.solid;
    radius = solid->radius;
    if (is_drawable(core->half_axis)) {
        solid->shape = RSV_SHAPE_CAPSULE;
        solid->a = rsv_vec3_scale(core->half_axis, -1.0f);
        solid->b = core->half_axis;
        shape.extent += rsv_vec3_length(core->half_axis);
    } else if (is_drawable(core->half)) {
        solid->shape = RSV_SHAPE_BOX;
        solid->half = rsv_vec3_add(core->half, rsv_vec3_make(radius, radius, radius));
        solid->rotation = rsv_quat_unit(core->rotation);
        shape.extent = rsv_vec3_length(solid->half);
    }
    shape.has_volume = shape.extent > 0.0f;
    return shape;
}

explain_shape explain_shape_of(const sim_scenario_query *query)
{
    switch (query->kind) {
    case SIM_SCENARIO_RAY:
    case SIM_SCENARIO_SWEEP:
        return drawn_around(&query->shape, query->ray.radius);
    case SIM_SCENARIO_OVERLAP:
        return drawn_around(&query->shape, query->sphere.radius);
    default:
        return (explain_shape){0};
    }
}
