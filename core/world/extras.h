/* What a commit does for the few movers that are scaled, have disabled or swapped hitboxes, ride,
 * or have their bones on demand. */
#ifndef RSV_WORLD_EXTRAS_H
#define RSV_WORLD_EXTRAS_H

#include "core/world/world.h"

/* Records a written mover's extras in the next snapshot, and has its leaf's box allow for them. */
void rsv_extras_record(rsv_world *world, uint32_t slot);

/* The box of a mover as it stands in the newest snapshot. */
bvh_box rsv_extras_departure_box(const rsv_world *world, uint32_t slot);

/* Whether a ray can test the blend of two states of hitboxes by their quantised bones. */
BVH_INLINE bool states_are_quantised_alike(const body_state *from, const body_state *to)
{
    return from->bones == BONES_POSED && to->bones == BONES_POSED && from->pose.set == to->pose.set;
}

#endif
