/* The operations of lanes.h in two SSE4.1 registers. */
#ifndef RSV_BVH_SIMD_SSE_H
#define RSV_BVH_SIMD_SSE_H

#include "bvh/simd/bits.h"
#include "bvh/simd/keys_sse.h"

typedef struct f8 {
    __m128 low, high;
} f8;
typedef f8 m8;

#define HALVES(operation, a, b) ((f8){operation((a).low, (b).low), operation((a).high, (b).high)})

/* clang-format off */
BVH_INLINE f8 f8_load(const float *from)        { return (f8){_mm_load_ps(from), _mm_load_ps(from + 4)}; }
BVH_INLINE void f8_store(float *to, f8 a)       { _mm_store_ps(to, a.low); _mm_store_ps(to + 4, a.high); }
BVH_INLINE f8 f8_all(float x)                   { return (f8){_mm_set1_ps(x), _mm_set1_ps(x)}; }
BVH_INLINE f8 f8_add(f8 a, f8 b)                { return HALVES(_mm_add_ps, a, b); }
BVH_INLINE f8 f8_sub(f8 a, f8 b)                { return HALVES(_mm_sub_ps, a, b); }
BVH_INLINE f8 f8_mul(f8 a, f8 b)                { return HALVES(_mm_mul_ps, a, b); }
BVH_INLINE f8 f8_div(f8 a, f8 b)                { return HALVES(_mm_div_ps, a, b); }
BVH_INLINE f8 f8_sqrt(f8 a)                     { return (f8){_mm_sqrt_ps(a.low), _mm_sqrt_ps(a.high)}; }
BVH_INLINE f8 f8_min(f8 a, f8 b)                { return HALVES(_mm_min_ps, a, b); }
BVH_INLINE f8 f8_max(f8 a, f8 b)                { return HALVES(_mm_max_ps, a, b); }
BVH_INLINE f8 f8_abs(f8 a)                      { return HALVES(_mm_andnot_ps, f8_all(-0.0f), a); }
BVH_INLINE f8 f8_times_sign(f8 a, f8 of)        { return HALVES(_mm_xor_ps, a, HALVES(_mm_and_ps, f8_all(-0.0f), of)); }
BVH_INLINE f8 f8_rough_mul_add(f8 a, f8 b, f8 c) { return f8_add(f8_mul(a, b), c); }
BVH_INLINE m8 f8_less(f8 a, f8 b)               { return HALVES(_mm_cmplt_ps, a, b); }
BVH_INLINE m8 f8_at_most(f8 a, f8 b)            { return HALVES(_mm_cmple_ps, a, b); }
BVH_INLINE m8 m8_and(m8 a, m8 b)                { return HALVES(_mm_and_ps, a, b); }
BVH_INLINE m8 m8_or(m8 a, m8 b)                 { return HALVES(_mm_or_ps, a, b); }
BVH_INLINE uint32_t m8_bits(m8 mask)            { return (uint32_t)(_mm_movemask_ps(mask.low) | _mm_movemask_ps(mask.high) << 4); }
/* clang-format on */

/* For a constant k this is one instruction, where f8_all is two. The four are aligned to 16. */
BVH_INLINE f8 f8_all_from(const float four[4], int k)
{
    const __m128i bits = _mm_load_si128((const void *)four);
    const __m128 all = _mm_castsi128_ps(k == 0   ? _mm_shuffle_epi32(bits, 0x00)
                                        : k == 1 ? _mm_shuffle_epi32(bits, 0x55)
                                        : k == 2 ? _mm_shuffle_epi32(bits, 0xaa)
                                                 : _mm_shuffle_epi32(bits, 0xff));
    return (f8){all, all};
}

BVH_INLINE f8 f8_select(m8 mask, f8 a, f8 b)
{
    return (f8){_mm_blendv_ps(b.low, a.low, mask.low), _mm_blendv_ps(b.high, a.high, mask.high)};
}

typedef struct i8 {
    __m128i low, high;
} i8;

