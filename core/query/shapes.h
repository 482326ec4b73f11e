/* Capsules and boxes, and any shape that rests on a surface or asks for its contacts. The trees are
 * traversed for the shape's box, and each primitive in there is tested as a convex shape, in
 * doubles. */
#ifndef RSV_QUERY_SHAPES_H
#define RSV_QUERY_SHAPES_H

#include "core/base/sized.h"
#include "core/query/tracer.h"

/* A batch without shapes has spheres. */
BVH_INLINE rsv_query_shape shape_given(const rsv_query_shape *shapes, uint32_t size, size_t index)
{
    rsv_query_shape room = {{0, 0, 0}, {0, 0, 0}, {0, 0, 0, 0}};
    return shapes ? *SIZED_READ(rsv_query_shape, shapes, size, index, &room) : room;
}

/* RSV_OK, or why it is no shape. */
rsv_status rsv_shape_status(const rsv_query_shape *shape);

BVH_INLINE bool shape_is_sphere(const rsv_query_shape *shape)
{
    return vec3_is_zero(shape->half_axis) && vec3_is_zero(shape->half);
}

/* Draws a ray that has begun, with its radius, around a valid shape. */
void rsv_shape_begin(tracer *t, size_t ray, const rsv_query_shape *shape, swept_shape *swept);

/* The shape of a ray of the wave that runs or ran last, which may be a sphere. */
local_shape rsv_shape_localise(const tracer *t, size_t ray, const rsv_transform *root, float scale);

/* Half the size of its box, wherever it stands. */
rsv_vec3 rsv_shape_swell(const bvh_convex *shape);

BVH_INLINE d3 shape_to_world(const local_shape *local, d3 v)
{
    return d3_along(d3_along(d3_scale(local->axes[0], v.x), local->axes[1], v.y), local->axes[2],
                    v.z);
}

/* Deeper contacts rank lower, and so come first as nearer hits do. */
BVH_INLINE float contact_rank(float depth)
{
    return float_of_bits(0x7f000000 - float_bits(depth + 0.0f));
}

/* How far above a plane of the world a primitive reaches. */
double rsv_shape_height_above(const tracer *t, size_t ray, const local_shape *local,
                              const bvh_convex *primitive, const support_plane *plane);

/* How far from a plane rounding may put a primitive that lies in it. */
double rsv_shape_flatness(const tracer *t, size_t ray, const local_shape *local,
                          const bvh_convex *primitive);

/* Whether a sweep along `direction` goes deeper into what has this normal. */
BVH_INLINE bool goes_deeper(d3 direction, d3 normal)
{
    return d3_dot(direction, normal) < -1e-4;
}

/* Whether a primitive is flush with one of the ray's supports. */
bool rsv_shape_is_supported_by(const tracer *t, size_t ray, const local_shape *local,
                               const bvh_convex *primitive);

/* The distance of a ray's hit on a primitive, in the wave's mode; or INFINITY, as it may be beyond
 * `reach`. */
float rsv_shape_meet(const tracer *t, size_t ray, const local_shape *local,
                     const bvh_convex *primitive, float reach);

/* False only if it surely passes a sphere by, which is a quicker test. */
bool rsv_shape_may_meet(const local_shape *local, rsv_vec3 center, float radius, float reach);

#endif
