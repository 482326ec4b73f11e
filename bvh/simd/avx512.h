/* The operations of lanes.h with AVX-512's masks, its compression and its 32 registers. The vectors
 * stay 256 bits wide: a node has eight children, and wider ones lower some CPUs' clocks. */
#ifndef RSV_BVH_SIMD_AVX512_H
#define RSV_BVH_SIMD_AVX512_H

#include "bvh/simd/avx.h"

typedef uint8_t m8;

#if defined(BVH_EMULATE_AVX512) && !defined(_mm256_cmpgt_epi32_mask) /* SIMDe before 0.8 */
#define _mm256_cmpgt_epi32_mask(a, b) _mm256_movepi32_mask(_mm256_cmpgt_epi32(a, b)) /* NOLINT */
#endif

/* clang-format off */
BVH_INLINE m8 f8_less(f8 a, f8 b)               { return _mm256_cmp_ps_mask(a, b, _CMP_LT_OQ); }
BVH_INLINE m8 f8_at_most(f8 a, f8 b)            { return _mm256_cmp_ps_mask(a, b, _CMP_LE_OQ); }
BVH_INLINE m8 i8_greater(i8 a, i8 b)            { return _mm256_cmpgt_epi32_mask(a, b); }
BVH_INLINE f8 f8_select(m8 mask, f8 a, f8 b)    { return _mm256_mask_blend_ps(mask, b, a); }
BVH_INLINE m8 m8_and(m8 a, m8 b)                { return a & b; }
BVH_INLINE m8 m8_or(m8 a, m8 b)                 { return a | b; }
BVH_INLINE uint32_t m8_bits(m8 mask)            { return mask; }
/* clang-format on */

/* In a register and then stored, since Zen 4 runs the form that writes to memory in microcode. */
BVH_INLINE void i8_compress(uint32_t *to, i8 a, uint32_t bits)
{
    i8_store(to, _mm256_maskz_compress_epi32((m8)bits, a));
}

#endif
