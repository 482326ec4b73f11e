/* Eight lanes of floats (f8), of whole numbers (i8), of truth (m8), of vectors (v8) and of
 * rotations (q8), four doubles (d4) and sixteen shorts (s16), for the instruction set that the
 * kernels are being compiled for. scalar.h defines the operations. Loads and stores of floats and
 * of shorts are aligned to 32.
 *
 * Every operation gives the same bits on every instruction set, but for those named `rough`. They
 * may fuse, and so may only decide what to cull, with padding. */
#ifndef RSV_BVH_SIMD_LANES_H
#define RSV_BVH_SIMD_LANES_H

#include <raysalvo/base.h>

#include "bvh/simd/quad.h"

/* KERNEL puts the instruction set in a function's name, for profilers. */
#if defined(BVH_ISA_AVX512)
#include "bvh/simd/avx512.h"
#define KERNEL(name) name##_avx512
#elif defined(BVH_ISA_AVX2)
#include "bvh/simd/avx2.h"
#define KERNEL(name) name##_avx2
#elif defined(BVH_ISA_SSE)
#include "bvh/simd/halves.h"
#define KERNEL(name) name##_sse
#elif defined(BVH_ISA_NEON)
#include "bvh/simd/halves.h"
#define KERNEL(name) name##_neon
#elif defined(BVH_GENERIC_VECTORS)
#include "bvh/simd/halves.h"
#define KERNEL(name) name##_scalar
#else
#include "bvh/simd/scalar.h"
#define KERNEL(name) name##_scalar
#endif

/* How many registers eight lanes take. A loop's turn takes about so many times as long. */
#if defined(BVH_ISA_AVX512) || defined(BVH_ISA_AVX2)
enum { LANE_REGISTERS = 1 };
#else
enum { LANE_REGISTERS = 2 };
#endif

typedef struct v8 {
    f8 x, y, z;
} v8;

typedef struct q8 {
    v8 axis;
    f8 w;
} q8;

/* clang-format off */
BVH_INLINE f8 f8_negate(f8 a)               { return f8_times_sign(a, f8_all(-1)); }
BVH_INLINE f8 f8_clamp(f8 a, f8 limit)      { return f8_min(f8_max(a, f8_negate(limit)), limit); }
BVH_INLINE v8 v8_load(const float *from)    { return (v8){f8_load(from), f8_load(from + 8), f8_load(from + 16)}; }
BVH_INLINE v8 v8_all(const float *xyz)      { return (v8){f8_all(xyz[0]), f8_all(xyz[1]), f8_all(xyz[2])}; }
BVH_INLINE v8 v8_of(rsv_vec3 v)             { return (v8){f8_all(v.x), f8_all(v.y), f8_all(v.z)}; }
BVH_INLINE q8 q8_all(const float *xyzw)     { return (q8){v8_all(xyzw), f8_all(xyzw[3])}; }
BVH_INLINE v8 v8_splat(f8 a)                { return (v8){a, a, a}; }
BVH_INLINE void v8_store(float *to, v8 a)   { f8_store(to, a.x); f8_store(to + 8, a.y); f8_store(to + 16, a.z); }
BVH_INLINE v8 v8_add(v8 a, v8 b)            { return (v8){f8_add(a.x, b.x), f8_add(a.y, b.y), f8_add(a.z, b.z)}; }
BVH_INLINE v8 v8_sub(v8 a, v8 b)            { return (v8){f8_sub(a.x, b.x), f8_sub(a.y, b.y), f8_sub(a.z, b.z)}; }
BVH_INLINE v8 v8_mul(v8 a, v8 b)            { return (v8){f8_mul(a.x, b.x), f8_mul(a.y, b.y), f8_mul(a.z, b.z)}; }
BVH_INLINE v8 v8_div(v8 a, v8 b)            { return (v8){f8_div(a.x, b.x), f8_div(a.y, b.y), f8_div(a.z, b.z)}; }
BVH_INLINE v8 v8_scale(v8 a, f8 s)          { return (v8){f8_mul(a.x, s), f8_mul(a.y, s), f8_mul(a.z, s)}; }
BVH_INLINE v8 v8_along(v8 a, v8 d, f8 t)    { return v8_add(a, v8_scale(d, t)); }
BVH_INLINE v8 v8_lerp(v8 a, v8 b, f8 t)     { return v8_along(a, v8_sub(b, a), t); }
BVH_INLINE f8 v8_dot(v8 a, v8 b)            { return f8_add(f8_add(f8_mul(a.x, b.x), f8_mul(a.y, b.y)), f8_mul(a.z, b.z)); }
BVH_INLINE v8 v8_min(v8 a, v8 b)            { return (v8){f8_min(a.x, b.x), f8_min(a.y, b.y), f8_min(a.z, b.z)}; }
BVH_INLINE v8 v8_max(v8 a, v8 b)            { return (v8){f8_max(a.x, b.x), f8_max(a.y, b.y), f8_max(a.z, b.z)}; }
BVH_INLINE v8 v8_abs(v8 a)                  { return (v8){f8_abs(a.x), f8_abs(a.y), f8_abs(a.z)}; }
BVH_INLINE f8 v8_largest(v8 a)              { return f8_max(f8_max(f8_abs(a.x), f8_abs(a.y)), f8_abs(a.z)); }
BVH_INLINE f8 q8_dot(q8 a, q8 b)            { return f8_add(v8_dot(a.axis, b.axis), f8_mul(a.w, b.w)); }
/* clang-format on */

