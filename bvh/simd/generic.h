/* What halves.h needs beyond quad.h, in the generic vectors of GCC and Clang. They become whatever
 * the CPU's baseline has, or else plain scalars. */
#ifndef RSV_BVH_SIMD_GENERIC_H
#define RSV_BVH_SIMD_GENERIC_H

#include "bvh/simd/bits.h"

typedef uint32_t i4 __attribute__((vector_size(16)));
typedef double d2 __attribute__((vector_size(16)));
typedef int16_t s8 __attribute__((vector_size(16)));
typedef uint16_t u8 __attribute__((vector_size(16)));
typedef int8_t b16 __attribute__((vector_size(16)));

/* Adding it leaves the nearest whole number in a float's lowest bits. */
#define ROUNDER 0x1.8p23f

/* clang-format off */
BVH_INLINE i4 i4_select(i4 mask, i4 a, i4 b)           { return (mask & a) | (~mask & b); }
BVH_INLINE i4 i4_load(const void *from)                { i4 a; memcpy(&a, from, sizeof a); return a; }
BVH_INLINE i4 i4_load_low(const void *from)            { uint64_t low; memcpy(&low, from, sizeof low); return (i4)(uint64_t __attribute__((vector_size(16)))){low, 0}; }
BVH_INLINE i4 s8_of_low_bytes(i4 a)                    { return (i4)__builtin_shufflevector((b16){0}, (b16)a, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23); }
BVH_INLINE i4 s8_of_high_bytes(i4 a)                   { return (i4)__builtin_shufflevector((b16){0}, (b16)a, 8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29, 14, 30, 15, 31); }
BVH_INLINE i4 join_low_shorts(i4 lower, i4 upper)      { return (i4)__builtin_shufflevector((s8)lower, (s8)upper, 0, 8, 1, 9, 2, 10, 3, 11); }
BVH_INLINE i4 join_high_shorts(i4 lower, i4 upper)     { return (i4)__builtin_shufflevector((s8)lower, (s8)upper, 4, 12, 5, 13, 6, 14, 7, 15); }

BVH_INLINE quad quad_load_aligned(const float *from)   { return quad_load(__builtin_assume_aligned(from, 16)); }
BVH_INLINE quad quad_rough_mul_add(quad a, quad b, quad c) { return a * b + c; }
BVH_INLINE quad quad_of_wholes(i4 a)                   { return __builtin_convertvector((quad_mask)a, quad); }
BVH_INLINE quad quad_of_low_bytes(const int8_t *eight) { return quad_of_wholes(join_low_shorts((i4){0}, s8_of_low_bytes(i4_load_low(eight)))) * 0x1p-24f; }
BVH_INLINE quad quad_of_high_bytes(const int8_t *eight) { return quad_of_wholes(join_high_shorts((i4){0}, s8_of_low_bytes(i4_load_low(eight)))) * 0x1p-24f; }
BVH_INLINE quad quad_of_bits(i4 a)                     { return (quad)a; }
BVH_INLINE i4 quad_bits(quad a)                        { return (i4)a; }
BVH_INLINE i4 quad_less(quad a, quad b)                { return (i4)(a < b); }
BVH_INLINE i4 quad_at_most(quad a, quad b)             { return (i4)(a <= b); }
BVH_INLINE quad quad_select(i4 mask, quad a, quad b)   { return (quad)i4_select(mask, (i4)a, (i4)b); }
BVH_INLINE quad quad_first_pairs(quad a, quad b)       { return __builtin_shufflevector(a, b, 0, 1, 4, 5); }
BVH_INLINE quad quad_middle_pairs(quad a, quad b)      { return __builtin_shufflevector(a, b, 1, 2, 5, 6); }
BVH_INLINE quad quad_last_pairs(quad a, quad b)        { return __builtin_shufflevector(a, b, 2, 3, 6, 7); }

