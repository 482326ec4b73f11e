#include "core/query/shapes.h"

#include "core/query/scratch.h"
#include "core/query/supports.h"
#include "core/world/rigid.h"

rsv_status rsv_shape_status(const rsv_query_shape *shape)
{
    if (!lie_between(quad_load(&shape->half_axis), -RSV_MAX_COORDINATE, RSV_MAX_COORDINATE) ||
        !lie_between(quad_load(&shape->half), 0, RSV_MAX_COORDINATE) ||
        quad_at_most_bits(quad_abs(quad_load(&shape->rotation)), quad_all(FLT_MAX)) != 15)
        return RSV_BAD_NUMBER;
    return vec3_is_zero(shape->half_axis) || vec3_is_zero(shape->half) ? RSV_OK : RSV_BAD_ARGUMENT;
}

void rsv_shape_begin(tracer *t, size_t ray, const rsv_query_shape *shape, bool skips_touching,
                     swept_shape *swept)
{
    const d3 origin = {0, 0, 0}, half = d3_of(shape->half), half_axis = d3_of(shape->half_axis);
    const double core = d3_length(d3_add(half, half_axis));
    const bool is_box = !vec3_is_zero(shape->half);
    const float far = vec3_largest(ray_origin(t, ray));
    double radius = (double)t->rays.radius[ray];
    /* A mere point could slip between two triangles. */
    if (radius == 0 && !is_box)
        radius = (double)(far + t->world->desc.units_per_metre) * 0x1p-24;
    if (is_box)
        swept->convex = rsv_bvh_convex_box(origin, half, shape->rotation, radius);
    else
        convex_set_capsule(&swept->convex, origin, half_axis, radius);
    const float bound = (float)((radius + core) * (1 + 0x1p-20));

    /* A shape that was set down on a surface may lie a rounding above it, and would then snag on
     * the next triangle, which lies a rounding higher. */
    swept->skin = skips_touching ? far * 0x1p-20f + bound * 0x1p-12f : 0;
    swept->skips_touching = swept->seeks_footing = skips_touching;
    swept->has_hit = swept->has_later_support = false;
    swept->has_other_touch = swept->has_too_many = false;
    swept->supports.count = 0;

    d3 swell =
        d3_along(d3_abs(swept->convex.spans[0]), (d3){1, 1, 1}, radius + (double)swept->skin);
    for (uint32_t i = 1; i < convex_span_count(&swept->convex); i++)
        swell = d3_add(swell, d3_abs(swept->convex.spans[i]));
    rays_set(t->rays.swell, ray, d3_round(swell));
    t->rays.radius[ray] = bound + swept->skin;
}

static void turn_into(local_shape *local, rsv_quat rotation, double shrink)
{
    bvh_convex *convex = &local->convex;
    rotation_axes(rotation, local->axes);
    local->direction = d3_project(local->axes, local->direction);
    convex->radius *= shrink;
    convex->origin = d3_scale(d3_project(local->axes, convex->origin), shrink);
    for (uint32_t i = 0; i < convex_span_count(convex); i++)
        convex->spans[i] = d3_scale(d3_project(local->axes, convex->spans[i]), shrink);
}

/* Of a position near a ray's origin, in the frame of a body with this root. */
BVH_INLINE float rounding_near(const tracer *t, size_t ray, const rsv_transform *root)
{
    const rsv_vec3 center = ray_origin(t, ray);
    return (vec3_largest(center) + vec3_largest(rsv_vec3_sub(center, root->position))) * 0x1p-21f;
}

void rsv_shape_localise(const tracer *t, size_t ray, const rsv_transform *root, float scale,
                        local_shape *local)
{
    static const d3 unturned[3] = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    if (t->shapes)
        local->convex = t->shapes[ray].convex;
    else
        local->convex = (bvh_convex){.radius = (double)t->rays.radius[ray]};
    const d3 center = d3_of(ray_origin(t, ray)), offset = d3_sub(center, d3_of(root->position));
    local->center = center;
    local->convex.origin = offset;
    local->rounding = (double)rounding_near(t, ray, root);
    /* It is a unit but for rounding, so one of Newton's steps makes it one. */
    const d3 way = d3_of(ray_direction(t, ray));
    local->direction = d3_scale(way, 1.5 - 0.5 * d3_dot(way, way));
    local->scale = (double)scale;
    if (scale == 1 && is_unturned(root))
        memcpy(local->axes, unturned, sizeof unturned);
    else
        turn_into(local, root->rotation, 1 / local->scale);
}

