/* Buffer views, decompressed where need be. */
#ifndef SIM_GLTF_VIEW_H
#define SIM_GLTF_VIEW_H

#include "core/sim/gltf/document.h"

typedef struct gltf_view {
    const char *bytes; /* the document's; NULL after an error */
    size_t size;
    size_t stride; /* 0 if its elements are packed */
} gltf_view;

/* The view that an index names. */
gltf_view gltf_view_read(gltf_document *document, doc_node index);

#endif
