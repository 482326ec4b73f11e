/* The units and axes of the formats that Assimp reads, and what it does about them. */
#ifndef SIM_LEVEL_IMPORT_AXES_H
#define SIM_LEVEL_IMPORT_AXES_H

#include <assimp/scene.h>

#include "core/sim/common/affine.h"
#include "core/sim/level/axes.h"
#include "core/sim/level/import_files.h"

sim_affine sim_import_affine(const struct aiMatrix4x4 *matrix);

/* The transform to use in place of the root node's: into metres where the file states its unit,
 * and to Y up only if the source asks for that. Fills *file to match. */
sim_affine sim_import_root(const struct aiScene *scene, const sim_import_source *source,
                           sim_file_axes *file);

#endif
