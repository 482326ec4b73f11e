/* 64-bit FNV-1a. */
#ifndef SIM_COMMON_HASH_H
#define SIM_COMMON_HASH_H

#include <stddef.h>
#include <stdint.h>

#define SIM_HASH_START UINT64_C(0xCBF29CE484222325)

/* Adds bytes to a hash. The library's records have no padding, so they can be hashed whole. */
static inline uint64_t sim_hash_bytes(uint64_t hash, const void *bytes, size_t count)
{
    for (size_t i = 0; i < count; i++)
        hash = (hash ^ ((const uint8_t *)bytes)[i]) * UINT64_C(0x100000001B3);
    return hash;
}

#endif
