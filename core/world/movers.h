/* Bodies that have a state in every frame. */
#ifndef RSV_WORLD_MOVERS_H
#define RSV_WORLD_MOVERS_H

#include "core/world/world.h"

/* The box of a mesh body with this root, and how far from the root any of it reaches. */
bvh_bounds rsv_mesh_body_bounds(const body_record *body, const rsv_transform *root);

/* Gives a body a slot, of which one is free, starting from its rest state. */
void rsv_mover_start(rsv_world *world, uint32_t index);

bvh_bounds rsv_stance_bounds(const rsv_world *world, const bvh_stance *stance);

BVH_INLINE bool mover_is_written(const rsv_world *world, uint32_t slot)
{
    return world->movers[slot].written == world->next->number;
}

/* Starts a mover's state in the next frame as a copy of the newest. Its leaf's box is still due. */
BVH_INLINE void mover_carry_over(rsv_world *world, uint32_t slot)
{
    world->movers[slot].written = world->next->number;
    world->movers[slot].has_bones = false;
    world->next->states[slot] = world->newest->states[slot];
    world->next->states[slot].jumps = false;
}

/* Has a mover hold still in the next frame, unless it is written there. */
BVH_INLINE void mover_hold(rsv_world *world, uint32_t slot)
{
    if (!mover_is_written(world, slot)) {
        mover_carry_over(world, slot);
        world->leaf_boxes[slot] = bounds_box(&world->movers[slot].bounds, 0);
    }
}

/* A body's state as it was last set, committed or not. */
BVH_INLINE const body_state *body_latest_state(const rsv_world *world, const body_record *body)
{
    if (body->slot == NO_INDEX)
        return &body->rest;
    return &(mover_is_written(world, body->slot) ? world->next : world->newest)->states[body->slot];
}

/* The state to write a change of a mesh body or a character to, which makes it a mover if it was at
 * rest. NULL if there is no slot for that. */
body_state *rsv_body_change(rsv_world *world, body_record *body);

#endif
