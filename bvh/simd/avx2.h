/* The operations of lanes.h in one AVX register. */
#ifndef RSV_BVH_SIMD_AVX2_H
#define RSV_BVH_SIMD_AVX2_H

#include <immintrin.h>

#include "bvh/simd/keys_sse.h"

typedef __m256 f8;
typedef __m256 m8;
typedef __m256i i8;

/* clang-format off */
BVH_INLINE f8 f8_load(const float *from)        { return _mm256_load_ps(from); }
BVH_INLINE void f8_store(float *to, f8 a)       { _mm256_store_ps(to, a); }
BVH_INLINE f8 f8_all(float x)                   { return _mm256_set1_ps(x); }
BVH_INLINE f8 f8_all_from(const float four[4], int k) { return f8_all(four[k]); }
BVH_INLINE f8 f8_add(f8 a, f8 b)                { return _mm256_add_ps(a, b); }
BVH_INLINE f8 f8_sub(f8 a, f8 b)                { return _mm256_sub_ps(a, b); }
BVH_INLINE f8 f8_mul(f8 a, f8 b)                { return _mm256_mul_ps(a, b); }
BVH_INLINE f8 f8_div(f8 a, f8 b)                { return _mm256_div_ps(a, b); }
BVH_INLINE f8 f8_sqrt(f8 a)                     { return _mm256_sqrt_ps(a); }
BVH_INLINE f8 f8_min(f8 a, f8 b)                { return _mm256_min_ps(a, b); }
BVH_INLINE f8 f8_max(f8 a, f8 b)                { return _mm256_max_ps(a, b); }
BVH_INLINE f8 f8_abs(f8 a)                      { return _mm256_andnot_ps(f8_all(-0.0f), a); }
BVH_INLINE f8 f8_times_sign(f8 a, f8 of)        { return _mm256_xor_ps(a, _mm256_and_ps(f8_all(-0.0f), of)); }
BVH_INLINE f8 f8_rough_mul_add(f8 a, f8 b, f8 c) { return _mm256_fmadd_ps(a, b, c); }
BVH_INLINE m8 f8_less(f8 a, f8 b)               { return _mm256_cmp_ps(a, b, _CMP_LT_OQ); }
BVH_INLINE m8 f8_at_most(f8 a, f8 b)            { return _mm256_cmp_ps(a, b, _CMP_LE_OQ); }
BVH_INLINE f8 f8_select(m8 mask, f8 a, f8 b)    { return _mm256_blendv_ps(b, a, mask); }
BVH_INLINE m8 m8_and(m8 a, m8 b)                { return _mm256_and_ps(a, b); }
BVH_INLINE m8 m8_or(m8 a, m8 b)                 { return _mm256_or_ps(a, b); }
BVH_INLINE uint32_t m8_bits(m8 mask)            { return (uint32_t)_mm256_movemask_ps(mask); }
/* clang-format on */

/* clang-format off */
BVH_INLINE f8 f8_of_quads(quad low, quad high)  { return _mm256_insertf128_ps(_mm256_castps128_ps256(low), high, 1); }
BVH_INLINE quad f8_low(f8 a)                    { return _mm256_castps256_ps128(a); }
BVH_INLINE quad f8_high(f8 a)                   { return _mm256_extractf128_ps(a, 1); }
BVH_INLINE i8 i8_of(f8 a)                       { return _mm256_cvttps_epi32(a); }
BVH_INLINE f8 f8_of(i8 a)                       { return _mm256_cvtepi32_ps(a); }
BVH_INLINE i8 i8_load(const float *from)        { return _mm256_load_si256((const void *)from); }
BVH_INLINE f8 i8_as_floats(i8 a)                { return _mm256_castsi256_ps(a); }
BVH_INLINE i8 i8_up(i8 a, int bits)             { return _mm256_slli_epi32(a, bits); }
BVH_INLINE i8 i8_down(i8 a, int bits)           { return _mm256_srli_epi32(a, bits); }
BVH_INLINE i8 i8_or(i8 a, i8 b)                 { return _mm256_or_si256(a, b); }
BVH_INLINE uint32_t i8_top_bits(i8 a)           { return m8_bits(_mm256_castsi256_ps(a)); }
/* clang-format on */

BVH_INLINE void f8_transpose(f8 rows[4])
{
    f8 xy01 = _mm256_unpacklo_ps(rows[0], rows[1]), zw01 = _mm256_unpackhi_ps(rows[0], rows[1]);
    f8 xy23 = _mm256_unpacklo_ps(rows[2], rows[3]), zw23 = _mm256_unpackhi_ps(rows[2], rows[3]);
    rows[0] = _mm256_shuffle_ps(xy01, xy23, 0x44);
    rows[1] = _mm256_shuffle_ps(xy01, xy23, 0xee);
    rows[2] = _mm256_shuffle_ps(zw01, zw23, 0x44);
    rows[3] = _mm256_shuffle_ps(zw01, zw23, 0xee);
}

BVH_INLINE quad f8_greatest(f8 a, f8 b, f8 c, f8 d)
{
    f8 ab = f8_max(_mm256_unpacklo_ps(a, b), _mm256_unpackhi_ps(a, b));
    f8 cd = f8_max(_mm256_unpacklo_ps(c, d), _mm256_unpackhi_ps(c, d));
    f8 all = f8_max(_mm256_shuffle_ps(ab, cd, 0x44), _mm256_shuffle_ps(ab, cd, 0xee));
    return quad_max(f8_low(all), f8_high(all));
}

BVH_INLINE void keys_store(uint16_t keys[8], f8 distance, m8 missed)
{
    __m256i wide =
        _mm256_srli_epi32(_mm256_castps_si256(_mm256_or_ps(distance, missed)), KEY_SHIFT);
    _mm_store_si128((void *)keys, _mm_packus_epi32(_mm256_castsi256_si128(wide),
                                                   _mm256_extracti128_si256(wide, 1)));
}

typedef __m256d w3;

/* clang-format off */
BVH_INLINE w3 w3_of(quad a)      { return _mm256_cvtps_pd(a); }
BVH_INLINE w3 w3_sub(w3 a, w3 b) { return _mm256_sub_pd(a, b); }
BVH_INLINE w3 w3_mul(w3 a, w3 b) { return _mm256_mul_pd(a, b); }
/* clang-format on */

BVH_INLINE double w3_sum(w3 a)
{
    __m128d low = _mm256_castpd256_pd128(a);
    return _mm_cvtsd_f64(
        _mm_add_sd(_mm_add_sd(low, _mm_unpackhi_pd(low, low)), _mm256_extractf128_pd(a, 1)));
}

BVH_INLINE bool w3_signs_differ(w3 a)
{
    const int below = _mm256_movemask_pd(_mm256_cmp_pd(a, _mm256_setzero_pd(), _CMP_LT_OQ)) & 7;
    const int above = _mm256_movemask_pd(_mm256_cmp_pd(a, _mm256_setzero_pd(), _CMP_GT_OQ)) & 7;
    return below * above != 0;
}

#endif