BVH_INLINE i4 i4_load_halves(const uint16_t *from)     { return join_low_shorts(i4_load_low(from), (i4){0}); }
BVH_INLINE void i4_store(void *to, i4 a)               { memcpy(to, &a, sizeof a); }
BVH_INLINE i4 i4_all(uint32_t x)                       { return (i4){x, x, x, x}; }
BVH_INLINE i4 i4_add(i4 a, i4 b)                       { return a + b; }
BVH_INLINE i4 i4_and(i4 a, i4 b)                       { return a & b; }
BVH_INLINE i4 i4_or(i4 a, i4 b)                        { return a | b; }
BVH_INLINE i4 i4_up(i4 a, int bits)                    { return a << bits; }
BVH_INLINE i4 i4_down(i4 a, int bits)                  { return a >> bits; }
BVH_INLINE i4 i4_greater(i4 a, i4 b)                   { return (i4)((quad_mask)a > (quad_mask)b); }
BVH_INLINE i4 i4_min(i4 a, i4 b)                       { return i4_select(i4_greater(a, b), b, a); }
BVH_INLINE i4 i4_max(i4 a, i4 b)                       { return i4_select(i4_greater(a, b), a, b); }
BVH_INLINE i4 i4_join(i4 upper, i4 lower)              { return i4_select(i4_all(0xffff), lower, upper); }
BVH_INLINE i4 i4_permute(i4 a, const uint32_t order[4]) { return (i4){a[order[0] / 4 % 4], a[order[1] / 4 % 4], a[order[2] / 4 % 4], a[order[3] / 4 % 4]}; }
BVH_INLINE uint32_t i4_top_bits(i4 a)                  { return quad_mask_bits((quad_mask)a >> 31); }
BVH_INLINE i4 i4_pack_halves(i4 low, i4 high)          { return (i4)__builtin_shufflevector((s8)low, (s8)high, 0, 2, 4, 6, 8, 10, 12, 14); }

/* An i4 as eight shorts. */
BVH_INLINE i4 quad_to_shorts(quad a)                   { const i4 rounded = (i4)(a + ROUNDER); return i4_join(rounded << 16, rounded); }
BVH_INLINE i4 s8_add(i4 a, i4 b)                       { return (i4)((u8)a + (u8)b); }
BVH_INLINE i4 s8_sub(i4 a, i4 b)                       { return (i4)((u8)a - (u8)b); }
BVH_INLINE i4 s8_less(i4 a, i4 b)                      { return (i4)((s8)a < (s8)b); }
BVH_INLINE i4 s8_min(i4 a, i4 b)                       { return i4_select(s8_less(a, b), a, b); }
BVH_INLINE i4 s8_max(i4 a, i4 b)                       { return i4_select(s8_less(a, b), b, a); }

BVH_INLINE d2 d2_of_low(quad a)                        { return (d2){(double)a[0], (double)a[1]}; }
BVH_INLINE d2 d2_of_high(quad a)                       { return d2_of_low(quad_swap_pairs(a)); }
BVH_INLINE quad d2_round(d2 low, d2 high)              { return (quad){(float)low[0], (float)low[1], (float)high[0], (float)high[1]}; }
BVH_INLINE d2 d2_all(double x)                         { return (d2){x, x}; }
BVH_INLINE d2 d2_add(d2 a, d2 b)                       { return a + b; }
BVH_INLINE d2 d2_sub(d2 a, d2 b)                       { return a - b; }
BVH_INLINE d2 d2_mul(d2 a, d2 b)                       { return a * b; }
BVH_INLINE d2 d2_div(d2 a, d2 b)                       { return a / b; }
BVH_INLINE d2 d2_sqrt(d2 a)                            { return (d2){sqrt(a[0]), sqrt(a[1])}; }
BVH_INLINE d2 d2_min(d2 a, d2 b)                       { return (d2)i4_select((i4)(a < b), (i4)a, (i4)b); }
BVH_INLINE d2 d2_max(d2 a, d2 b)                       { return (d2)i4_select((i4)(a > b), (i4)a, (i4)b); }
BVH_INLINE uint32_t d2_less_bits(d2 a, d2 b)           { return (uint32_t)(a[0] < b[0]) | (uint32_t)(a[1] < b[1]) << 1; }
/* clang-format on */

/* Of the shorts in the upper halves. Floats round the product by far less than is kept of it. */
BVH_INLINE i4 upper_shorts_mul(i4 a, i4 b)
{
    return (i4)(quad_of_wholes(a) * quad_of_wholes(b) * 0x1p-47f + ROUNDER);
}

BVH_INLINE i4 s8_mul(i4 a, i4 b)
{
    return i4_join(upper_shorts_mul(a & 0xffff0000, b & 0xffff0000) << 16,
                   upper_shorts_mul(a << 16, b << 16));
}

BVH_INLINE uint32_t s8_bits(i4 low, i4 high)
{
    const u8 bits = {1, 2, 4, 8, 16, 32, 64, 128};
    const i4 four = (i4)(((u8)low & bits) | ((u8)high & bits << 8));
    const uint32_t two = four[0] | four[1] | four[2] | four[3];
    return (two | two >> 16) & 0xffff;
}

BVH_INLINE i4 quad_to_bytes(quad a)
{
    return (i4)(quad_min(quad_max(a, quad_all(-128)), quad_all(127)) + ROUNDER) & 0xff;
}

/* Sixteen floats as the nearest bytes. */
BVH_INLINE i4 quad_pack_bytes(quad a, quad b, quad c, quad d)
{
    quad_transpose(&a, &b, &c, &d);
    return quad_to_bytes(a) | quad_to_bytes(b) << 8 | quad_to_bytes(c) << 16 |
           quad_to_bytes(d) << 24;
}

#endif
