/* Where nodes, and the instances of their meshes, stand. */
#ifndef SIM_GLTF_TRANSFORM_H
#define SIM_GLTF_TRANSFORM_H

#include "core/sim/common/affine.h"
#include "core/sim/gltf/accessor.h"

/* In its parent. */
sim_affine gltf_local_transform(const doc_node *node);

sim_affine gltf_world_transform(gltf_document *document, const doc_node *node);

/* Those of EXT_mesh_gpu_instancing. A node without it has one, which stands where the node does. */
typedef struct gltf_instances {
    uint32_t count;
    gltf_accessor translations, rotations, scales;
} gltf_instances;

/* The count that the node claims, without reading any data. */
uint32_t gltf_instance_count(const gltf_document *document, const doc_node *node);

gltf_instances gltf_instances_open(gltf_document *document, const doc_node *node);
void gltf_instances_close(gltf_instances *instances);

/* In its node. */
sim_affine gltf_instance_transform(const gltf_instances *instances, uint32_t instance);

#endif
