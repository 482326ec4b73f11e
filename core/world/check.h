/* What the world accepts as a rotation and as a transform. */
#ifndef RSV_WORLD_CHECK_H
#define RSV_WORLD_CHECK_H

#include "bvh/figure.h"
#include "bvh/transform.h"

BVH_INLINE bool same_bits(const void *a, const void *b, size_t bytes)
{
    return memcmp(a, b, bytes) == 0;
}

BVH_INLINE bool quat_is_zero(rsv_quat q)
{
    return q.x == 0 && q.y == 0 && q.z == 0 && q.w == 0;
}

/* In a descriptor, where zero means the default. */
BVH_INLINE rsv_quat rotation_or_none(rsv_quat q)
{
    return quat_is_zero(q) ? (rsv_quat){0, 0, 0, 1} : q;
}

/* Normalises a rotation that is not near enough to length one. */
BVH_INLINE rsv_status rotation_accept(rsv_quat *q)
{
    if (fabsf(quat_dot(*q, *q) - 1) <= BVH_ROTATION_TOLERANCE)
        return RSV_OK;
    if (quat_is_zero(*q))
        return RSV_NO_DIRECTION;
    *q = quat_unit(*q);
    return isnan(quat_dot(*q, *q)) ? RSV_BAD_NUMBER : RSV_OK;
}

BVH_INLINE rsv_status transform_accept(rsv_transform *transform)
{
    return rsv_vec3_in_range(transform->position) ? rotation_accept(&transform->rotation)
                                                  : RSV_BAD_NUMBER;
}

#endif
