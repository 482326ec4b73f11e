/* Only calls that create take memory. This program replaces the C library's ways to get any, so it
 * also sees what goes round an rsv_allocator, or what the C library takes on a call's behalf. */
#define _GNU_SOURCE /* NOLINT: declares mmap64 */
#include <errno.h>
#include <malloc.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

#include "tests/robustness/watch.h"
#include "tests/support/variants.h"

/* The C library's own calls must find these too. */
#define REPLACEMENT __attribute__((visibility("default")))

/* Volatile, since compilers know that malloc changes no variable of the program's. */
static volatile uint32_t requests;
static uint32_t creations_seen;

/* NOLINTBEGIN(bugprone-reserved-identifier, cert-dcl37-c, cert-dcl51-cpp,
 * readability-inconsistent-declaration-parameter-name) */
void *__libc_malloc(size_t bytes);
void *__libc_calloc(size_t count, size_t bytes);
void *__libc_realloc(void *memory, size_t bytes);
void *__libc_memalign(size_t alignment, size_t bytes);

REPLACEMENT void *malloc(size_t bytes)
{
    requests++;
    return __libc_malloc(bytes);
}

REPLACEMENT void *calloc(size_t count, size_t bytes)
{
    requests++;
    return __libc_calloc(count, bytes);
}

REPLACEMENT void *realloc(void *memory, size_t bytes)
{
    requests++;
    return __libc_realloc(memory, bytes);
}

REPLACEMENT void *memalign(size_t alignment, size_t bytes)
{
    requests++;
    return __libc_memalign(alignment, bytes);
}

REPLACEMENT void *aligned_alloc(size_t alignment, size_t bytes)
{
    return memalign(alignment, bytes);
}

REPLACEMENT int posix_memalign(void **memory, size_t alignment, size_t bytes)
{
    *memory = memalign(alignment, bytes);
    return *memory ? 0 : ENOMEM;
}

REPLACEMENT void *mmap(void *address, size_t bytes, int protection, int flags, int file,
                       off_t offset)
{
    requests++;
    return mmap64(address, bytes, protection, flags, file, offset);
}
/* NOLINTEND(bugprone-reserved-identifier, cert-dcl37-c, cert-dcl51-cpp,
 * readability-inconsistent-declaration-parameter-name) */

void watch_enter(void)
{
    requests = 0;
}

void watch_leave(const char *function)
{
    const uint32_t made = requests;
    if (strstr(function, "_create"))
        creations_seen += made > 0;
    else if (made > 0)
        fail_msg("%s asked for memory %u times", function, made);
}

static void assert_seen_and_free(void *memory)
{
    static void *volatile kept; /* or the compiler would drop the request */
    kept = memory;
    assert_int_equal(requests, 1);
    free(kept);
    requests = 0;
}

TEST(every_way_to_get_memory_is_seen)
{
    requests = 0;
    assert_seen_and_free(malloc(64));
    assert_seen_and_free(calloc(1, 64));
    void *small = malloc(1);
    requests = 0;
    assert_seen_and_free(realloc(small, 64));
    assert_seen_and_free(aligned_alloc(64, 64));
    void *aligned = NULL;
    assert_int_equal(posix_memalign(&aligned, 64, 64), 0);
    assert_seen_and_free(aligned);
    assert_seen_and_free(realpath("/", NULL));
    assert_int_equal(munmap(mmap(NULL, 1, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0), 1), 0);
    assert_int_equal(requests, 1);
}

TEST(only_calls_that_create_take_memory)
{
    creations_seen = 0;
    watch_every_call();
    assert_true(creations_seen > 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_way_to_get_memory_is_seen),
        cmocka_unit_test(only_calls_that_create_take_memory),
    };
    return run_on_every_isa(tests);
}
