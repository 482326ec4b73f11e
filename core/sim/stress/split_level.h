/* Crates on terrain, as meshes that each span the level, which is what an export by material
 * gives. */
#ifndef SIM_STRESS_SPLIT_LEVEL_H
#define SIM_STRESS_SPLIT_LEVEL_H

#include "core/sim/stress/volley.h"

typedef struct sim_split_level_desc {
    uint32_t crates; /* they lie alike whatever the number of meshes */
    uint32_t meshes;
    float side;
} sim_split_level_desc;

/* Opens the scene, and commits. A hit's user value plus its primitive is the triangle's number in
 * the level of one mesh. */
void sim_split_level_open(sim_scene *scene, sim_split_level_desc desc);

/* A full volley from anywhere in the level. */
void sim_split_level_aim(sim_scene *scene, sim_split_level_desc desc, sim_volley *volley);

#endif
