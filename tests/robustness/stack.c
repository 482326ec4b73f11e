/* Measures the stack that each call takes, and holds it to the table in docs/promises.md. Before a
 * call the free stack is painted, and afterward the deepest byte that changed tells. */
#define _POSIX_C_SOURCE 200809L /* NOLINT: declares pthread_attr_setstack */
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "tests/robustness/watch.h"
#include "tests/support/variants.h"

/* OWN_FRAMES is left unpainted for the painter itself, and so is the least that is measured. */
enum { STACK_BYTES = 1 << 20, PAINTED_BYTES = 160 << 10, OWN_FRAMES = 256, PAINT = 0xA5 };

typedef struct call_depth {
    const char *function;
    size_t bytes;
} call_depth;

static _Alignas(4096) unsigned char stack[STACK_BYTES];
static size_t top; /* where in `stack` the watched call began */
static call_depth deepest[64];

__attribute__((noinline)) void watch_enter(void)
{
    top = (uintptr_t)__builtin_frame_address(0) - (uintptr_t)stack;
    assert_in_range(top, PAINTED_BYTES, STACK_BYTES);
    memset(&stack[top - PAINTED_BYTES], PAINT, PAINTED_BYTES - OWN_FRAMES);
}

static size_t bytes_used(void)
{
    const uint64_t paint = UINT64_MAX / 0xFF * PAINT;
    size_t bytes = PAINTED_BYTES;
    while (bytes > OWN_FRAMES && memcmp(&stack[top - bytes], &paint, sizeof paint) == 0)
        bytes -= sizeof paint;
    return bytes;
}

void watch_leave(const char *function)
{
    const size_t bytes = bytes_used();
    call_depth *call = deepest;
    while (call->function && strcmp(call->function, function) != 0)
        assert_true(++call < deepest + COUNT_OF(deepest) - 1);
    if (bytes > call->bytes)
        *call = (call_depth){function, bytes};
}

/* From the first row, "| N KiB | calls |", that names the function or is for every other call. */
static size_t documented_limit(const char *function)
{
    char name[64], line[512];
    (void)snprintf(name, sizeof name, "`%s`", function);
    FILE *page = fopen(PROMISES_PAGE, "r");
    assert_non_null(page);
    size_t limit = 0;
    while (limit == 0 && fgets(line, sizeof line, page))
        if (strstr(line, " KiB | ") && (strstr(line, name) || strstr(line, "Every other call")))
            limit = strtoul(line + 1, NULL, 10) * 1024;
    (void)fclose(page);
    assert_in_range(limit, 1, PAINTED_BYTES - 1);
    return limit;
}

__attribute__((noinline)) static void take_20000_bytes(void)
{
    volatile char array[20000];
    for (size_t i = 0; i < sizeof array; i++)
        array[i] = 0;
}

TEST(a_known_depth_is_measured)
{
    watch_enter();
    take_20000_bytes();
    assert_in_range(bytes_used(), 20000 - 64, 20000 + 256);
}

TEST(no_call_takes_more_stack_than_the_manual_says)
{
    memset(deepest, 0, sizeof deepest);
    watch_every_call();
    uint32_t too_deep = 0;
    for (const call_depth *call = deepest; call->function; call++) {
        const size_t limit = documented_limit(call->function);
        print_message("%-28s %6zu of %6zu bytes%s\n", call->function, call->bytes, limit,
                      call->bytes > limit ? ": too deep" : "");
        too_deep += call->bytes > limit;
    }
    assert_int_equal(too_deep, 0);
}

static void *run_on_own_stack(void *status)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_known_depth_is_measured),
        cmocka_unit_test(no_call_takes_more_stack_than_the_manual_says),
    };
    *(int *)status = run_on_every_isa(tests);
    return NULL;
}

int main(void)
{
    int status = EXIT_FAILURE;
    pthread_attr_t attributes;
    pthread_t thread;
    if (pthread_attr_init(&attributes) || pthread_attr_setstack(&attributes, stack, sizeof stack) ||
        pthread_create(&thread, &attributes, run_on_own_stack, &status) ||
        pthread_join(thread, NULL))
        return EXIT_FAILURE;
    return status;
}
