#include "core/sim/common/array.h"

#include <stdint.h>
#include <stdlib.h>

void *sim_array_reserve(void *items, size_t *capacity, size_t count, size_t item_size)
{
    if (items && count <= *capacity)
        return items;
    if (count > SIZE_MAX / 4 / item_size)
        return NULL;
    size_t roomy = count + count / 2 + 16;
    void *moved = realloc(items, roomy * item_size);
    if (moved)
        *capacity = roomy;
    return moved;
}

void *sim_array_create(size_t count, size_t item_size)
{
    return calloc(count ? count : 1, item_size);
}
