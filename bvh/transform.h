/* Rigid transforms, one at a time. */
#ifndef RSV_BVH_TRANSFORM_H
#define RSV_BVH_TRANSFORM_H

#include <raysalvo/toolkit.h>

#include "bvh/box.h"

BVH_INLINE float vec3_largest(rsv_vec3 v)
{
    return greatest(greatest(fabsf(v.x), fabsf(v.y)), fabsf(v.z));
}

BVH_INLINE float quat_dot(rsv_quat a, rsv_quat b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w;
}

BVH_INLINE rsv_quat quat_inverse(rsv_quat q)
{
    return (rsv_quat){q.x, q.y, q.z, -q.w};
}

/* b, then a. */
static inline rsv_quat quat_multiply(rsv_quat a, rsv_quat b)
{
    return (rsv_quat){a.w * b.x + a.x * b.w + a.y * b.z - a.z * b.y,
                      a.w * b.y + a.y * b.w + a.z * b.x - a.x * b.z,
                      a.w * b.z + a.z * b.w + a.x * b.y - a.y * b.x,
                      a.w * b.w - a.x * b.x - a.y * b.y - a.z * b.z};
}

/* In doubles, where no float's square overflows. NaN if it has no length. */
static inline rsv_quat quat_unit(rsv_quat q)
{
    double x = (double)q.x, y = (double)q.y, z = (double)q.z, w = (double)q.w;
    double factor = 1 / sqrt(x * x + y * y + z * z + w * w);
    return (rsv_quat){(float)(x * factor), (float)(y * factor), (float)(z * factor),
                      (float)(w * factor)};
}

/* From a toward b, or toward -b if that is the shorter arc. */
BVH_INLINE rsv_quat quat_step(rsv_quat a, rsv_quat b)
{
    float side = copysignf(1, quat_dot(a, b));
    return (rsv_quat){b.x * side - a.x, b.y * side - a.y, b.z * side - a.z, b.w * side - a.w};
}

/* The rotation is not normalised: rsv_quat_rotate does not need that. */
BVH_INLINE rsv_transform transform_blend(const rsv_transform *a, const rsv_transform *b, float t)
{
    rsv_quat q = a->rotation, step = quat_step(q, b->rotation);
    return (rsv_transform){
        rsv_vec3_along(a->position, rsv_vec3_sub(b->position, a->position), t),
        {q.x + step.x * t, q.y + step.y * t, q.z + step.z * t, q.w + step.w * t}};
}

BVH_INLINE rsv_vec3 transform_point_back(const rsv_transform *transform, rsv_vec3 point)
{
    return rsv_quat_rotate(quat_inverse(transform->rotation),
                           rsv_vec3_sub(point, transform->position));
}

/* The rows of the matrix that turns as q does. */
BVH_INLINE void quat_rows(rsv_quat q, rsv_vec3 rows[3])
{
    float twice = 2 / quat_dot(q, q), x = q.x * twice, y = q.y * twice, z = q.z * twice;
    rows[0] = (rsv_vec3){1 - y * q.y - z * q.z, x * q.y - z * q.w, x * q.z + y * q.w};
    rows[1] = (rsv_vec3){x * q.y + z * q.w, 1 - x * q.x - z * q.z, y * q.z - x * q.w};
    rows[2] = (rsv_vec3){x * q.z - y * q.w, y * q.z + x * q.w, 1 - x * q.x - y * q.y};
}

#endif
