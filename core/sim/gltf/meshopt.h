/* EXT_meshopt_compression and KHR_meshopt_compression, through meshoptimizer. */
#ifndef SIM_GLTF_MESHOPT_H
#define SIM_GLTF_MESHOPT_H

#include "core/sim/gltf/document.h"

/* Whether these bytes need a later meshoptimizer than this build has. */
bool gltf_meshopt_is_too_new(sim_text packed);

/* Decodes and filters as the extension's object says. On failure there is nothing to free. */
bool gltf_meshopt_decode(const doc_node *compression, sim_text packed, sim_file *decoded);

#endif
