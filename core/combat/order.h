/* The order in which a tick's actions apply: by time, and then by number. */
#ifndef RSV_COMBAT_ORDER_H
#define RSV_COMBAT_ORDER_H

#include "core/combat/clock.h"

static inline uint64_t order_key(float fraction, uint32_t number)
{
    return subticks_of_fraction(fraction) << 32 | number;
}

static inline uint32_t order_number(uint64_t key)
{
    return (uint32_t)key;
}

/* Sorts `keys` with the help of as many `spare`, and returns whichever of the two holds them. */
const uint64_t *rsv_order_sort(uint64_t *keys, uint64_t *spare, uint32_t count);

#endif