/* Whether a ray's shape is where its sweep starts, and not on a later leg of a far one. */
BVH_INLINE bool is_at_start(const tracer *t, size_t ray)
{
    return !t->is_far || t->travelled[ray] == 0;
}

BVH_INLINE void roughen(const tracer *t, size_t ray, const bvh_convex *convex, float shrink,
                        float rounding, bvh_rough_shape *rough)
{
    const swept_shape *shape = &t->shapes[ray];
    const float radius = (float)convex->radius;
    const float skin = shape->skin * shrink;
    rsv_vec3 swell = {0, 0, 0};
    rough->span_count = convex_span_count(convex);
    for (uint32_t i = 0; i < rough->span_count; i++) {
        rough->spans[i] = d3_round(convex->spans[i]);
        swell = rsv_vec3_add(swell, vec3_abs(rough->spans[i]));
    }
    rough->core = swell.x + swell.y + swell.z;
    rough->rounding = (4 * rounding + t->rays.radius[ray] * BVH_PADDING) * shrink;
    rough->radius = radius + skin + rough->rounding;
    rough->margin = shape->seeks_footing && is_at_start(t, ray) ? skin : 0;
    rough->plane_count = 0;
    rough->swell = rsv_vec3_along(swell, (rsv_vec3){1, 1, 1}, radius + skin);
}

void rsv_shape_roughen(const tracer *t, size_t ray, const local_shape *local,
                       bvh_rough_shape *rough)
{
    roughen(t, ray, &local->convex, 1 / (float)local->scale, (float)local->rounding, rough);
}

void rsv_shape_roughen_unturned(const tracer *t, size_t ray, const rsv_transform *root,
                                bvh_rough_shape *rough)
{
    roughen(t, ray, &t->shapes[ray].convex, 1, rounding_near(t, ray, root), rough);
}

static float contact_distance(const local_shape *local, const bvh_convex *primitive)
{
    /* The sweep says what touches, so that the two never disagree by a rounding. */
    if (rsv_bvh_convex_sweep(&local->convex, primitive, local->direction, 0) != 0)
        return INFINITY;
    const double gap = rsv_bvh_convex_separation(&local->convex, primitive).distance;
    return contact_rank(greatest((float)(-gap * local->scale), 0));
}

static bool is_on_edge(const bvh_convex *primitive, d3 normal)
{
    return primitive->core == BVH_CORE_TRIANGLE &&
           d3_largest(d3_project(primitive->spans, normal)) >
               d3_largest(primitive->spans[0]) * 0x1p-30;
}

/* For a primitive that the shape may touch where it starts: whether it does and goes no deeper, or
 * else is too far away. */
static bool is_passed(swept_shape *shape, const local_shape *local, const bvh_convex *primitive,
                      float reach)
{
    const bvh_separation touch = rsv_bvh_convex_separation(&local->convex, primitive);
    const double clearance = touch.distance * local->scale - (double)shape->skin;
    if (clearance > 0)
        return clearance > (0x1p-20 - d3_dot(local->direction, touch.normal)) * (double)reach;
    /* An edge that it goes into may yet be an inner one of a floor. */
    shape->has_other_touch |=
        can_support(primitive) &&
        (is_on_edge(primitive, touch.normal) || !goes_deeper(local, touch.normal, BVH_MOST_TILT));
    return !goes_deeper(local, touch.normal, 0);
}

float rsv_shape_meet(const tracer *t, size_t ray, const local_shape *local,
                     const bvh_convex *primitive, float entry, float reach)
{
    if (t->mode == TRACE_CONTACTS)
        return contact_distance(local, primitive);
    swept_shape *resting = t->shapes && t->shapes[ray].skips_touching ? &t->shapes[ray] : NULL;
    if (resting &&
        (rsv_is_flush(&resting->supports, NO_INDEX, local, primitive) ||
         (entry == 0 && is_at_start(t, ray) && is_passed(resting, local, primitive, reach))))
        return INFINITY;
    const float scale = (float)local->scale;
    const float distance = rsv_bvh_convex_sweep(&local->convex, primitive, local->direction,
                                                reach / scale * (1 + 0x1p-20f)) *
                           scale;
    if (resting)
        resting->has_hit |= distance < INFINITY;
    return distance;
}
