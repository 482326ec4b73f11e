/* GLB, the binary container of glTF. */
#ifndef SIM_GLTF_GLB_H
#define SIM_GLTF_GLB_H

#include "core/sim/common/text.h"

typedef struct glb_chunks {
    bool is_version_1; /* which has no chunks */
    sim_text json;
    sim_text binary; /* NULL if there is none */
} glb_chunks;

bool glb_is_binary(sim_text file);

bool glb_split(sim_text file, glb_chunks *chunks, sim_error *error);

#endif
