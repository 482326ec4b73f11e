#define _DEFAULT_SOURCE /* for MAP_ANONYMOUS */
#include "tests/growth/calls/transcript.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

rsv_error last_error;

void *guarded(const void *initial, size_t bytes)
{
    const size_t page = (size_t)sysconf(_SC_PAGESIZE), usable = (bytes + page - 1) / page * page;
    char *pages = mmap(NULL, usable + page, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    REQUIRE(pages != MAP_FAILED && mprotect(pages, usable, PROT_READ | PROT_WRITE) == 0);
    char *memory = pages + usable - bytes;
    return initial ? memcpy(memory, initial, bytes) : memset(memory, 0xa5, bytes);
}

void print_array(const char *name, const void *array, size_t count, size_t size, size_t padding)
{
    for (size_t i = 0; i < count; i++) {
        printf("%s[%zu]", name, i);
        for (size_t at = 0; at < size - padding; at += sizeof(uint32_t)) {
            uint32_t word;
            memcpy(&word, (const char *)array + i * size + at, sizeof word);
            printf(" %x", word);
        }
        putchar('\n');
    }
}

void require(bool holds, const char *text, const char *file, int line)
{
    if (holds)
        return;
    fprintf(stderr, "%s:%d: not %s\n%s\n", file, line, text, last_error.message);
    exit(EXIT_FAILURE);
}
