/* The bodies of a long `skip` list, as a set that is asked in constant time. */
#ifndef RSV_QUERY_SKIP_SET_H
#define RSV_QUERY_SKIP_SET_H

#include <raysalvo/query.h>

#include "core/world/world.h"

/* A list up to this long is searched as it is. */
enum { SHORT_SKIP_LIST = 16 };

/* A bit for each body of the world or, where that would be larger, a hash table of indices. So no
 * set takes much longer to clear than its list does to read, and any one fits in the pool. */
typedef struct skip_set {
    const uint32_t *words;
    uint32_t table_bits; /* the logarithm of the table's size; zero if there is a bit for each */
} skip_set;

enum { SKIP_POOL_WORDS = RSV_MAX_BODIES / 32 };

/* The sets of one wave, which ends early if they fill it. */
typedef struct skip_pool {
    uint32_t used;
    uint32_t words[SKIP_POOL_WORDS];
} skip_pool;

/* False if the pool has no room. The filter need not be valid: what is wrong in it is left out. */
bool rsv_skip_set_make(skip_pool *pool, const rsv_world *world, const rsv_filter *filter,
                       skip_set *set);

/* Where a body is in a table, or would go. Fibonacci hashing scatters the runs of indices that
 * lists tend to be. An entry is one more than its index, so that zero is free. */
BVH_INLINE uint32_t skip_table_place(const skip_set *set, uint32_t body)
{
    uint32_t place = (uint32_t)((uint64_t)body * 0x9E3779B9u) >> (32 - set->table_bits);
    while (set->words[place] != 0 && set->words[place] != body + 1)
        place = (place + 1) & ((1u << set->table_bits) - 1);
    return place;
}

BVH_INLINE bool skip_set_has(const skip_set *set, uint32_t body)
{
    if (set->table_bits)
        return set->words[skip_table_place(set, body)] != 0;
    return set->words[body / 32] >> body % 32 & 1;
}

#endif
