/* Memory that remembers its allocator, for the layers that see only the public headers. */
#include <raysalvo/toolkit.h>

#include "core/base/memory.h"

/* Lies a cache line before the block. */
typedef struct block_header {
    rsv_allocator allocator;
    size_t bytes;
} block_header;

_Static_assert(sizeof(block_header) <= CACHE_LINE, "the header would reach into its block");

rsv_status rsv_block_create(const rsv_allocator *allocator, size_t bytes, const char *for_what,
                            void **block, rsv_error *error)
{
    if (!block)
        return rsv_error_set(error, RSV_BAD_ARGUMENT, "rsv_block_create needs somewhere to put it");
    *block = NULL;
    if (!for_what)
        for_what = "a block";
    /* No machine has that much, and rounding it up could wrap. */
    if (bytes > SIZE_MAX / 2)
        return rsv_memory_lacking(bytes, for_what, error);

    block_header header = {.bytes = CACHE_LINE + bytes};
    rsv_status status = rsv_memory_choose(allocator, &header.allocator, error);
    if (status)
        return status;
    block_header *memory = rsv_memory_allocate(&header.allocator, header.bytes, for_what, error);
    if (!memory)
        return RSV_OUT_OF_MEMORY;
    *memory = header;
    *block = (char *)memory + CACHE_LINE;
    return RSV_OK;
}

void rsv_block_destroy(void *block)
{
    if (!block)
        return;
    void *memory = (char *)block - CACHE_LINE;
    const block_header header = *(block_header *)memory;
    rsv_memory_release(&header.allocator, memory, header.bytes);
}
