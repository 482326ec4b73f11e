#include "core/query/skip_set.h"

bool rsv_skip_set_make(skip_pool *pool, const rsv_world *world, const rsv_filter *filter,
                       skip_set *set)
{
    /* A table has between two and four words for each id. */
    const uint32_t bitset_words = (world->body_pool.issued + 31) / 32;
    const uint32_t table_bits =
        filter->skip_count < bitset_words / 4 ? bits_highest(filter->skip_count) + 2 : 0;
    const uint32_t word_count = table_bits ? 1u << table_bits : bitset_words;
    if (word_count > SKIP_POOL_WORDS - pool->used)
        return false;
    uint32_t *words = pool->words + pool->used;
    pool->used += word_count;
    memset(words, 0, word_count * sizeof *words);
    *set = (skip_set){words, table_bits};
    for (uint32_t i = 0; filter->skip && i < filter->skip_count; i++) {
        const uint32_t body = filter->skip[i].index;
        if (!world_find(world, filter->skip[i]))
            continue;
        if (table_bits)
            words[skip_table_place(set, body)] = body + 1;
        else
            words[body / 32] |= 1u << body % 32;
    }
    return true;
}
