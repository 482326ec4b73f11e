/* A mesh primitive's indices and attributes, whether accessors or Draco hold them. */
#ifndef SIM_GLTF_PRIMITIVE_H
#define SIM_GLTF_PRIMITIVE_H

#include "core/sim/gltf/accessor.h"
#include "core/sim/gltf/draco.h"

/* Its nodes point into it, so it must not be moved. */
typedef struct gltf_primitive {
    gltf_document *document;
    const doc_node *object;
    doc_node attributes, extensions, compression;
    gltf_draco *draco; /* NULL unless it is compressed so */
} gltf_primitive;

/* Close it even after an error. */
void gltf_primitive_open(gltf_primitive *primitive, gltf_document *document,
                         const doc_node *object);
void gltf_primitive_close(gltf_primitive *primitive);

/* Each is as gltf_accessor_open. */
gltf_accessor gltf_primitive_indices(const gltf_primitive *primitive);
gltf_accessor gltf_primitive_attribute(const gltf_primitive *primitive, const char *name,
                                       uint32_t width, uint32_t count);

#endif
