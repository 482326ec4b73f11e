/* Morph targets and skins, in the pose that the file has before any animation. */
#ifndef SIM_GLTF_DEFORM_H
#define SIM_GLTF_DEFORM_H

#include "core/sim/gltf/triangles.h"

/* `weights` is the node's list, or else the mesh's, and may be absent. */
void gltf_morph(const gltf_primitive *primitive, const doc_node *weights,
                gltf_triangles *triangles);

/* Returns false if the primitive has no joints. Otherwise the triangles are left in the world: by
 * the specification, the transform of a skinned mesh's own node does not count. */
bool gltf_skin(const gltf_primitive *primitive, const doc_node *skin, gltf_triangles *triangles);

#endif
