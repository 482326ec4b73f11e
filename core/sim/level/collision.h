/* Collision meshes: objects whose names say that they stand for others.
 *
 * Unreal's way is UCX_Wall or UCX_Wall_01, and so with UBX_, USP_ and UCP_. Godot's is Wall-col or
 * Wall-colonly, and so with -convcol and -convcolonly. */
#ifndef SIM_LEVEL_COLLISION_H
#define SIM_LEVEL_COLLISION_H

#include "core/sim/level/level.h"

/* What to call a node's mesh: by the node, unless only the mesh has a name, or only it a mark. */
sim_text sim_object_name(const char *node_name, const char *mesh_name);

/* Fills level->collision from its objects. With `replace`, it also takes out what the collision
 * meshes stand for, and the vertices and materials that only those used. */
bool sim_level_find_collision(sim_level *level, bool replace, sim_error *error);

#endif
