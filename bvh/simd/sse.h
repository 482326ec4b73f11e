/* What halves.h needs of SSE4.1 beyond quad.h. A mask's lanes are all ones or all zeros. */
#ifndef RSV_BVH_SIMD_SSE_H
#define RSV_BVH_SIMD_SSE_H

#include <smmintrin.h>

#include "bvh/simd/bits.h"

typedef __m128i i4;
typedef __m128d d2;

/* clang-format off */
BVH_INLINE quad quad_load_aligned(const float *from)   { return _mm_load_ps(from); }
BVH_INLINE quad quad_rough_mul_add(quad a, quad b, quad c) { return _mm_add_ps(_mm_mul_ps(a, b), c); }
BVH_INLINE quad quad_of_wholes(i4 a)                   { return _mm_cvtepi32_ps(a); }
BVH_INLINE quad quad_of_low_bytes(const int8_t *eight) { return _mm_cvtepi32_ps(_mm_cvtepi8_epi32(_mm_loadl_epi64((const void *)eight))); }
BVH_INLINE quad quad_of_high_bytes(const int8_t *eight) { return _mm_cvtepi32_ps(_mm_cvtepi8_epi32(_mm_srli_epi64(_mm_loadl_epi64((const void *)eight), 32))); }
BVH_INLINE quad quad_of_bits(i4 a)                     { return _mm_castsi128_ps(a); }
BVH_INLINE i4 quad_bits(quad a)                        { return _mm_castps_si128(a); }
BVH_INLINE i4 quad_less(quad a, quad b)                { return quad_bits(_mm_cmplt_ps(a, b)); }
BVH_INLINE i4 quad_at_most(quad a, quad b)             { return quad_bits(_mm_cmple_ps(a, b)); }
BVH_INLINE quad quad_select(i4 mask, quad a, quad b)   { return _mm_blendv_ps(b, a, quad_of_bits(mask)); }
BVH_INLINE quad quad_first_pairs(quad a, quad b)       { return _mm_shuffle_ps(a, b, _MM_SHUFFLE(1, 0, 1, 0)); }
BVH_INLINE quad quad_middle_pairs(quad a, quad b)      { return _mm_shuffle_ps(a, b, _MM_SHUFFLE(2, 1, 2, 1)); }
BVH_INLINE quad quad_last_pairs(quad a, quad b)        { return _mm_shuffle_ps(a, b, _MM_SHUFFLE(3, 2, 3, 2)); }

BVH_INLINE i4 i4_load(const void *from)                { return _mm_loadu_si128(from); }
BVH_INLINE i4 i4_load_halves(const uint16_t *from)     { return _mm_cvtepu16_epi32(_mm_loadl_epi64((const void *)from)); }
BVH_INLINE void i4_store(void *to, i4 a)               { _mm_storeu_si128(to, a); }
BVH_INLINE i4 i4_all(uint32_t x)                       { return _mm_set1_epi32((int)x); }
BVH_INLINE i4 i4_add(i4 a, i4 b)                       { return _mm_add_epi32(a, b); }
BVH_INLINE i4 i4_and(i4 a, i4 b)                       { return _mm_and_si128(a, b); }
BVH_INLINE i4 i4_or(i4 a, i4 b)                        { return _mm_or_si128(a, b); }
BVH_INLINE i4 i4_up(i4 a, int bits)                    { return _mm_slli_epi32(a, bits); }
BVH_INLINE i4 i4_down(i4 a, int bits)                  { return _mm_srli_epi32(a, bits); }
BVH_INLINE i4 i4_min(i4 a, i4 b)                       { return _mm_min_epi32(a, b); }
BVH_INLINE i4 i4_max(i4 a, i4 b)                       { return _mm_max_epi32(a, b); }
BVH_INLINE i4 i4_greater(i4 a, i4 b)                   { return _mm_cmpgt_epi32(a, b); }
BVH_INLINE i4 i4_join(i4 upper, i4 lower)              { return _mm_blend_epi16(upper, lower, 0x55); }
BVH_INLINE i4 i4_permute(i4 a, const uint32_t order[4]) { return _mm_shuffle_epi8(a, i4_load(order)); }
BVH_INLINE uint32_t i4_top_bits(i4 a)                  { return (uint32_t)_mm_movemask_ps(quad_of_bits(a)); }
BVH_INLINE i4 i4_pack_halves(i4 low, i4 high)          { return _mm_packus_epi32(low, high); }

