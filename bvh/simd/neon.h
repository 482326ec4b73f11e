/* What halves.h needs of AArch64's NEON beyond quad.h. sse.h has the same. */
#ifndef RSV_BVH_SIMD_NEON_H
#define RSV_BVH_SIMD_NEON_H

#include "bvh/simd/bits.h"

typedef uint32x4_t i4;
typedef float64x2_t d2;

/* clang-format off */
BVH_INLINE quad quad_load_aligned(const float *from)   { return vld1q_f32(from); }
BVH_INLINE quad quad_rough_mul_add(quad a, quad b, quad c) { return vfmaq_f32(c, a, b); }
BVH_INLINE quad quad_of_wholes(i4 a)                   { return vcvtq_f32_s32((int32x4_t)a); }
BVH_INLINE quad quad_of_low_bytes(const int8_t *eight) { return vcvtq_f32_s32(vmovl_s16(vget_low_s16(vmovl_s8(vld1_s8(eight))))); }
BVH_INLINE quad quad_of_high_bytes(const int8_t *eight) { return vcvtq_f32_s32(vmovl_high_s16(vmovl_s8(vld1_s8(eight)))); }
BVH_INLINE quad quad_of_bits(i4 a)                     { return (quad)a; }
BVH_INLINE i4 quad_bits(quad a)                        { return (i4)a; }
BVH_INLINE i4 quad_less(quad a, quad b)                { return vcltq_f32(a, b); }
BVH_INLINE i4 quad_at_most(quad a, quad b)             { return vcleq_f32(a, b); }
BVH_INLINE quad quad_select(i4 mask, quad a, quad b)   { return vbslq_f32(mask, a, b); }
BVH_INLINE quad quad_first_pairs(quad a, quad b)       { return vcombine_f32(vget_low_f32(a), vget_low_f32(b)); }
BVH_INLINE quad quad_middle_pairs(quad a, quad b)      { return quad_first_pairs(vextq_f32(a, a, 1), vextq_f32(b, b, 1)); }
BVH_INLINE quad quad_last_pairs(quad a, quad b)        { return vcombine_f32(vget_high_f32(a), vget_high_f32(b)); }

BVH_INLINE i4 i4_load(const void *from)                { return (i4)vld1q_u8(from); }
BVH_INLINE i4 i4_load_halves(const uint16_t *from)     { return vmovl_u16(vld1_u16(from)); }
BVH_INLINE void i4_store(void *to, i4 a)               { vst1q_u8(to, (uint8x16_t)a); }
BVH_INLINE i4 i4_all(uint32_t x)                       { return vdupq_n_u32(x); }
BVH_INLINE i4 i4_add(i4 a, i4 b)                       { return vaddq_u32(a, b); }
BVH_INLINE i4 i4_and(i4 a, i4 b)                       { return vandq_u32(a, b); }
BVH_INLINE i4 i4_or(i4 a, i4 b)                        { return vorrq_u32(a, b); }
BVH_INLINE i4 i4_up(i4 a, int bits)                    { return a << bits; }
BVH_INLINE i4 i4_down(i4 a, int bits)                  { return a >> bits; }
BVH_INLINE i4 i4_min(i4 a, i4 b)                       { return (i4)vminq_s32((int32x4_t)a, (int32x4_t)b); }
BVH_INLINE i4 i4_max(i4 a, i4 b)                       { return (i4)vmaxq_s32((int32x4_t)a, (int32x4_t)b); }
BVH_INLINE i4 i4_greater(i4 a, i4 b)                   { return vcgtq_s32((int32x4_t)a, (int32x4_t)b); }
BVH_INLINE i4 i4_join(i4 upper, i4 lower)              { return vbslq_u32(i4_all(0xffff), lower, upper); }
BVH_INLINE i4 i4_permute(i4 a, const uint32_t order[4]) { return (i4)vqtbl1q_u8((uint8x16_t)a, (uint8x16_t)i4_load(order)); }
BVH_INLINE uint32_t i4_top_bits(i4 a)                  { return vaddvq_u32(vshlq_u32(a >> 31, (int32x4_t){0, 1, 2, 3})); }
BVH_INLINE i4 i4_pack_halves(i4 low, i4 high)          { return (i4)vuzp1q_u16((uint16x8_t)low, (uint16x8_t)high); }

