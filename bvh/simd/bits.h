/* Masks of eight lanes as bits, and distances as 16-bit keys. */
#ifndef RSV_BVH_SIMD_BITS_H
#define RSV_BVH_SIMD_BITS_H

#include <stdbool.h>

#include "bvh/simd/quad.h"

#if defined(_MSC_VER)
#include <intrin.h>
#endif

/* A distance's key is its exponent and first eight bits. Keys sort as distances do, and round down.
 */
enum { KEY_SHIFT = 15, KEY_NONE = 0xffff };

BVH_INLINE uint16_t key_of(float distance)
{
    uint32_t bits;
    memcpy(&bits, &distance, sizeof bits);
    return (uint16_t)(bits >> KEY_SHIFT);
}

/* `bits` is not zero. */
BVH_INLINE uint32_t bits_lowest(uint32_t bits)
{
#if defined(_MSC_VER)
    unsigned long index;
    _BitScanForward(&index, bits);
    return index;
#else
    return (uint32_t)__builtin_ctz(bits);
#endif
}

/* `bits` is not zero. */
BVH_INLINE uint32_t bits_highest(uint32_t bits)
{
#if defined(_MSC_VER)
    unsigned long index;
    _BitScanReverse(&index, bits);
    return index;
#else
    return 31 - (uint32_t)__builtin_clz(bits);
#endif
}

#endif
