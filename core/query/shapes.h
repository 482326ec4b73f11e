/* Capsules and boxes, and any shape that rests on a surface or asks for its contacts. The kernels
 * rule out most primitives in floats, and each that is left is tested as a convex shape, in
 * doubles. */
#ifndef RSV_QUERY_SHAPES_H
#define RSV_QUERY_SHAPES_H

#include "core/base/sized.h"
#include "core/query/tracer.h"

/* A batch without shapes has spheres. */
BVH_INLINE const rsv_query_shape *shape_given(const rsv_query_shape *shapes, uint32_t size,
                                              size_t index, rsv_query_shape *room)
{
    static const rsv_query_shape sphere = {{0, 0, 0}, {0, 0, 0}, {0, 0, 0, 0}};
    return shapes ? SIZED_READ(rsv_query_shape, shapes, size, index, room) : &sphere;
}

/* RSV_OK, or why it is no shape. */
rsv_status rsv_shape_status(const rsv_query_shape *shape);

BVH_INLINE bool shape_is_sphere(const rsv_query_shape *shape)
{
    return vec3_is_zero(shape->half_axis) && vec3_is_zero(shape->half);
}

/* Draws a ray that has begun, with its radius, around a valid shape. */
void rsv_shape_begin(tracer *t, size_t ray, const rsv_query_shape *shape, bool skips_touching,
                     swept_shape *swept);

/* The shape of a ray of the wave that runs or ran last, which may be a sphere. */
void rsv_shape_localise(const tracer *t, size_t ray, const rsv_transform *root, float scale,
                        local_shape *local);

/* The same for the kernels, in a wave of shapes. */
void rsv_shape_roughen(const tracer *t, size_t ray, const local_shape *local,
                       bvh_rough_shape *rough);

/* Both steps in one, for a mesh whose root is unturned. */
void rsv_shape_roughen_unturned(const tracer *t, size_t ray, const rsv_transform *root,
                                bvh_rough_shape *rough);

/* Deeper contacts rank lower, and so come first as nearer hits do. */
BVH_INLINE float contact_rank(float depth)
{
    return float_of_bits(0x7f000000 - float_bits(depth + 0.0f));
}

/* The distance of a ray's hit on a primitive, in the wave's mode; or INFINITY, as it may be beyond
 * `reach`. It is known to be no less than `entry`, even with the shape's skin. */
float rsv_shape_meet(const tracer *t, size_t ray, const local_shape *local,
                     const bvh_convex *primitive, float entry, float reach);

/* Of a list of entries that is not empty. Testing that one first spares most of the rest. */
BVH_INLINE size_t nearest_entry(const uint32_t *entries, size_t first, size_t end)
{
    size_t nearest = first;
    for (size_t i = first + 1; i < end; i++)
        nearest = entries[i] < entries[nearest] ? i : nearest;
    return nearest;
}

#endif