BVH_INLINE i8 i8_lanes(void)
{
    static const uint32_t numbers[8] = {0, 1, 2, 3, 4, 5, 6, 7};
    return i8_load(numbers);
}

BVH_INLINE m8 m8_of_bits(uint32_t bits)
{
    static const uint32_t lanes[8] = {1, 2, 4, 8, 16, 32, 64, 128};
    return i8_greater(i8_and(i8_all(bits), i8_load(lanes)), i8_all(0));
}

/* As bfloat_beyond, but left in the upper halves, over bits that mean nothing. */
BVH_INLINE i8 bfloats_beyond(f8 a)
{
    return i8_add(f8_bits(a), i8_all(0xffff));
}

BVH_INLINE v8 v8_select(m8 mask, v8 a, v8 b)
{
    return (v8){f8_select(mask, a.x, b.x), f8_select(mask, a.y, b.y), f8_select(mask, a.z, b.z)};
}

BVH_INLINE v8 v8_times_sign(v8 v, f8 of)
{
    return (v8){f8_times_sign(v.x, of), f8_times_sign(v.y, of), f8_times_sign(v.z, of)};
}

BVH_INLINE f8 v8_rough_dot(v8 a, v8 b)
{
    return f8_rough_mul_add(a.x, b.x, f8_rough_mul_add(a.y, b.y, f8_mul(a.z, b.z)));
}

BVH_INLINE v8 v8_rough_along(v8 a, v8 d, f8 t)
{
    return (v8){f8_rough_mul_add(d.x, t, a.x), f8_rough_mul_add(d.y, t, a.y),
                f8_rough_mul_add(d.z, t, a.z)};
}

BVH_INLINE v8 v8_cross(v8 a, v8 b)
{
    return (v8){f8_sub(f8_mul(a.y, b.z), f8_mul(a.z, b.y)),
                f8_sub(f8_mul(a.z, b.x), f8_mul(a.x, b.z)),
                f8_sub(f8_mul(a.x, b.y), f8_mul(a.y, b.x))};
}

BVH_INLINE v8 v8_rough_cross(v8 a, v8 b)
{
    return (v8){f8_rough_mul_sub(a.y, b.z, f8_mul(a.z, b.y)),
                f8_rough_mul_sub(a.z, b.x, f8_mul(a.x, b.z)),
                f8_rough_mul_sub(a.x, b.y, f8_mul(a.y, b.x))};
}

/* Row i is the four floats at from[i] + offset, and those at from[i + 4] + offset. */
BVH_INLINE void f8_load_rows(const void *const from[8], size_t offset, f8 rows[4])
{
    for (int i = 0; i < 4; i++)
        rows[i] = f8_of_quads(quad_load((const char *)from[i] + offset),
                              quad_load((const char *)from[i + 4] + offset));
}

/* Lane i of out[k] is float k of the four at from[i] + offset. */
BVH_INLINE void f8_gather(const void *const from[8], size_t offset, f8 out[4])
{
    f8_load_rows(from, offset, out);
    f8_transpose(out);
}

/* Lane i goes to the four floats at to[i] + offset. */
BVH_INLINE void v8_scatter_to(void *const to[8], size_t offset, v8 v, f8 fourth)
{
    f8 rows[4] = {v.x, v.y, v.z, fourth};
    f8_transpose(rows);
    for (size_t i = 0; i < 4; i++) {
        quad_store((float *)((char *)to[i] + offset), f8_low(rows[i]));
        quad_store((float *)((char *)to[i + 4] + offset), f8_high(rows[i]));
    }
}

/* The addresses of eight things that lie `stride` bytes apart. */
BVH_INLINE void point_at_eight(const void *first, size_t stride, void *eight[8])
{
    for (size_t i = 0; i < 8; i++)
        eight[i] = (char *)first + i * stride;
}

typedef struct eight_pointers {
    const void *at[8];
} eight_pointers;

/* Eight pointers that lie `stride` bytes apart. */
BVH_INLINE eight_pointers pointers_gather(const void *first, size_t stride)
{
    eight_pointers eight;
    for (size_t i = 0; i < 8; i++)
        memcpy(&eight.at[i], (const char *)first + i * stride, sizeof eight.at[i]);
    return eight;
}

