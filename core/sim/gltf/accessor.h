/* Accessors: arrays of scalars, vectors or matrices, of any component type, strided or sparse. */
#ifndef SIM_GLTF_ACCESSOR_H
#define SIM_GLTF_ACCESSOR_H

#include "core/sim/gltf/document.h"

/* How many numbers an element has. */
enum { GLTF_SCALAR = 1, GLTF_VEC3 = 3, GLTF_VEC4 = 4, GLTF_MAT4 = 16 };

#define GLTF_ANY_COUNT UINT32_MAX

/* All zero is an absent accessor. */
typedef struct gltf_accessor {
    const char *bytes;
    size_t stride;
    uint32_t count, width, component;
    bool is_normalized;
    char *owned; /* the bytes, where they are not the document's */
} gltf_accessor;

/* The accessor that an index names, which must have `count` elements of `width` numbers. It is
 * absent if the index is, and after an error. */
gltf_accessor gltf_accessor_open(gltf_document *document, doc_node index, uint32_t width,
                                 uint32_t count);
void gltf_accessor_close(gltf_accessor *accessor);

/* The count that it claims, without reading its data; 0 if the index is absent. */
uint32_t gltf_accessor_count(const gltf_document *document, doc_node index);

/* Gives `width` numbers. An absent accessor leaves them as they are. */
void gltf_accessor_get(const gltf_accessor *accessor, size_t element, double *numbers);

/* Whether `number` is a whole number below `count`. */
static inline bool gltf_is_index(double number, uint32_t count)
{
    return number >= 0 && number < count && number == (uint32_t)number;
}

#endif
