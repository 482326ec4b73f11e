/* The single allocation that an object of this layer lives in. */
#ifndef RSV_RIG_BLOCK_H
#define RSV_RIG_BLOCK_H

#include <raysalvo/base.h>

/* The first member of such an object. */
typedef struct block {
    rsv_allocator allocator; /* all zero for the C library's */
    size_t bytes;
} block;

/* Receives `bytes` of zeros that start with a filled-in block. `allocator` may be NULL. */
rsv_status rsv_block_create(const rsv_allocator *allocator, uint64_t bytes, const char *for_what,
                            void **object, rsv_error *error);

/* Takes NULL. */
void rsv_block_destroy(void *object);

#endif
