/* An allocator that counts, can fail on demand, and checks what it is given back. */
#ifndef TESTS_SUPPORT_ALLOCATOR_H
#define TESTS_SUPPORT_ALLOCATOR_H

#include <raysalvo/base.h>

typedef struct counting_allocator {
    rsv_allocator allocator; /* what the library is given */
    uint32_t calls;          /* to allocate, failed ones too */
    uint32_t fail_at;        /* the call that fails, counted from 1; 0 for none */
    uint32_t live_blocks;
    size_t live_bytes;
} counting_allocator;

/* The counter must then stay where it is. Its memory comes filled with rubbish, and aligned no
 * better than was asked. */
void counting_allocator_init(counting_allocator *counter);

#endif
