#define _DEFAULT_SOURCE /* NOLINT: glibc's name for "declare madvise" */
#include "core/base/memory.h"

#include <stdlib.h>
#if defined(_WIN32)
#include <malloc.h>
#elif defined(__linux__)
#include <sys/mman.h>
#endif

#include <raysalvo/toolkit.h>

#include "core/base/sized.h"

#define HUGE_PAGE ((size_t)2 << 20)

/* Rays read trees and poses at random, so with small pages most reads would miss the TLB too. */
static void *default_allocate(void *user, size_t bytes, size_t alignment)
{
    (void)user;
#if defined(_WIN32)
    return _aligned_malloc(bytes, alignment);
#else
    if (bytes >= HUGE_PAGE)
        alignment = HUGE_PAGE;
    bytes = (bytes + alignment - 1) / alignment * alignment;
    void *memory = aligned_alloc(alignment, bytes);
#if defined(MADV_HUGEPAGE)
    if (memory && alignment == HUGE_PAGE)
        madvise(memory, bytes, MADV_HUGEPAGE);
#endif
    return memory;
#endif
}

static void default_release(void *user, void *memory, size_t bytes)
{
    (void)user;
    (void)bytes;
#if defined(_WIN32)
    _aligned_free(memory);
#else
    free(memory);
#endif
}

rsv_status rsv_memory_choose(const rsv_allocator *given, rsv_allocator *allocator, rsv_error *error)
{
    if (!given) {
        *allocator = (rsv_allocator){
            .size = sizeof *allocator, .allocate = default_allocate, .release = default_release};
        return RSV_OK;
    }
    rsv_allocator room;
    TRY(ACCEPT_DESCRIPTOR(rsv_allocator, given, &room, error));
    if (given->reserved)
        return rsv_error_set(error, RSV_BAD_ARGUMENT, "rsv_allocator.reserved is not zero");
    if (!given->allocate || !given->release)
        return rsv_error_set(error, RSV_BAD_ARGUMENT, "an allocator needs allocate and release");
    *allocator = *given;
    return RSV_OK;
}

rsv_status rsv_memory_lacking(size_t bytes, const char *for_what, rsv_error *error)
{
    return rsv_error_set(error, RSV_OUT_OF_MEMORY, "out of memory: %.0f bytes for %s",
                         (double)bytes, for_what);
}

void *rsv_memory_allocate(const rsv_allocator *allocator, size_t bytes, const char *for_what,
                          rsv_error *error)
{
    void *memory = allocator->allocate(allocator->user, bytes, CACHE_LINE);
    if (!memory)
        rsv_memory_lacking(bytes, for_what, error);
    return memory;
}

void rsv_memory_release(const rsv_allocator *allocator, void *memory, size_t bytes)
{
    if (memory)
        allocator->release(allocator->user, memory, bytes);
}
