/* What the world accepts as a rotation, a transform and a shape. */
#ifndef RSV_WORLD_CHECK_H
#define RSV_WORLD_CHECK_H

#include "bvh/box.h"
#include "bvh/hitbox/pose.h"
#include "core/base/maths.h"

BVH_INLINE bool same_bits(const void *a, const void *b, size_t bytes)
{
    return memcmp(a, b, bytes) == 0;
}

/* In a descriptor, where zero means the default. */
BVH_INLINE rsv_quat rotation_or_none(rsv_quat q)
{
    return quat_is_zero(q) ? (rsv_quat){0, 0, 0, 1} : q;
}

BVH_INLINE bool rotation_is_unit(const rsv_quat *q)
{
    return fabsf(quad_first(quad_dot(quad_load(q), quad_load(q))) - 1) <= BVH_ROTATION_TOLERANCE;
}

BVH_INLINE bool position_is_in_range(const rsv_transform *transform)
{
    return (quad_at_most_bits(quad_abs(quad_load(transform)), quad_all(RSV_MAX_COORDINATE)) & 7) ==
           7;
}

/* Normalises a rotation that is not near enough to length one. */
BVH_INLINE rsv_status rotation_accept(rsv_quat *q)
{
    if (rotation_is_unit(q))
        return RSV_OK;
    if (quat_is_zero(*q))
        return RSV_NO_DIRECTION;
    *q = rsv_quat_unit(*q);
    return isnan(rsv_quat_dot(*q, *q)) ? RSV_BAD_NUMBER : RSV_OK;
}

BVH_INLINE rsv_status transform_accept(rsv_transform *transform)
{
    return rsv_vec3_in_range(transform->position) ? rotation_accept(&transform->rotation)
                                                  : RSV_BAD_NUMBER;
}

/* Copies the fields that the shape reads. Returns the name of a bad one, or NULL. */
static inline const char *clean_shape(const rsv_hitbox *given, rsv_hitbox *clean)
{
    *clean = (rsv_hitbox){.shape = given->shape,
                          .bone = given->bone,
                          .part = given->part,
                          .material = given->material};
    if (given->shape == RSV_SHAPE_CAPSULE) {
        clean->a = given->a;
        clean->b = given->b;
    } else {
        clean->center = given->center;
    }
    if (given->shape == RSV_SHAPE_BOX) {
        clean->half = given->half;
        clean->rotation = rotation_or_none(given->rotation);
        if (rotation_accept(&clean->rotation))
            return "rotation";
    } else {
        clean->radius = given->radius;
    }
    if (!rsv_vec3_in_range(clean->a) || !rsv_vec3_in_range(clean->b))
        return "a or b";
    if (!rsv_vec3_in_range(clean->center))
        return "center";
    if (!is_length(clean->half.x) || !is_length(clean->half.y) || !is_length(clean->half.z))
        return "half";
    return is_length(clean->radius) ? NULL : "radius";
}

#endif