/* An i4 as eight shorts. */
BVH_INLINE i4 quad_to_shorts(quad a)                   { return _mm_shuffle_epi8(_mm_cvtps_epi32(a), _mm_setr_epi32(0x01000100, 0x05040504, 0x09080908, 0x0d0c0d0c)); }
BVH_INLINE i4 s8_of_low_bytes(i4 a)                    { return _mm_unpacklo_epi8(_mm_setzero_si128(), a); }
BVH_INLINE i4 s8_of_high_bytes(i4 a)                   { return _mm_unpackhi_epi8(_mm_setzero_si128(), a); }
BVH_INLINE i4 s8_add(i4 a, i4 b)                       { return _mm_add_epi16(a, b); }
BVH_INLINE i4 s8_sub(i4 a, i4 b)                       { return _mm_sub_epi16(a, b); }
BVH_INLINE i4 s8_mul(i4 a, i4 b)                       { return _mm_mulhrs_epi16(a, b); }
BVH_INLINE i4 s8_min(i4 a, i4 b)                       { return _mm_min_epi16(a, b); }
BVH_INLINE i4 s8_max(i4 a, i4 b)                       { return _mm_max_epi16(a, b); }
BVH_INLINE i4 s8_less(i4 a, i4 b)                      { return _mm_cmpgt_epi16(b, a); }
BVH_INLINE uint32_t s8_bits(i4 low, i4 high)           { return (uint32_t)_mm_movemask_epi8(_mm_packs_epi16(low, high)); }

BVH_INLINE d2 d2_of_low(quad a)                        { return _mm_cvtps_pd(a); }
BVH_INLINE d2 d2_of_high(quad a)                       { return _mm_cvtps_pd(_mm_movehl_ps(a, a)); }
BVH_INLINE quad d2_round(d2 low, d2 high)              { return _mm_movelh_ps(_mm_cvtpd_ps(low), _mm_cvtpd_ps(high)); }
BVH_INLINE d2 d2_all(double x)                         { return _mm_set1_pd(x); }
BVH_INLINE d2 d2_add(d2 a, d2 b)                       { return _mm_add_pd(a, b); }
BVH_INLINE d2 d2_div(d2 a, d2 b)                       { return _mm_div_pd(a, b); }
BVH_INLINE d2 d2_sqrt(d2 a)                            { return _mm_sqrt_pd(a); }
BVH_INLINE d2 d2_min(d2 a, d2 b)                       { return _mm_min_pd(a, b); }
BVH_INLINE d2 d2_max(d2 a, d2 b)                       { return _mm_max_pd(a, b); }
BVH_INLINE uint32_t d2_less_bits(d2 a, d2 b)           { return (uint32_t)_mm_movemask_pd(_mm_cmplt_pd(a, b)); }
BVH_INLINE d2 d2_sub(d2 a, d2 b)                       { return _mm_sub_pd(a, b); }
BVH_INLINE d2 d2_mul(d2 a, d2 b)                       { return _mm_mul_pd(a, b); }
/* clang-format on */

/* Sixteen floats as the nearest bytes. */
BVH_INLINE i4 quad_pack_bytes(quad a, quad b, quad c, quad d)
{
    return _mm_packs_epi16(_mm_packs_epi32(_mm_cvtps_epi32(a), _mm_cvtps_epi32(b)),
                           _mm_packs_epi32(_mm_cvtps_epi32(c), _mm_cvtps_epi32(d)));
}

#endif
