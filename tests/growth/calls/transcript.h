/* Memory for the structs that cross the API, and a printed record of what comes back in them. */
#ifndef TESTS_GROWTH_CALLS_TRANSCRIPT_H
#define TESTS_GROWTH_CALLS_TRANSCRIPT_H

#include <raysalvo/raysalvo.h>

/* Both lie right before a page that can be neither read nor written, and last until the program
 * ends. An array starts full of rubbish. */
#define NEW_ARRAY(type, count) ((type *)guarded(NULL, (size_t)(count) * sizeof(type)))
#define NEW(type, ...)         ((type *)guarded(&(type){__VA_ARGS__}, sizeof(type)))

/* A line for each element, without the padded headers' bytes. */
#define PRINT_RECORDS(array, count)                                                                \
    print_array(#array, array, count, sizeof *(array), PADDED_HEADERS ? PADDING : 0)
#define PRINT_VALUES(array, count) print_array(#array, array, count, sizeof *(array), 0)

/* Its size must still be the caller's, and is printed as zero. */
#define PRINT_DESCRIPTOR(desc)                                                                     \
    (REQUIRE((desc)->size == sizeof *(desc)), (desc)->size = 0, PRINT_RECORDS(desc, 1),            \
     (desc)->size = sizeof *(desc))

#define REQUIRE(condition) require(condition, #condition, __FILE__, __LINE__)
#define SUCCEEDS(call)     REQUIRE((call) == RSV_OK)

/* For every call. A failed requirement prints it. */
extern rsv_error last_error;

void *guarded(const void *initial, size_t bytes);
void print_array(const char *name, const void *array, size_t count, size_t size, size_t padding);
void require(bool holds, const char *text, const char *file, int line);

#endif
