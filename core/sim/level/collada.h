/* Assimp's Collada reader takes white space around a value for part of it, stops a list of numbers
 * at a comment, and refuses a whole file for a fault in a colour or a light. */
#ifndef SIM_LEVEL_COLLADA_H
#define SIM_LEVEL_COLLADA_H

#include "core/sim/common/file.h"

/* Takes out of the XML such white space, comments, and the elements that shape no geometry. What
 * is not well formed is left for Assimp to refuse. */
void sim_collada_tidy(sim_file *file);

#endif
