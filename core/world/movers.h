/* Bodies that have a state in every frame. */
#ifndef RSV_WORLD_MOVERS_H
#define RSV_WORLD_MOVERS_H

#include "core/world/world.h"

/* The box of a mesh body with this root, and how far from the root any of it reaches. */
bvh_figure_bounds rsv_mesh_body_bounds(const body_record *body, const rsv_transform *root);

/* Gives a body a slot, of which one is free, starting from its rest state. */
void rsv_mover_start(rsv_world *world, uint32_t index);

/* Measures a mover as it stands in the next frame. */
void rsv_mover_bound(rsv_world *world, uint32_t slot);

/* A mover's state in the next frame, which starts as a copy of the newest. */
BVH_INLINE body_state *mover_next_state(rsv_world *world, uint32_t slot)
{
    body_state *state = &world->next->states[slot];
    if (world->movers[slot].written != world->next->number) {
        world->movers[slot].written = world->next->number;
        *state = world->newest->states[slot];
        state->jumps = false;
    }
    return state;
}

/* A body's state as it was last set, committed or not. */
BVH_INLINE const body_state *body_latest_state(const rsv_world *world, const body_record *body)
{
    if (body->slot == NO_INDEX)
        return &body->rest;
    bool written = world->movers[body->slot].written == world->next->number;
    return &(written ? world->next : world->newest)->states[body->slot];
}

/* The state to write a change of a mesh body or a character to, which makes it a mover if it was at
 * rest. NULL if there is no slot for that. */
body_state *rsv_body_change(rsv_world *world, body_record *body);

#endif