/* Lane i goes to the four floats that are i * stride bytes after `first`. */
BVH_INLINE void v8_scatter(void *first, size_t stride, v8 v, f8 fourth)
{
    void *to[8];
    point_at_eight(first, stride, to);
    v8_scatter_to(to, 0, v, fourth);
}

/* The three coordinates of four vectors, as doubles. */
typedef struct w4 {
    d4 x, y, z;
} w4;

BVH_INLINE w4 v8_widen(v8 v, bool high)
{
    return high ? (w4){d4_of(f8_high(v.x)), d4_of(f8_high(v.y)), d4_of(f8_high(v.z))}
                : (w4){d4_of(f8_low(v.x)), d4_of(f8_low(v.y)), d4_of(f8_low(v.z))};
}

BVH_INLINE v8 w4_round(w4 low, w4 high)
{
    return (v8){f8_of_quads(d4_round(low.x), d4_round(high.x)),
                f8_of_quads(d4_round(low.y), d4_round(high.y)),
                f8_of_quads(d4_round(low.z), d4_round(high.z))};
}

BVH_INLINE w4 w4_sub(w4 a, w4 b)
{
    return (w4){d4_sub(a.x, b.x), d4_sub(a.y, b.y), d4_sub(a.z, b.z)};
}

BVH_INLINE w4 w4_cross(w4 a, w4 b)
{
    return (w4){d4_sub(d4_mul(a.y, b.z), d4_mul(a.z, b.y)),
                d4_sub(d4_mul(a.z, b.x), d4_mul(a.x, b.z)),
                d4_sub(d4_mul(a.x, b.y), d4_mul(a.y, b.x))};
}

/* As rsv_vec3_unit. */
BVH_INLINE w4 w4_unit(w4 v)
{
    const d4 squared = d4_add(d4_add(d4_mul(v.x, v.x), d4_mul(v.y, v.y)), d4_mul(v.z, v.z));
    const d4 factor = d4_div(d4_all(1), d4_max(d4_sqrt(squared), d4_all(0x1p-1000)));
    return (w4){d4_mul(v.x, factor), d4_mul(v.y, factor), d4_mul(v.z, factor)};
}

BVH_INLINE v8 v8_unit(v8 v)
{
    return w4_round(w4_unit(v8_widen(v, false)), w4_unit(v8_widen(v, true)));
}

/* Three floats at from[i] + offset in each lane i, and the one after them. */
BVH_INLINE v8 v8_gather(const void *const from[8], size_t offset, f8 *fourth)
{
    f8 rows[4];
    f8_gather(from, offset, rows);
    if (fourth)
        *fourth = rows[3];
    return (v8){rows[0], rows[1], rows[2]};
}

BVH_INLINE q8 q8_gather(const void *const from[8], size_t offset)
{
    q8 q;
    q.axis = v8_gather(from, offset, &q.w);
    return q;
}

/* From a toward b, or toward -b if that is the shorter arc. */
BVH_INLINE q8 q8_step(q8 a, q8 b)
{
    const f8 side = q8_dot(a, b);
    return (q8){v8_sub(v8_times_sign(b.axis, side), a.axis), f8_sub(f8_times_sign(b.w, side), a.w)};
}

/* As rsv_transform_blend. It is not normalised: q8_rotate does not need that. */
BVH_INLINE q8 q8_blend(q8 a, q8 b, f8 t)
{
    const q8 step = q8_step(a, b);
    return (q8){v8_along(a.axis, step.axis, t), f8_add(a.w, f8_mul(step.w, t))};
}

/* As rsv_quat_rotate. Compilers share the division between calls with the same rotation. */
BVH_INLINE v8 q8_rotate(q8 q, v8 v)
{
    v8 side = v8_scale(v8_cross(q.axis, v), f8_div(f8_all(2), q8_dot(q, q)));
    return v8_add(v8_along(v, side, q.w), v8_cross(q.axis, side));
}

/* Eight transforms. */
typedef struct t8 {
    v8 position;
    q8 rotation;
} t8;

/* Of those at from[i], whose rotations are so many bytes after their positions. */
BVH_INLINE t8 t8_gather(const void *const from[8], size_t rotation)
{
    return (t8){v8_gather(from, 0, NULL), q8_gather(from, rotation)};
}

BVH_INLINE t8 t8_blend(t8 a, t8 b, f8 t)
{
    return (t8){v8_lerp(a.position, b.position, t), q8_blend(a.rotation, b.rotation, t)};
}

BVH_INLINE float f8_greatest_lane(f8 a)
{
    const f8 thrice[3] = {a, a, a};
    return quad_first(f8_low(f8_greatest(thrice, thrice)));
}

#endif
