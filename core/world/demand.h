/* Bones on demand: a tick has only a root and bounds, until a query needs more. */
#ifndef RSV_WORLD_DEMAND_H
#define RSV_WORLD_DEMAND_H

#include "core/world/rewind.h"

/* Gives a body of hitboxes a valid root and valid bounds in the next snapshot. */
void rsv_demand_pose(rsv_world *world, body_record *body, const rsv_transform *root,
                     rsv_bounds bounds, bool teleports);

/* The snapshot of the history that holds at a tick, or that was committed as it; or NULL. */
const snapshot *rsv_demand_snapshot(const rsv_world *world, uint32_t tick);

/* Gives a state that is on demand the bones in the spare row. Returns the first hitbox that they
 * take out of its bounds, or NO_INDEX. */
uint32_t rsv_demand_take_bones(rsv_world *world, const body_record *body, const snapshot *held);

/* A box, in the root's frame and before the scale, that holds every hitbox between two states of
 * which one is on demand. */
rsv_hitbox rsv_demand_bounds(const rsv_world *world, const rewound_time *when,
                             const body_state *from, const body_state *to);

#endif
