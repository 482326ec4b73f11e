/* The rotations of a skeleton. They are kept at length one, which spares the divisions and the
 * doubles that the toolkit's functions spend on taking any length. */
#ifndef RSV_RIG_ROTATION_H
#define RSV_RIG_ROTATION_H

#include "core/base/maths.h"

static inline rsv_quat quat_make(rsv_vec3 imaginary, float real)
{
    return (rsv_quat){imaginary.x, imaginary.y, imaginary.z, real};
}

static inline rsv_quat quat_scale(rsv_quat q, float factor)
{
    return (rsv_quat){q.x * factor, q.y * factor, q.z * factor, q.w * factor};
}

static inline rsv_quat quat_sum(rsv_quat a, float a_weight, rsv_quat b, float b_weight)
{
    a = quat_scale(a, a_weight);
    b = quat_scale(b, b_weight);
    return (rsv_quat){a.x + b.x, a.y + b.y, a.z + b.z, a.w + b.w};
}

/* rsv_quat_unit for a q whose square fits a float. */
static inline rsv_quat quat_renormalise(rsv_quat q)
{
    float square = rsv_quat_dot(q, q);
    return square <= 0 ? QUAT_IDENTITY : quat_scale(q, 1 / sqrtf(square));
}

/* q or -q, which are one rotation: the one that can be summed with `other`. */
static inline rsv_quat quat_beside(rsv_quat q, rsv_quat other)
{
    return rsv_quat_dot(q, other) < 0 ? (rsv_quat){-q.x, -q.y, -q.z, -q.w} : q;
}

/* Along the shorter arc. */
static inline rsv_quat quat_nlerp(rsv_quat from, rsv_quat to, float share)
{
    rsv_quat step = quat_sum(quat_beside(to, from), 1, from, -1);
    return quat_renormalise(quat_sum(from, 1, step, share));
}

/* Takes X and Y to x and y, which have length one and are at right angles. It divides only by a
 * component that is known to be large (Shepperd, "Quaternion from rotation matrix", 1978). */
static inline rsv_quat quat_from_axes(rsv_vec3 x, rsv_vec3 y)
{
    rsv_vec3 z = rsv_vec3_cross(x, y);
    float trace = x.x + y.y + z.z;
    if (trace >= 0) {
        float root = sqrtf(1 + trace), k = 0.5f / root;
        return (rsv_quat){k * (y.z - z.y), k * (z.x - x.z), k * (x.y - y.x), root / 2};
    }
    if (x.x >= y.y && x.x >= z.z) {
        float root = sqrtf(1 - y.y - z.z + x.x), k = 0.5f / root;
        return (rsv_quat){root / 2, k * (x.y + y.x), k * (x.z + z.x), k * (y.z - z.y)};
    }
    if (y.y >= z.z) {
        float root = sqrtf(1 - x.x - z.z + y.y), k = 0.5f / root;
        return (rsv_quat){k * (x.y + y.x), root / 2, k * (y.z + z.y), k * (z.x - x.z)};
    }
    float root = sqrtf(1 - x.x - y.y + z.z), k = 0.5f / root;
    return (rsv_quat){k * (x.z + z.x), k * (y.z + z.y), root / 2, k * (x.y - y.x)};
}

/* The shortest turn between two directions of length one, not itself of length one. Between
 * opposites it is a half turn about `spare_axis`. */
static inline rsv_quat quat_swing(rsv_vec3 from, rsv_vec3 to, rsv_vec3 spare_axis)
{
    rsv_vec3 halfway = rsv_vec3_add(from, to);
    float real = rsv_vec3_dot(halfway, halfway) / 2;
    return real > 1e-10f ? quat_make(rsv_vec3_cross(from, halfway), real)
                         : quat_make(spare_axis, 0);
}

/* rsv_quat_rotate without its division. */
static inline rsv_vec3 rotate(rsv_quat unit, rsv_vec3 v)
{
    rsv_vec3 axis = rsv_vec3_make(unit.x, unit.y, unit.z);
    rsv_vec3 side = rsv_vec3_cross(axis, rsv_vec3_add(v, v));
    return rsv_vec3_add(rsv_vec3_along(v, side, unit.w), rsv_vec3_cross(axis, side));
}

/* Where a rotation takes the three axes. */
static inline basis basis_of(rsv_quat unit)
{
    float x = unit.x, y = unit.y, z = unit.z, w = unit.w, x2 = x + x, y2 = y + y, z2 = z + z;
    return (basis){{1 - y * y2 - z * z2, x * y2 + w * z2, x * z2 - w * y2},
                   {x * y2 - w * z2, 1 - x * x2 - z * z2, y * z2 + w * x2},
                   {x * z2 + w * y2, y * z2 - w * x2, 1 - x * x2 - y * y2}};
}

/* rsv_transform_point without its division. */
static inline rsv_vec3 point_on(const rsv_transform *bone, rsv_vec3 point)
{
    return rsv_vec3_add(bone->position, rotate(bone->rotation, point));
}

static inline rsv_transform transform_renormalise(rsv_transform transform)
{
    return (rsv_transform){transform.position, quat_renormalise(transform.rotation)};
}

/* Whether transform_renormalise can take it. */
static inline rsv_status transform_status(rsv_transform transform)
{
    float square = rsv_quat_dot(transform.rotation, transform.rotation);
    if (!rsv_vec3_in_range(transform.position) || !(square <= FLT_MAX))
        return RSV_BAD_NUMBER;
    return square >= FLT_MIN ? RSV_OK : RSV_NO_DIRECTION;
}

#endif
