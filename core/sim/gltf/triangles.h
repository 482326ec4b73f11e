/* A primitive as a list of triangles, whatever its topology. */
#ifndef SIM_GLTF_TRIANGLES_H
#define SIM_GLTF_TRIANGLES_H

#include "core/sim/gltf/primitive.h"

/* Primitives may share one long accessor, so each keeps only the vertices that it uses. */
typedef struct gltf_triangles {
    rsv_vec3 *vertices;
    uint32_t *elements; /* each vertex's place in the primitive's attributes */
    uint32_t *indices;  /* three for each triangle */
    uint32_t vertex_count, triangle_count;
    uint32_t element_count; /* of each attribute */
} gltf_triangles;

typedef struct gltf_census {
    uint32_t triangle_count, other_count; /* the others are points or lines */
} gltf_census;

/* What a primitive claims to have, without reading any data. */
gltf_census gltf_primitive_census(const gltf_document *document, const doc_node *object);

/* For a primitive that claims triangles. Free them even after an error. */
gltf_triangles gltf_triangles_read(const gltf_primitive *primitive);
void gltf_triangles_free(gltf_triangles *triangles);

#endif