/* clang-format off */
BVH_INLINE f8 f8_of_quads(quad low, quad high)  { return (f8){low, high}; }
BVH_INLINE quad f8_low(f8 a)                    { return a.low; }
BVH_INLINE quad f8_high(f8 a)                   { return a.high; }
BVH_INLINE i8 i8_of(f8 a)                       { return (i8){_mm_cvttps_epi32(a.low), _mm_cvttps_epi32(a.high)}; }
BVH_INLINE f8 f8_of(i8 a)                       { return (f8){_mm_cvtepi32_ps(a.low), _mm_cvtepi32_ps(a.high)}; }
BVH_INLINE i8 i8_load(const float *from)        { return (i8){_mm_load_si128((const void *)from), _mm_load_si128((const void *)(from + 4))}; }
BVH_INLINE f8 i8_as_floats(i8 a)                { return (f8){_mm_castsi128_ps(a.low), _mm_castsi128_ps(a.high)}; }
BVH_INLINE i8 i8_up(i8 a, int bits)             { return (i8){_mm_slli_epi32(a.low, bits), _mm_slli_epi32(a.high, bits)}; }
BVH_INLINE i8 i8_down(i8 a, int bits)           { return (i8){_mm_srli_epi32(a.low, bits), _mm_srli_epi32(a.high, bits)}; }
BVH_INLINE i8 i8_or(i8 a, i8 b)                 { return (i8){_mm_or_si128(a.low, b.low), _mm_or_si128(a.high, b.high)}; }
BVH_INLINE uint32_t i8_top_bits(i8 a)           { return m8_bits(i8_as_floats(a)); }
/* clang-format on */

BVH_INLINE void f8_transpose(f8 rows[4])
{
    _MM_TRANSPOSE4_PS(rows[0].low, rows[1].low, rows[2].low, rows[3].low);
    _MM_TRANSPOSE4_PS(rows[0].high, rows[1].high, rows[2].high, rows[3].high);
}

BVH_INLINE quad f8_greatest(f8 a, f8 b, f8 c, f8 d)
{
    quad x = quad_max(a.low, a.high), y = quad_max(b.low, b.high);
    quad z = quad_max(c.low, c.high), w = quad_max(d.low, d.high);
    _MM_TRANSPOSE4_PS(x, y, z, w);
    return quad_max(quad_max(x, y), quad_max(z, w));
}

BVH_INLINE void keys_store(uint16_t keys[8], f8 distance, m8 missed)
{
    f8 marked = m8_or(distance, missed);
    _mm_store_si128((void *)keys,
                    _mm_packus_epi32(_mm_srli_epi32(_mm_castps_si128(marked.low), KEY_SHIFT),
                                     _mm_srli_epi32(_mm_castps_si128(marked.high), KEY_SHIFT)));
}

typedef struct w3 {
    __m128d low, high;
} w3;

/* clang-format off */
BVH_INLINE w3 w3_of(quad a)      { return (w3){_mm_cvtps_pd(a), _mm_cvtps_pd(_mm_movehl_ps(a, a))}; }
BVH_INLINE w3 w3_sub(w3 a, w3 b) { return (w3){_mm_sub_pd(a.low, b.low), _mm_sub_sd(a.high, b.high)}; }
BVH_INLINE w3 w3_mul(w3 a, w3 b) { return (w3){_mm_mul_pd(a.low, b.low), _mm_mul_sd(a.high, b.high)}; }
BVH_INLINE double w3_sum(w3 a)   { return _mm_cvtsd_f64(_mm_add_sd(_mm_add_sd(a.low, _mm_unpackhi_pd(a.low, a.low)), a.high)); }
/* clang-format on */

BVH_INLINE bool w3_signs_differ(w3 a)
{
    __m128d last = _mm_movedup_pd(a.high), zero = _mm_setzero_pd();
    const int below = _mm_movemask_pd(_mm_cmplt_pd(_mm_min_pd(a.low, last), zero));
    const int above = _mm_movemask_pd(_mm_cmpgt_pd(_mm_max_pd(a.low, last), zero));
    return below * above != 0;
}

#endif
