/* Eight keys fill one SSE register, so SSE and AVX2 share these operations of lanes.h. */
#ifndef RSV_BVH_SIMD_KEYS_SSE_H
#define RSV_BVH_SIMD_KEYS_SSE_H

#include <smmintrin.h>

#include "bvh/simd/bits.h"

BVH_INLINE uint32_t keys_least(const uint16_t keys[8])
{
    return (uint32_t)_mm_cvtsi128_si32(_mm_minpos_epu16(_mm_load_si128((const void *)keys))) >> 16;
}

BVH_INLINE uint32_t keys_cut(uint16_t to[8], const uint16_t from[8], uint16_t limit)
{
    __m128i keys = _mm_load_si128((const void *)from), zero = _mm_setzero_si128();
    __m128i kept = _mm_cmpeq_epi16(_mm_subs_epu16(keys, _mm_set1_epi16((short)limit)), zero);
    _mm_store_si128((void *)to, _mm_or_si128(keys, _mm_cmpeq_epi16(kept, zero)));
    return (uint32_t)_mm_movemask_epi8(_mm_packs_epi16(kept, zero));
}

#endif
