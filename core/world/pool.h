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
    uint32_t *places; /* by index, from the first: where it is among those, if it is */
} index_pool;

static inline index_pool pool_lay_out(memory_layout *layout, uint32_t first, uint32_t capacity)
{
    index_pool pool = {.first = first, .capacity = capacity};
    pool.returned = layout_take(layout, capacity, sizeof(uint32_t));
    pool.places = layout_take(layout, capacity, sizeof(uint32_t));
    return pool;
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

static inline void pool_return(index_pool *pool, uint32_t index)
{
    pool->places[index - pool->first] = pool->returned_count;
    pool->returned[pool->returned_count++] = index;
}

/* Takes an index that is free. Those that it skips are kept with the lowest on top. */
static inline void pool_take_chosen(index_pool *pool, uint32_t index)
{
    const uint32_t next = pool->first + pool->issued;
    if (index >= next) {
        for (uint32_t skipped = index; skipped-- > next;)
            pool_return(pool, skipped);
        pool->issued += index + 1 - next;
        return;
    }
    const uint32_t at = pool->places[index - pool->first];
    const uint32_t last = pool->returned[--pool->returned_count];
    pool->returned[at] = last;
    pool->places[last - pool->first] = at;
}

#endif
