/* Rotations by value, on cglm. No other file includes cglm.
 *
 * Its SSE and NEON paths sum in different orders, and may fuse, so they are switched off: its plain
 * C gives the same bits everywhere, and compilers still vectorise it where the bits stay the same.
 * Its functions that take or return an angle call libm, and are not used. */
#ifndef RSV_RIG_MATHS_H
#define RSV_RIG_MATHS_H

#include <float.h>

#include <raysalvo/toolkit.h>

#undef __SSE__
#undef __SSE2__
#undef __AVX__
#define cglm_intrin_h /* the guard of the header that detects SIMD */
#define CGLM_ALL_UNALIGNED
#include <cglm/quat.h>

#if defined(CGLM_SIMD) || defined(CGLM_SSE_FP) || defined(CGLM_NEON_FP)
#error "this version of cglm turns SIMD on in a way that core/rig/maths.h does not prevent"
#endif

#define NO_ROTATION ((rsv_quat){0, 0, 0, 1})

/* Where a rotation takes the three axes. */
typedef struct frame {
    rsv_vec3 x, y, z;
} frame;

static inline float or_default(float value, float fallback)
{
    return value != 0 ? value : fallback;
}

static inline bool in_range(float value, float least, float most)
{
    return value >= least && value <= most;
}

static inline bool vec3_is_zero(rsv_vec3 v)
{
    return v.x == 0 && v.y == 0 && v.z == 0;
}

static inline bool vec3_is_finite(rsv_vec3 v)
{
    return fabsf(v.x) <= FLT_MAX && fabsf(v.y) <= FLT_MAX && fabsf(v.z) <= FLT_MAX;
}

static inline rsv_vec3 vec3_negate(rsv_vec3 v)
{
    return rsv_vec3_make(-v.x, -v.y, -v.z);
}

static inline float vec3_distance(rsv_vec3 a, rsv_vec3 b)
{
    return rsv_vec3_length(rsv_vec3_sub(a, b));
}

static inline rsv_vec3 vec3_lerp(rsv_vec3 from, rsv_vec3 to, float share)
{
    return rsv_vec3_along(from, rsv_vec3_sub(to, from), share);
}

/* The part of v at right angles to `axis`, which has length one. */
static inline rsv_vec3 vec3_across(rsv_vec3 v, rsv_vec3 axis)
{
    return rsv_vec3_along(v, axis, -rsv_vec3_dot(v, axis));
}

static inline rsv_vec3 frame_apply(const frame *axes, rsv_vec3 v)
{
    rsv_vec3 sum = rsv_vec3_along(rsv_vec3_scale(axes->x, v.x), axes->y, v.y);
    return rsv_vec3_along(sum, axes->z, v.z);
}

static inline rsv_vec3 frame_resolve(const frame *axes, rsv_vec3 v)
{
    return rsv_vec3_make(rsv_vec3_dot(axes->x, v), rsv_vec3_dot(axes->y, v),
                         rsv_vec3_dot(axes->z, v));
}

static inline rsv_quat quat_from_versor(const versor q)
{
    return (rsv_quat){q[0], q[1], q[2], q[3]};
}

#define VERSOR(q) ((versor){(q).x, (q).y, (q).z, (q).w})

static inline rsv_quat quat_make(rsv_vec3 imaginary, float real)
{
    return (rsv_quat){imaginary.x, imaginary.y, imaginary.z, real};
}

static inline float quat_dot(rsv_quat a, rsv_quat b)
{
    return glm_quat_dot(VERSOR(a), VERSOR(b));
}

static inline bool quat_is_zero(rsv_quat q)
{
    return q.x == 0 && q.y == 0 && q.z == 0 && q.w == 0;
}

static inline rsv_quat quat_unit(rsv_quat q)
{
    versor unit;
    glm_quat_normalize_to(VERSOR(q), unit);
    return quat_from_versor(unit);
}

/* Turns by b, then by a. */
static inline rsv_quat quat_multiply(rsv_quat a, rsv_quat b)
{
    versor product;
    glm_quat_mul(VERSOR(a), VERSOR(b), product);
    return quat_from_versor(product);
}

static inline rsv_quat quat_inverse(rsv_quat unit)
{
    return (rsv_quat){-unit.x, -unit.y, -unit.z, unit.w};
}

static inline rsv_quat quat_sum(rsv_quat a, float a_weight, rsv_quat b, float b_weight)
{
    versor sum;
    glm_vec4_scale(VERSOR(a), a_weight, sum);
    glm_vec4_muladds(VERSOR(b), b_weight, sum);
    return quat_from_versor(sum);
}

/* q or -q, which are one rotation: the one that can be summed with `other`. */
static inline rsv_quat quat_beside(rsv_quat q, rsv_quat other)
{
    return quat_dot(q, other) < 0 ? (rsv_quat){-q.x, -q.y, -q.z, -q.w} : q;
}

/* Along the shorter arc. */
static inline rsv_quat quat_blend(rsv_quat from, rsv_quat to, float share)
{
    versor blend;
    glm_quat_nlerp(VERSOR(from), VERSOR(to), share, blend);
    return quat_from_versor(blend);
}

static inline rsv_quat quat_about(rsv_vec3 axis, float angle)
{
    float sine, cosine;
    rsv_sin_cos(angle / 2, &sine, &cosine);
    return quat_make(rsv_vec3_scale(axis, sine), cosine);
}

/* Takes X and Y to x and y, which have length one and are at right angles. */
static inline rsv_quat quat_from_axes(rsv_vec3 x, rsv_vec3 y)
{
    rsv_vec3 z = rsv_vec3_cross(x, y);
    versor q;
    glm_mat3_quat((mat3){{x.x, x.y, x.z}, {y.x, y.y, y.z}, {z.x, z.y, z.z}}, q);
    return quat_from_versor(q);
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

/* glm_quat_mat3 without its root and its division. */
static inline frame frame_of(rsv_quat unit)
{
    float x = unit.x, y = unit.y, z = unit.z, w = unit.w, x2 = x + x, y2 = y + y, z2 = z + z;
    return (frame){{1 - y * y2 - z * z2, x * y2 + w * z2, x * z2 - w * y2},
                   {x * y2 - w * z2, 1 - x * x2 - z * z2, y * z2 + w * x2},
                   {x * z2 + w * y2, y * z2 - w * x2, 1 - x * x2 - y * y2}};
}

/* From here on a transform's rotation has length one. */
static inline rsv_vec3 point_on(const rsv_transform *bone, rsv_vec3 point)
{
    return rsv_vec3_add(bone->position, rotate(bone->rotation, point));
}

static inline rsv_transform transform_unit(rsv_transform transform)
{
    return (rsv_transform){transform.position, quat_unit(transform.rotation)};
}

/* Whether transform_unit can take it. */
static inline rsv_status transform_status(rsv_transform transform)
{
    float square = quat_dot(transform.rotation, transform.rotation);
    if (!rsv_vec3_in_range(transform.position) || !(square <= FLT_MAX))
        return RSV_BAD_NUMBER;
    return square >= FLT_MIN ? RSV_OK : RSV_NO_DIRECTION;
}

/* Lerps values that hold only floats in one loop, which compilers vectorise. */
static inline void lerp_floats(void *restrict blend, const void *restrict from,
                               const void *restrict to, size_t bytes, float share)
{
    float *out = blend;
    const float *a = from, *b = to;
    for (size_t i = 0; i < bytes / sizeof(float); i++)
        out[i] = a[i] + (b[i] - a[i]) * share;
}

static inline float ease(float share)
{
    return glm_smooth(share);
}

#endif
