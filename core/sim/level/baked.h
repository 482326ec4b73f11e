/* Levels as baked meshes, whose attachment names the materials. */
#ifndef SIM_LEVEL_BAKED_H
#define SIM_LEVEL_BAKED_H

#include "core/sim/level/level.h"

/* Fills an empty level with the file's triangles, and keeps a copy of the file in it. On failure it
 * is empty again. */
bool sim_baked_parse(sim_text bytes, sim_level *level, sim_error *error);

/* Saves a level's mesh. A file that is there already is replaced whole or not at all, and those who
 * have mapped it keep the old one. */
bool sim_baked_save(const sim_level *level, const rsv_mesh *mesh, const char *path,
                    sim_error *error);

#endif
