/* The operations of lanes.h in two registers of four lanes, for SSE4.1, NEON and generic vectors.
 */
#ifndef RSV_BVH_SIMD_HALVES_H
#define RSV_BVH_SIMD_HALVES_H

#if defined(BVH_ISA_NEON)
#include "bvh/simd/neon.h"
#elif defined(BVH_ISA_SSE)
#include "bvh/simd/sse.h"
#else
#include "bvh/simd/generic.h"
#endif

typedef struct f8 {
    quad low, high;
} f8;

typedef struct i8 {
    i4 low, high;
} i8;

typedef i8 m8;
typedef i8 s16;

typedef struct d4 {
    d2 low, high;
} d4;

/* clang-format off */
#define BOTH(operation, a)       {operation((a).low), operation((a).high)}
#define PAIRWISE(operation, a, b) {operation((a).low, (b).low), operation((a).high, (b).high)}

BVH_INLINE f8 f8_load(const float *from)        { return (f8){quad_load_aligned(from), quad_load_aligned(from + 4)}; }
BVH_INLINE f8 f8_load_bytes(const int8_t *from) { return (f8){quad_of_low_bytes(from), quad_of_high_bytes(from)}; }
BVH_INLINE void f8_store(float *to, f8 a)       { quad_store(to, a.low); quad_store(to + 4, a.high); }
BVH_INLINE void f8_stream(float *to, f8 a)      { f8_store(to, a); }
BVH_INLINE void finish_streams(void)            {}
BVH_INLINE f8 f8_all(float x)                   { return (f8){quad_all(x), quad_all(x)}; }
BVH_INLINE f8 f8_add(f8 a, f8 b)                { return (f8)PAIRWISE(quad_add, a, b); }
BVH_INLINE f8 f8_sub(f8 a, f8 b)                { return (f8)PAIRWISE(quad_sub, a, b); }
BVH_INLINE f8 f8_mul(f8 a, f8 b)                { return (f8)PAIRWISE(quad_mul, a, b); }
BVH_INLINE f8 f8_div(f8 a, f8 b)                { return (f8)PAIRWISE(quad_div, a, b); }
BVH_INLINE f8 f8_sqrt(f8 a)                     { return (f8)BOTH(quad_sqrt, a); }
BVH_INLINE f8 f8_min(f8 a, f8 b)                { return (f8)PAIRWISE(quad_min, a, b); }
BVH_INLINE f8 f8_max(f8 a, f8 b)                { return (f8)PAIRWISE(quad_max, a, b); }
BVH_INLINE f8 f8_abs(f8 a)                      { return (f8)BOTH(quad_abs, a); }
BVH_INLINE f8 f8_times_sign(f8 a, f8 of)        { return (f8)PAIRWISE(quad_times_sign, a, of); }
BVH_INLINE f8 f8_rough_mul_add(f8 a, f8 b, f8 c) { return (f8){quad_rough_mul_add(a.low, b.low, c.low), quad_rough_mul_add(a.high, b.high, c.high)}; }
BVH_INLINE f8 f8_rough_mul_sub(f8 a, f8 b, f8 c) { return f8_sub(f8_mul(a, b), c); }
BVH_INLINE m8 f8_less(f8 a, f8 b)               { return (m8)PAIRWISE(quad_less, a, b); }
BVH_INLINE m8 f8_at_most(f8 a, f8 b)            { return (m8)PAIRWISE(quad_at_most, a, b); }
BVH_INLINE f8 f8_select(m8 mask, f8 a, f8 b)    { return (f8){quad_select(mask.low, a.low, b.low), quad_select(mask.high, a.high, b.high)}; }
BVH_INLINE f8 f8_of_quads(quad low, quad high)  { return (f8){low, high}; }
BVH_INLINE quad f8_low(f8 a)                    { return a.low; }
BVH_INLINE quad f8_high(f8 a)                   { return a.high; }
BVH_INLINE f8 f8_first_pairs(f8 a, f8 b)        { return (f8)PAIRWISE(quad_first_pairs, a, b); }
BVH_INLINE f8 f8_middle_pairs(f8 a, f8 b)       { return (f8)PAIRWISE(quad_middle_pairs, a, b); }
BVH_INLINE f8 f8_last_pairs(f8 a, f8 b)         { return (f8)PAIRWISE(quad_last_pairs, a, b); }
BVH_INLINE f8 f8_of(i8 a)                       { return (f8)BOTH(quad_of_wholes, a); }
BVH_INLINE f8 f8_of_bits(i8 a)                  { return (f8)BOTH(quad_of_bits, a); }
BVH_INLINE i8 f8_bits(f8 a)                     { return (i8)BOTH(quad_bits, a); }

