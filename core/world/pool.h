/* Hands out the indices of a range, and takes them back. */
#ifndef RSV_WORLD_POOL_H
#define RSV_WORLD_POOL_H

#include <stdbool.h>

#include "core/base/memory.h"

typedef struct index_pool {
    uint32_t first, capacity;
    uint32_t issued; /* how many have ever been out, so that memory for the rest stays untouched */
    uint32_t returned_count;
    uint32_t *returned;
} index_pool;

static inline index_pool pool_lay_out(memory_layout *layout, uint32_t first, uint32_t capacity)
{
    return (index_pool){first, capacity, 0, 0, layout_take(layout, capacity, sizeof(uint32_t))};
}

static inline uint32_t pool_in_use(const index_pool *pool)
{
    return pool->issued - pool->returned_count;
}

static inline bool pool_is_empty(const index_pool *pool)
{
    return pool_in_use(pool) == pool->capacity;
}

static inline uint32_t pool_take(index_pool *pool)
{
    return pool->returned_count ? pool->returned[--pool->returned_count]
                                : pool->first + pool->issued++;
}

/* Takes an index that is free. Those that it skips are kept with the lowest on top, so that taking
 * indices in rising order never searches far. */
static inline void pool_take_chosen(index_pool *pool, uint32_t index)
{
    const uint32_t next = pool->first + pool->issued;
    if (index >= next) {
        for (uint32_t skipped = index; skipped-- > next;)
            pool->returned[pool->returned_count++] = skipped;
        pool->issued += index + 1 - next;
        return;
    }
    uint32_t at = pool->returned_count - 1;
    while (pool->returned[at] != index)
        at--;
    pool->returned[at] = pool->returned[--pool->returned_count];
}

static inline void pool_return(index_pool *pool, uint32_t index)
{
    pool->returned[pool->returned_count++] = index;
}

#endif
