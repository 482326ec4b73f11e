/* Bodies that have a state in every snapshot. */
#ifndef RSV_WORLD_MOVERS_H
#define RSV_WORLD_MOVERS_H

#include "core/world/world.h"

/* Gives a body a slot, of which one is free, starting from its rest state. */
void rsv_mover_start(rsv_world *world, uint32_t index);

BVH_INLINE bool mover_is_written(const rsv_world *world, uint32_t slot)
{
    return world->movers[slot].flags & MOVER_WRITTEN;
}

/* Has the next commit look at a mover's leaf. */
BVH_INLINE void mover_needs_review(mover *moving)
{
    moving->flags &= (uint16_t)~MOVER_ROUTINE;
}

BVH_INLINE bvh_bounds *snapshot_bounds(const rsv_world *world, const snapshot *held)
{
    return world->bounds[held->number % 2];
}

/* Starts a mover's state in the next snapshot as a copy of the newest. */
BVH_INLINE void state_carry_over(body_state *next, const body_state *newest)
{
    *next = *newest;
    next->jumps = false;
}

/* Has a mover that is not written in the next snapshot hold still there. */
void rsv_mover_hold(rsv_world *world, uint32_t slot);

/* The world's queue of poses, empty and set up for the next snapshot. */
bvh_pose_batch *rsv_pose_queue(rsv_world *world, size_t bone_stride);

/* A body's state as it was last set, committed or not. */
BVH_INLINE const body_state *body_latest_state(const rsv_world *world, const body_record *body)
{
    if (body->slot == NO_INDEX)
        return &body->rest;
    return snapshot_state(world, mover_is_written(world, body->slot) ? world->next : world->newest,
                          body->slot);
}

/* The state to write a change to, which makes a static body a mover. NULL if there is no slot for
 * that. */
body_state *rsv_body_change(rsv_world *world, body_record *body);

#endif
