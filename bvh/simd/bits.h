/* Masks of lanes as bits, and the bits of floats. */
#ifndef RSV_BVH_SIMD_BITS_H
#define RSV_BVH_SIMD_BITS_H

#include <stdbool.h>

#include "bvh/simd/quad.h"

#if defined(_MSC_VER)
#include <intrin.h>
#endif

BVH_INLINE uint32_t float_bits(float x)
{
    uint32_t bits;
    memcpy(&bits, &x, sizeof bits);
    return bits;
}

BVH_INLINE float float_of_bits(uint32_t bits)
{
    float x;
    memcpy(&x, &bits, sizeof x);
    return x;
}

/* A bfloat16 is the upper half of a float. This one is no nearer to zero than `x`. */
BVH_INLINE uint32_t bfloat_beyond(float x)
{
    return (float_bits(x) + 0xffff) >> 16;
}

BVH_INLINE float bfloat_value(uint32_t bfloat)
{
    return float_of_bits(bfloat << 16);
}

/* The lanes that are in use when `count` things are left. */
BVH_INLINE uint32_t bits_for(size_t count)
{
    return count >= 8 ? 0xff : (1u << count) - 1;
}

/* `bits` is not zero. */
BVH_INLINE uint32_t bits_lowest(uint64_t bits)
{
#if defined(_MSC_VER)
    unsigned long index;
    _BitScanForward64(&index, bits);
    return index;
#else
    return (uint32_t)__builtin_ctzll(bits);
#endif
}

/* Without the instruction, which the baseline lacks. */
BVH_INLINE size_t bits_count_64(uint64_t bits)
{
    bits -= bits >> 1 & 0x5555555555555555;
    bits = (bits & 0x3333333333333333) + (bits >> 2 & 0x3333333333333333);
    return (size_t)(((bits + (bits >> 4)) & 0x0f0f0f0f0f0f0f0f) * 0x0101010101010101 >> 56);
}

/* The 64 bits of eight bytes, the first lowest. */
BVH_INLINE uint64_t bits_of_bytes(const uint8_t *bytes)
{
    return (uint64_t)bytes[0] | (uint64_t)bytes[1] << 8 | (uint64_t)bytes[2] << 16 |
           (uint64_t)bytes[3] << 24 | (uint64_t)bytes[4] << 32 | (uint64_t)bytes[5] << 40 |
           (uint64_t)bytes[6] << 48 | (uint64_t)bytes[7] << 56;
}

/* Those from byte `first` of `count`. The array reaches up to a multiple of eight. A small
 * batch's few have just been stored one by one, and a wider load would wait for that. */
BVH_INLINE uint64_t bits_from(const uint8_t *bytes, size_t first, size_t count)
{
    if (count - first <= 3)
        return (uint64_t)bytes[first] | (uint64_t)(count - first > 1 ? bytes[first + 1] : 0) << 8 |
               (uint64_t)(count - first > 2 ? bytes[first + 2] : 0) << 16;
    const uint64_t word = bits_of_bytes(bytes + first);
    return count - first < 8 ? word & (((uint64_t)1 << 8 * (count - first)) - 1) : word;
}

/* Loops over the numbers of the set bits of `count` bytes, lowest first. The body may clear its own
 * bit, and may not break. */
#define FOR_EACH_BIT(number, bytes, count)                                                         \
    for (size_t number##_byte = 0, number##_count = (count); number##_byte < number##_count;       \
         number##_byte += 8)                                                                       \
        for (uint64_t number##_bits = bits_from(bytes, number##_byte, number##_count),             \
                      number = 0; /* NOLINT */                                                     \
             number##_bits && ((number) = 8 * number##_byte + bits_lowest(number##_bits), true);   \
             number##_bits &= number##_bits - 1)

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
