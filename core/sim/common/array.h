/* Arrays that grow. */
#ifndef SIM_COMMON_ARRAY_H
#define SIM_COMMON_ARRAY_H

#include <stddef.h>

#define SIM_COUNT_OF(array) (sizeof(array) / sizeof *(array))

/* Returns `items`, moved if need be, with room for `count` of them, and updates *capacity. If
 * there is no memory it returns NULL, and the array is as it was. */
void *sim_array_reserve(void *items, size_t *capacity, size_t count, size_t item_size);

/* Zeroed items, for free(). NULL means no memory even where `count` is 0. */
void *sim_array_create(size_t count, size_t item_size);

#endif
