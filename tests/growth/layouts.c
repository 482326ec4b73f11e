/* Compiled once for each set of headers. */
#include "tests/growth/layouts.h"

#include <raysalvo/embree.h>
#include <raysalvo/raysalvo.h>

#include "core/base/sized.h"

/* If this fails to compile, a new struct belongs either in the table of core/base/sized.h or among
 * the frozen ones of pad_headers.cmake. */
#define GROWABLE(type) {#type, sizeof(type), _Alignof(type), FIRST_SIZE_##type},
#define FROZEN(type)   {#type, sizeof(type), _Alignof(type), 0},

const struct_layout LAYOUTS[] = {
#include "structs.inl"
    {0}};
