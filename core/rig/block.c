#include "core/rig/block.h"

#include <stdlib.h>
#include <string.h>

#include <raysalvo/toolkit.h>

static void *allocate(const rsv_allocator *allocator, uint64_t bytes)
{
    if (bytes != (size_t)bytes)
        return NULL;
    return allocator ? allocator->allocate(allocator->user, (size_t)bytes, _Alignof(uint64_t))
                     : malloc((size_t)bytes);
}

rsv_status rsv_block_create(const rsv_allocator *allocator, uint64_t bytes, const char *for_what,
                            void **object, rsv_error *error)
{
    if (allocator) {
        if (rsv_error_check_size(error, "rsv_allocator.size", allocator->size, sizeof *allocator))
            return RSV_BAD_SIZE;
        if (!allocator->allocate || !allocator->release)
            return rsv_error_set(error, RSV_BAD_ARGUMENT,
                                 "an allocator needs allocate and release");
    }
    block *head = allocate(allocator, bytes);
    if (!head)
        return rsv_error_set(error, RSV_OUT_OF_MEMORY, "out of memory: %.0f bytes for %s",
                             (double)bytes, for_what);
    memset(head, 0, (size_t)bytes);
    head->bytes = (size_t)bytes;
    if (allocator)
        head->allocator = *allocator;
    *object = head;
    return RSV_OK;
}

void rsv_block_destroy(void *object)
{
    const block *head = object;
    if (head && head->allocator.release)
        head->allocator.release(head->allocator.user, object, head->bytes);
    else
        free(object);
}
