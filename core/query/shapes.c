#include "core/query/shapes.h"

#include "core/query/scratch.h"

rsv_status rsv_shape_status(const rsv_query_shape *shape)
{
    const rsv_vec3 half = shape->half;
    const rsv_quat q = shape->rotation;
    if (!rsv_vec3_in_range(shape->half_axis) || !is_radius(half.x) || !is_radius(half.y) ||
        !is_radius(half.z) || !isfinite(q.x * 0 + q.y * 0 + q.z * 0 + q.w * 0))
        return RSV_BAD_NUMBER;
    return vec3_is_zero(shape->half_axis) || vec3_is_zero(half) ? RSV_OK : RSV_BAD_ARGUMENT;
}

BVH_INLINE d3 magnitudes(d3 v)
{
    return (d3){fabs(v.x), fabs(v.y), fabs(v.z)};
}

rsv_vec3 rsv_shape_swell(const bvh_convex *shape)
{
    d3 half = {shape->radius, shape->radius, shape->radius};
    for (size_t i = 0; i < (shape->core == BVH_CORE_BOX ? 3u : 1u); i++)
        half = d3_along(half, magnitudes(shape->spans[i]), 1);
    return d3_round(half);
}

void rsv_shape_begin(tracer *t, size_t ray, const rsv_query_shape *shape, swept_shape *swept)
{
    const d3 origin = {0, 0, 0}, half = d3_of(shape->half), half_axis = d3_of(shape->half_axis);
    double radius = (double)t->rays.radius[ray];
    /* A mere point could slip between two triangles. */
    if (radius == 0 && vec3_is_zero(shape->half))
        radius =
            (double)(vec3_largest(ray_origin(t, ray)) + t->world->desc.units_per_metre) * 0x1p-24;
    swept->convex = vec3_is_zero(shape->half)
                        ? rsv_bvh_convex_capsule(origin, half_axis, radius)
                        : rsv_bvh_convex_box(origin, half, shape->rotation, radius);
    swept->skips_touching = false;
    swept->support_count = 0;
    rays_set(t->rays.swell, ray, rsv_shape_swell(&swept->convex));
    t->rays.radius[ray] =
        (float)((radius + d3_length(d3_along(half, half_axis, 1))) * (1 + 0x1p-20));
}

local_shape rsv_shape_localise(const tracer *t, size_t ray, const rsv_transform *root, float scale)
{
    local_shape local;
    rotation_axes(root->rotation, local.axes);
    local.scale = (double)scale;
    local.direction = d3_unit(d3_project(local.axes, d3_of(ray_direction(t, ray))));
    local.convex =
        t->shapes ? t->shapes[ray].convex : (bvh_convex){.radius = (double)t->rays.radius[ray]};
    const double shrink = 1 / local.scale;
    local.convex.radius *= shrink;
    local.convex.origin = d3_scale(
        d3_project(local.axes, d3_sub(d3_of(ray_origin(t, ray)), d3_of(root->position))), shrink);
    for (size_t i = 0; i < (local.convex.core == BVH_CORE_BOX ? 3u : 1u); i++)
        local.convex.spans[i] = d3_scale(d3_project(local.axes, local.convex.spans[i]), shrink);
    return local;
}

double rsv_shape_height_above(const tracer *t, size_t ray, const local_shape *local,
                              const bvh_convex *primitive, const support_plane *plane)
{
    const d3 normal = d3_project(local->axes, plane->normal);
    const double from_center =
        rsv_bvh_convex_extent(primitive, normal) - d3_dot(normal, local->convex.origin);
    return from_center * local->scale + d3_dot(plane->normal, d3_of(ray_origin(t, ray))) -
           plane->offset;
}

/* The corners are rounded, and that tilts a plane, which tells more the further it goes. */
double rsv_shape_flatness(const tracer *t, size_t ray, const local_shape *local,
                          const bvh_convex *primitive)
{
    d3 lower, upper;
    rsv_bvh_convex_bounds(primitive, &lower, &upper);
    const d3 far = d3_along(magnitudes(d3_sub(lower, local->convex.origin)),
                            magnitudes(d3_sub(upper, local->convex.origin)), 1);
    return (d3_length(d3_of(ray_origin(t, ray))) + d3_length(local->convex.origin) * local->scale) *
               0x1p-21 +
           d3_length(far) * local->scale * 0x1p-16;
}

bool rsv_shape_is_supported_by(const tracer *t, size_t ray, const local_shape *local,
                               const bvh_convex *primitive)
{
    const swept_shape *shape = &t->shapes[ray];
    if (shape->support_count == 0)
        return false;
    const double flatness = rsv_shape_flatness(t, ray, local, primitive);
    /* What lies a little lower is only met because the shape has sunk in. */
    const double below = flatness + (double)t->rays.radius[ray] / 32;
    for (uint32_t i = 0; i < shape->support_count; i++) {
        const double height = rsv_shape_height_above(t, ray, local, primitive, &shape->supports[i]);
        if (height <= flatness && height >= -below)
            return true;
    }
    return false;
}

static float sweep(const tracer *t, size_t ray, const local_shape *local,
                   const bvh_convex *primitive, float reach)
{
    const float scale = (float)local->scale;
    const float distance = rsv_bvh_convex_sweep(&local->convex, primitive, local->direction,
                                                reach / scale * (1 + 0x1p-20f)) *
                           scale;
    if (!(distance <= reach) || !t->shapes || !t->shapes[ray].skips_touching)
        return distance;
    if (rsv_shape_is_supported_by(t, ray, local, primitive) ||
        (distance == 0 &&
         !goes_deeper(local->direction,
                      rsv_bvh_convex_separation(&local->convex, primitive).normal)))
        return INFINITY;
    return distance;
}

float rsv_shape_meet(const tracer *t, size_t ray, const local_shape *local,
                     const bvh_convex *primitive, float reach)
{
    if (t->mode != TRACE_CONTACTS)
        return sweep(t, ray, local, primitive, reach);
    /* The sweep says what touches, so that the two never disagree by a rounding. */
    if (rsv_bvh_convex_sweep(&local->convex, primitive, local->direction, 0) != 0)
        return INFINITY;
    return contact_rank(greatest(
        (float)(-rsv_bvh_convex_separation(&local->convex, primitive).distance * local->scale), 0));
}

/* By the plane that faces the sphere from the nearest point of the shape's core, nearly. */
bool rsv_shape_may_meet(const local_shape *local, rsv_vec3 center, float radius, float reach)
{
    const bvh_convex *shape = &local->convex;
    const double length = (double)reach / local->scale;
    const d3 offset = d3_sub(d3_of(center), shape->origin);
    d3 normal =
        d3_along(offset, local->direction, -clamped(d3_dot(offset, local->direction), 0, length));
    for (size_t i = 0; i < (shape->core == BVH_CORE_BOX ? 3u : 1u); i++) {
        const double squared = d3_dot(shape->spans[i], shape->spans[i]);
        if (squared > 0)
            normal = d3_along(normal, shape->spans[i],
                              -clamped(d3_dot(normal, shape->spans[i]) / squared, -1, 1));
    }
    const double closing = d3_dot(normal, local->direction), size = d3_length(normal);
    const double gap = d3_dot(normal, offset) -
                       d3_dot(normal, rsv_bvh_core_support(shape, normal)) -
                       (closing > 0 ? closing * length : 0);
    return !(gap > (shape->radius + (double)radius) * size * (1 + 0x1p-16));
}
