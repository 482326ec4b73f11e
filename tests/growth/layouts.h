/* The public structs as each set of headers has them. */
#ifndef TESTS_GROWTH_LAYOUTS_H
#define TESTS_GROWTH_LAYOUTS_H

#include <stddef.h>

typedef struct struct_layout {
    const char *name; /* NULL ends a table */
    size_t size, alignment;
    size_t first_size; /* as the library's table has it; 0 for a frozen struct */
} struct_layout;

extern const struct_layout released_layouts[], current_layouts[], padded_layouts[];

#endif
