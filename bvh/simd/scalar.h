/* The operations of lanes.h in plain C, which is also their definition. */
#ifndef RSV_BVH_SIMD_SCALAR_H
#define RSV_BVH_SIMD_SCALAR_H

#include <math.h>

#include "bvh/simd/bits.h"

typedef struct f8 {
    float lane[8];
} f8;
typedef uint32_t m8;

#define EACH(expression)                                                                           \
    f8 result;                                                                                     \
    for (int i = 0; i < 8; i++)                                                                    \
        result.lane[i] = (expression);                                                             \
    return result

#define WHERE(condition)                                                                           \
    m8 mask = 0;                                                                                   \
    for (int i = 0; i < 8; i++)                                                                    \
        mask |= (m8)(condition) << i;                                                              \
    return mask

/* clang-format off */
static inline f8 f8_load(const float *from)        { EACH(from[i]); }
static inline void f8_store(float *to, f8 a)       { memcpy(to, &a, sizeof a); }
static inline f8 f8_all(float x)                   { EACH(x); }
static inline f8 f8_all_from(const float four[4], int k) { EACH(four[k]); }
static inline f8 f8_add(f8 a, f8 b)                { EACH(a.lane[i] + b.lane[i]); }
static inline f8 f8_sub(f8 a, f8 b)                { EACH(a.lane[i] - b.lane[i]); }
static inline f8 f8_mul(f8 a, f8 b)                { EACH(a.lane[i] * b.lane[i]); }
static inline f8 f8_div(f8 a, f8 b)                { EACH(a.lane[i] / b.lane[i]); }
static inline f8 f8_sqrt(f8 a)                     { EACH(sqrtf(a.lane[i])); }
static inline f8 f8_min(f8 a, f8 b)                { EACH(a.lane[i] < b.lane[i] ? a.lane[i] : b.lane[i]); }
static inline f8 f8_max(f8 a, f8 b)                { EACH(a.lane[i] > b.lane[i] ? a.lane[i] : b.lane[i]); }
static inline f8 f8_abs(f8 a)                      { EACH(fabsf(a.lane[i])); }
static inline f8 f8_times_sign(f8 a, f8 of)        { EACH(a.lane[i] * copysignf(1, of.lane[i])); }
static inline f8 f8_rough_mul_add(f8 a, f8 b, f8 c) { return f8_add(f8_mul(a, b), c); }
static inline m8 f8_less(f8 a, f8 b)               { WHERE(a.lane[i] < b.lane[i]); }
static inline m8 f8_at_most(f8 a, f8 b)            { WHERE(a.lane[i] <= b.lane[i]); }
static inline f8 f8_select(m8 mask, f8 a, f8 b)    { EACH(mask >> i & 1 ? a.lane[i] : b.lane[i]); }
static inline m8 m8_and(m8 a, m8 b)                { return a & b; }
static inline m8 m8_or(m8 a, m8 b)                 { return a | b; }
static inline uint32_t m8_bits(m8 mask)            { return mask; }
/* clang-format on */

typedef struct i8 {
    uint32_t lane[8];
} i8;

#define EACH_WHOLE(expression)                                                                     \
    i8 result;                                                                                     \
    for (int i = 0; i < 8; i++)                                                                    \
        result.lane[i] = (expression);                                                             \
    return result

/* clang-format off */
static inline f8 f8_of_quads(quad low, quad high)  { f8 a; quad_store(a.lane, low); quad_store(a.lane + 4, high); return a; }
static inline quad f8_low(f8 a)                    { return quad_load(a.lane); }
static inline quad f8_high(f8 a)                   { return quad_load(a.lane + 4); }
static inline i8 i8_of(f8 a)                       { EACH_WHOLE(fabsf(a.lane[i]) < 0x1p31f ? (uint32_t)(int32_t)a.lane[i] : 1u << 31); }
static inline f8 f8_of(i8 a)                       { EACH((float)(int32_t)a.lane[i]); }
static inline i8 i8_load(const float *from)        { i8 a; memcpy(&a, from, sizeof a); return a; }
static inline f8 i8_as_floats(i8 a)                { f8 b; memcpy(&b, &a, sizeof b); return b; }
static inline i8 i8_up(i8 a, int bits)             { EACH_WHOLE(a.lane[i] << bits); }
static inline i8 i8_down(i8 a, int bits)           { EACH_WHOLE(a.lane[i] >> bits); }
static inline i8 i8_or(i8 a, i8 b)                 { EACH_WHOLE(a.lane[i] | b.lane[i]); }
static inline uint32_t i8_top_bits(i8 a)           { WHERE(a.lane[i] >> 31); }
/* clang-format on */

/* Transposes the four low quads, and the four high ones. */
static inline void f8_transpose(f8 rows[4])
{
    const f8 old[4] = {rows[0], rows[1], rows[2], rows[3]};
    for (int row = 0; row < 4; row++)
        for (int i = 0; i < 8; i++)
            rows[row].lane[i] = old[i % 4].lane[i / 4 * 4 + row];
}

/* The greatest lane of each of four. */
static inline quad f8_greatest(f8 a, f8 b, f8 c, f8 d)
{
    quad greatest = quad_all(-INFINITY);
    for (int i = 0; i < 8; i++)
        greatest =
            quad_max(greatest, quad_load((float[4]){a.lane[i], b.lane[i], c.lane[i], d.lane[i]}));
    return greatest;
}

static inline void keys_store(uint16_t keys[8], f8 distance, m8 missed)
{
    for (int i = 0; i < 8; i++)
        keys[i] = missed >> i & 1 ? KEY_NONE : key_of(distance.lane[i]);
}

/* The index of the first least key. */
static inline uint32_t keys_least(const uint16_t keys[8])
{
    uint32_t least = UINT32_MAX;
    for (uint32_t i = 0; i < 8; i++) {
        uint32_t ranked = (uint32_t)keys[i] << 3 | i;
        least = ranked < least ? ranked : least;
    }
    return least & 7;
}

/* Copies keys, with KEY_NONE for those above the limit. Returns the bits of the others. */
static inline uint32_t keys_cut(uint16_t to[8], const uint16_t from[8], uint16_t limit)
{
    uint32_t kept = 0;
    for (int i = 0; i < 8; i++) {
        kept |= (uint32_t)(from[i] <= limit) << i;
        to[i] = from[i] <= limit ? from[i] : KEY_NONE;
    }
    return kept;
}

typedef struct w3 {
    double x, y, z;
} w3;

static inline w3 w3_of(quad a)
{
    float lanes[4];
    quad_store(lanes, a);
    return (w3){(double)lanes[0], (double)lanes[1], (double)lanes[2]};
}

/* clang-format off */
static inline w3 w3_sub(w3 a, w3 b)      { return (w3){a.x - b.x, a.y - b.y, a.z - b.z}; }
static inline w3 w3_mul(w3 a, w3 b)      { return (w3){a.x * b.x, a.y * b.y, a.z * b.z}; }
static inline double w3_sum(w3 a)        { return a.x + a.y + a.z; }
static inline bool w3_signs_differ(w3 a) { return (a.x < 0 || a.y < 0 || a.z < 0) && (a.x > 0 || a.y > 0 || a.z > 0); }
/* clang-format on */

#endif
