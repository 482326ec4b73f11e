/* Which extensions a file may require. */
#ifndef SIM_GLTF_EXTENSIONS_H
#define SIM_GLTF_EXTENSIONS_H

#include "core/sim/common/node.h"

#define GLTF_DRACO       "KHR_draco_mesh_compression"
#define GLTF_INSTANCING  "EXT_mesh_gpu_instancing"
#define GLTF_MESHOPT     "EXT_meshopt_compression"
#define GLTF_KHR_MESHOPT "KHR_meshopt_compression"

/* Fails on one that is neither read nor known to leave the triangles alone. */
void gltf_check_required_extensions(const doc_node *root);

#endif