/* An i4 as eight shorts. */
BVH_INLINE i4 quad_to_shorts(quad a)                   { const int16x8_t low = (int16x8_t)vcvtnq_s32_f32(a); return (i4)vtrn1q_s16(low, low); }
BVH_INLINE i4 s8_of_low_bytes(i4 a)                    { return (i4)vshll_n_s8(vget_low_s8((int8x16_t)a), 8); }
BVH_INLINE i4 s8_of_high_bytes(i4 a)                   { return (i4)vshll_high_n_s8((int8x16_t)a, 8); }
BVH_INLINE i4 s8_add(i4 a, i4 b)                       { return (i4)vaddq_u16((uint16x8_t)a, (uint16x8_t)b); }
BVH_INLINE i4 s8_sub(i4 a, i4 b)                       { return (i4)vsubq_u16((uint16x8_t)a, (uint16x8_t)b); }
BVH_INLINE i4 s8_mul(i4 a, i4 b)                       { return (i4)vqrdmulhq_s16((int16x8_t)a, (int16x8_t)b); }
BVH_INLINE i4 s8_min(i4 a, i4 b)                       { return (i4)vminq_s16((int16x8_t)a, (int16x8_t)b); }
BVH_INLINE i4 s8_max(i4 a, i4 b)                       { return (i4)vmaxq_s16((int16x8_t)a, (int16x8_t)b); }
BVH_INLINE i4 s8_less(i4 a, i4 b)                      { return (i4)vcltq_s16((int16x8_t)a, (int16x8_t)b); }

BVH_INLINE d2 d2_of_low(quad a)                        { return vcvt_f64_f32(vget_low_f32(a)); }
BVH_INLINE d2 d2_of_high(quad a)                       { return vcvt_high_f64_f32(a); }
BVH_INLINE quad d2_round(d2 low, d2 high)              { return vcvt_high_f32_f64(vcvt_f32_f64(low), high); }
BVH_INLINE d2 d2_all(double x)                         { return vdupq_n_f64(x); }
BVH_INLINE d2 d2_add(d2 a, d2 b)                       { return vaddq_f64(a, b); }
BVH_INLINE d2 d2_div(d2 a, d2 b)                       { return vdivq_f64(a, b); }
BVH_INLINE d2 d2_sqrt(d2 a)                            { return vsqrtq_f64(a); }
BVH_INLINE d2 d2_min(d2 a, d2 b)                       { return vbslq_f64(vcltq_f64(a, b), a, b); }
BVH_INLINE d2 d2_max(d2 a, d2 b)                       { return vbslq_f64(vcgtq_f64(a, b), a, b); }
BVH_INLINE uint32_t d2_less_bits(d2 a, d2 b)           { return (uint32_t)vaddvq_u64(vandq_u64(vcltq_f64(a, b), (uint64x2_t){1, 2})); }
BVH_INLINE d2 d2_sub(d2 a, d2 b)                       { return vsubq_f64(a, b); }
BVH_INLINE d2 d2_mul(d2 a, d2 b)                       { return vmulq_f64(a, b); }
/* clang-format on */

BVH_INLINE uint32_t s8_bits(i4 low, i4 high)
{
    const uint16x8_t bits = {1, 2, 4, 8, 16, 32, 64, 128};
    return vaddvq_u16(((uint16x8_t)low & bits) | ((uint16x8_t)high & bits << 8));
}

BVH_INLINE i4 quad_pack_bytes(quad a, quad b, quad c, quad d)
{
    const int16x8_t ab = vqmovn_high_s32(vqmovn_s32(vcvtnq_s32_f32(a)), vcvtnq_s32_f32(b));
    const int16x8_t cd = vqmovn_high_s32(vqmovn_s32(vcvtnq_s32_f32(c)), vcvtnq_s32_f32(d));
    return (i4)vqmovn_high_s16(vqmovn_s16(ab), cd);
}

#endif