BVH_INLINE i8 i8_load(const uint32_t *from)     { return (i8){i4_load(from), i4_load(from + 4)}; }
BVH_INLINE i8 i8_load_halves(const uint16_t *from) { return (i8){i4_load_halves(from), i4_load_halves(from + 4)}; }
BVH_INLINE void i8_store(uint32_t *to, i8 a)    { i4_store(to, a.low); i4_store(to + 4, a.high); }
BVH_INLINE void i8_store_halves(uint16_t *to, i8 a) { i4_store(to, i4_pack_halves(a.low, a.high)); }
BVH_INLINE i8 i8_all(uint32_t x)                { return (i8){i4_all(x), i4_all(x)}; }
BVH_INLINE i8 i8_all_from(const uint32_t *x)    { return i8_all(*x); }
BVH_INLINE i8 i8_add(i8 a, i8 b)                { return (i8)PAIRWISE(i4_add, a, b); }
BVH_INLINE i8 i8_and(i8 a, i8 b)                { return (i8)PAIRWISE(i4_and, a, b); }
BVH_INLINE i8 i8_up(i8 a, int bits)             { return (i8){i4_up(a.low, bits), i4_up(a.high, bits)}; }
BVH_INLINE i8 i8_down(i8 a, int bits)           { return (i8){i4_down(a.low, bits), i4_down(a.high, bits)}; }
BVH_INLINE i8 i8_min(i8 a, i8 b)                { return (i8)PAIRWISE(i4_min, a, b); }
BVH_INLINE i8 i8_max(i8 a, i8 b)                { return (i8)PAIRWISE(i4_max, a, b); }
BVH_INLINE i8 i8_join(i8 upper, i8 lower)       { return (i8)PAIRWISE(i4_join, upper, lower); }
BVH_INLINE m8 i8_greater(i8 a, i8 b)            { return (m8)PAIRWISE(i4_greater, a, b); }
BVH_INLINE uint32_t i8_top_bits(i8 a)           { return i4_top_bits(a.low) | i4_top_bits(a.high) << 4; }
BVH_INLINE m8 m8_and(m8 a, m8 b)                { return i8_and(a, b); }
BVH_INLINE m8 m8_or(m8 a, m8 b)                 { return (m8)PAIRWISE(i4_or, a, b); }
BVH_INLINE uint32_t m8_bits(m8 mask)            { return i8_top_bits(mask); }

BVH_INLINE i8 f8_to_shorts(f8 a)                { return (i8)BOTH(quad_to_shorts, a); }
BVH_INLINE s16 s16_all_from(const uint32_t *x)  { return i8_all(*x); }
BVH_INLINE s16 s16_load(const int16_t *from)    { return (s16){i4_load(from), i4_load(from + 8)}; }
BVH_INLINE s16 s16_load_bytes(const int8_t *from) { return (s16){s8_of_low_bytes(i4_load(from)), s8_of_high_bytes(i4_load(from))}; }
BVH_INLINE s16 s16_add(s16 a, s16 b)            { return (s16)PAIRWISE(s8_add, a, b); }
BVH_INLINE s16 s16_sub(s16 a, s16 b)            { return (s16)PAIRWISE(s8_sub, a, b); }
BVH_INLINE s16 s16_mul(s16 a, s16 b)            { return (s16)PAIRWISE(s8_mul, a, b); }
BVH_INLINE s16 s16_min(s16 a, s16 b)            { return (s16)PAIRWISE(s8_min, a, b); }
BVH_INLINE s16 s16_max(s16 a, s16 b)            { return (s16)PAIRWISE(s8_max, a, b); }
BVH_INLINE uint32_t s16_less_bits(s16 a, s16 b) { return s8_bits(s8_less(a.low, b.low), s8_less(a.high, b.high)); }

