/* A merge sort, because qsort may allocate. */
#include "core/combat/order.h"

#include <stdbool.h>
#include <stddef.h>

static bool is_sorted(const uint64_t *keys, uint32_t count)
{
    for (uint32_t i = 1; i < count; i++)
        if (keys[i] < keys[i - 1])
            return false;
    return true;
}

static void merge(const uint64_t *from, uint64_t *to, size_t first, size_t middle, size_t end)
{
    size_t left = first, right = middle, next = first;
    while (left < middle && right < end) {
        bool take_right = from[right] < from[left];
        to[next++] = take_right ? from[right] : from[left];
        right += take_right;
        left += !take_right;
    }
    for (size_t rest = left < middle ? left : right; next < end; rest++)
        to[next++] = from[rest];
}

const uint64_t *rsv_order_sort(uint64_t *keys, uint64_t *spare, uint32_t count)
{
    if (is_sorted(keys, count))
        return keys;
    for (size_t run = 1; run < count; run *= 2) {
        for (size_t first = 0; first < count; first += 2 * run) {
            size_t middle = first + run < count ? first + run : count;
            merge(keys, spare, first, middle, middle + run < count ? middle + run : count);
        }
        uint64_t *merged = spare;
        spare = keys;
        keys = merged;
    }
    return keys;
}
