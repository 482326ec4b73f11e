#include "tests/support/allocator.h"

#include <stdlib.h>
#include <string.h>

#include "tests/support/check.h"

/* Lies just before the memory that is handed out. */
typedef struct header {
    void *block;
    size_t bytes;
} header;

static void *allocate(void *user, size_t bytes, size_t alignment)
{
    counting_allocator *counter = user;
    assert_true(alignment != 0 && (alignment & (alignment - 1)) == 0);
    if (++counter->calls == counter->fail_at)
        return NULL;
    unsigned char *block = malloc(sizeof(header) + 2 * alignment + bytes);
    if (!block)
        return NULL;
    unsigned char *memory = block + sizeof(header);
    memory += (alignment - (uintptr_t)memory) & (2 * alignment - 1);
    memcpy(memory - sizeof(header), &(header){block, bytes}, sizeof(header));
    memset(memory, 0xa5, bytes);
    counter->live_blocks++;
    counter->live_bytes += bytes;
    return memory;
}

static void release(void *user, void *memory, size_t bytes)
{
    counting_allocator *counter = user;
    header before;
    memcpy(&before, (unsigned char *)memory - sizeof(header), sizeof(header));
    assert_int_equal(bytes, before.bytes);
    counter->live_blocks--;
    counter->live_bytes -= bytes;
    free(before.block);
}

void counting_allocator_init(counting_allocator *counter)
{
    *counter = (counting_allocator){.allocator = {.size = sizeof(rsv_allocator),
                                                  .allocate = allocate,
                                                  .release = release,
                                                  .user = counter}};
}
