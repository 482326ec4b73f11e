/* The scene of a glTF 2.0 file as a level. */
#ifndef SIM_LEVEL_GLTF_H
#define SIM_LEVEL_GLTF_H

#include "core/sim/gltf/document.h"
#include "core/sim/level/level.h"

/* Adds every instance of every mesh in the default scene, or else in the first. The message does
 * not name the file. */
bool sim_gltf_add_scene(gltf_document *document, sim_level *level, sim_error *error);

#endif
