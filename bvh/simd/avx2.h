/* The operations of lanes.h in one AVX register, with masks in another. */
#ifndef RSV_BVH_SIMD_AVX2_H
#define RSV_BVH_SIMD_AVX2_H

#include "bvh/simd/avx.h"

typedef __m256 m8;

/* clang-format off */
BVH_INLINE m8 f8_less(f8 a, f8 b)               { return _mm256_cmp_ps(a, b, _CMP_LT_OQ); }
BVH_INLINE m8 f8_at_most(f8 a, f8 b)            { return _mm256_cmp_ps(a, b, _CMP_LE_OQ); }
BVH_INLINE m8 i8_greater(i8 a, i8 b)            { return f8_of_bits(_mm256_cmpgt_epi32(a, b)); }
BVH_INLINE f8 f8_select(m8 mask, f8 a, f8 b)    { return _mm256_blendv_ps(b, a, mask); }
BVH_INLINE m8 m8_and(m8 a, m8 b)                { return _mm256_and_ps(a, b); }
BVH_INLINE m8 m8_or(m8 a, m8 b)                 { return _mm256_or_ps(a, b); }
BVH_INLINE uint32_t m8_bits(m8 mask)            { return (uint32_t)_mm256_movemask_ps(mask); }

/* For each mask, the numbers of its set bits, four bits to a number and the lowest first. */
#define PREPEND(mask, lane, later) ((later) * (1 + 15 * ((mask) >> (lane) & 1)) + (lane) * ((mask) >> (lane) & 1))
#define ORDER(m)     PREPEND(m, 0, PREPEND(m, 1, PREPEND(m, 2, PREPEND(m, 3, PREPEND(m, 4, PREPEND(m, 5, PREPEND(m, 6, PREPEND(m, 7, 0u))))))))
#define ORDERS_4(m)  ORDER(m), ORDER((m) + 1), ORDER((m) + 2), ORDER((m) + 3)
#define ORDERS_16(m) ORDERS_4(m), ORDERS_4((m) + 4), ORDERS_4((m) + 8), ORDERS_4((m) + 12)
#define ORDERS_64(m) ORDERS_16(m), ORDERS_16((m) + 16), ORDERS_16((m) + 32), ORDERS_16((m) + 48)
static const uint32_t COMPRESS_ORDERS[256] = {ORDERS_64(0u), ORDERS_64(64u), ORDERS_64(128u), ORDERS_64(192u)};
/* clang-format on */

BVH_INLINE void i8_compress(uint32_t *to, i8 a, uint32_t bits)
{
    const i8 order = _mm256_srlv_epi32(i8_all(COMPRESS_ORDERS[bits]),
                                       _mm256_setr_epi32(0, 4, 8, 12, 16, 20, 24, 28));
    i8_store(to, _mm256_permutevar8x32_epi32(a, order));
}

#endif
