/* A glTF 2.0 file, parsed but not yet read: the rest of this folder takes from it only what the
 * geometry needs, so a fault in a light, a texture or an animation does no harm.
 *
 * Errors stick to the document, as node.h describes, and name the value at fault. */
#ifndef SIM_GLTF_DOCUMENT_H
#define SIM_GLTF_DOCUMENT_H

#include "core/sim/common/file.h"
#include "core/sim/common/node.h"
#include "core/sim/common/text.h"

#define GLTF_MAX_NESTING 1024

/* Its nodes point into it, so it must not be moved. */
typedef struct gltf_document {
    const char *path;
    bool is_version_1; /* another format altogether; nothing below is set */
    node_errors errors;
    doc_node root, accessors, buffers, views, materials, meshes, nodes, scenes, skins;
    sim_text binary_chunk;
    /* Each is filled when it is first needed. */
    sim_file *loaded_buffers, *decoded_views;
    uint32_t *parents;
} gltf_document;

/* Borrows the bytes, which are JSON or GLB. Buffers are looked for beside `path`, or nowhere if it
 * is NULL. Close the document even if this fails. */
bool gltf_open(gltf_document *document, const char *path, sim_text bytes, sim_error *error);
void gltf_close(gltf_document *document);

/* The object in `list` that an index names. It is absent if the index is, and after an error. */
doc_node gltf_follow(doc_node index, const doc_node *list);

/* "" if it has none. */
const char *gltf_name(const doc_node *object);

/* A list of exactly `count` numbers. If it is absent, they are left as they are. */
void gltf_numbers(doc_node list, double *numbers, uint32_t count);

/* A count, a length or an offset; 0 if it is absent. */
uint32_t gltf_size(doc_node number);

#endif