BVH_INLINE d4 d4_of(quad a)                     { return (d4){d2_of_low(a), d2_of_high(a)}; }
BVH_INLINE quad d4_round(d4 a)                  { return d2_round(a.low, a.high); }
BVH_INLINE d4 d4_all(double x)                  { return (d4){d2_all(x), d2_all(x)}; }
BVH_INLINE d4 d4_add(d4 a, d4 b)                { return (d4)PAIRWISE(d2_add, a, b); }
BVH_INLINE d4 d4_sub(d4 a, d4 b)                { return (d4)PAIRWISE(d2_sub, a, b); }
BVH_INLINE d4 d4_mul(d4 a, d4 b)                { return (d4)PAIRWISE(d2_mul, a, b); }
BVH_INLINE d4 d4_div(d4 a, d4 b)                { return (d4)PAIRWISE(d2_div, a, b); }
BVH_INLINE d4 d4_min(d4 a, d4 b)                { return (d4)PAIRWISE(d2_min, a, b); }
BVH_INLINE d4 d4_max(d4 a, d4 b)                { return (d4)PAIRWISE(d2_max, a, b); }
BVH_INLINE d4 d4_sqrt(d4 a)                     { return (d4)BOTH(d2_sqrt, a); }
BVH_INLINE uint32_t d4_less_bits(d4 a, d4 b)    { return d2_less_bits(a.low, b.low) | d2_less_bits(a.high, b.high) << 2; }

/* For each mask of four lanes, how many are set, and the bytes that bring those to the front. */
static const uint8_t NIBBLE_COUNTS[16] = {0, 1, 1, 2, 1, 2, 2, 3, 1, 2, 2, 3, 2, 3, 3, 4};
enum { L0 = 0x03020100, L1 = 0x07060504, L2 = 0x0b0a0908, L3 = 0x0f0e0d0c };
static const uint32_t NIBBLE_ORDERS[16][4] = {
    {L0, L0, L0, L0}, {L0, L0, L0, L0}, {L1, L0, L0, L0}, {L0, L1, L0, L0},
    {L2, L0, L0, L0}, {L0, L2, L0, L0}, {L1, L2, L0, L0}, {L0, L1, L2, L0},
    {L3, L0, L0, L0}, {L0, L3, L0, L0}, {L1, L3, L0, L0}, {L0, L1, L3, L0},
    {L2, L3, L0, L0}, {L0, L2, L3, L0}, {L1, L2, L3, L0}, {L0, L1, L2, L3}};
/* clang-format on */

BVH_INLINE size_t bits_count(uint32_t bits)
{
    return (size_t)NIBBLE_COUNTS[bits & 15] + NIBBLE_COUNTS[bits >> 4];
}

BVH_INLINE void i8_compress(uint32_t *to, i8 a, uint32_t bits)
{
    i4_store(to, i4_permute(a.low, NIBBLE_ORDERS[bits & 15]));
    i4_store(to + NIBBLE_COUNTS[bits & 15], i4_permute(a.high, NIBBLE_ORDERS[bits >> 4]));
}

BVH_INLINE f8 f8_pick(const float *row, const uint32_t at[8])
{
    return (f8){quad_of_four(row[at[0]], row[at[1]], row[at[2]], row[at[3]]),
                quad_of_four(row[at[4]], row[at[5]], row[at[6]], row[at[7]])};
}

BVH_INLINE void f8_store_bytes(int8_t *to, f8 a, f8 b, f8 c, f8 d)
{
    i4_store(to, quad_pack_bytes(a.low, a.high, b.low, b.high));
    i4_store(to + 16, quad_pack_bytes(c.low, c.high, d.low, d.high));
}

BVH_INLINE void f8_transpose(f8 rows[4])
{
    quad_transpose(&rows[0].low, &rows[1].low, &rows[2].low, &rows[3].low);
    quad_transpose(&rows[0].high, &rows[1].high, &rows[2].high, &rows[3].high);
}

BVH_INLINE quad greatest_of_three(const f8 three[3])
{
    quad x = quad_max(three[0].low, three[0].high), y = quad_max(three[1].low, three[1].high);
    quad z = quad_max(three[2].low, three[2].high), w = z;
    quad_transpose(&x, &y, &z, &w);
    return quad_max(quad_max(x, y), quad_max(z, w));
}

BVH_INLINE f8 f8_greatest(const f8 low[3], const f8 high[3])
{
    return (f8){greatest_of_three(low), greatest_of_three(high)};
}

#endif
