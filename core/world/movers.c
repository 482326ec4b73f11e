#include "core/world/movers.h"

bvh_pose_batch *rsv_pose_queue(rsv_world *world, size_t bone_stride)
{
    bvh_pose_batch *queue = world->pose_queue;
    queue->count = 0;
    queue->bone_stride = bone_stride;
    queue->bounds_before = snapshot_bounds(world, world->newest);
    queue->bounds = snapshot_bounds(world, world->next);
    return queue;
}

static void start_hitboxes(rsv_world *world, const body_record *body, body_state *state)
{
    bvh_pose_batch *queue = rsv_pose_queue(world, 0);
    queue->posings[queue->count++] = (bvh_posing){.root = &body->rest.pose.root,
                                                  .slot = body->slot,
                                                  .set = body->hitboxes,
                                                  .bones = body->hitboxes->rest_bones,
                                                  .pose = &state->pose,
                                                  .draft = &state->pose};
    world->kernels->pose_characters(queue);
}

static void start_mesh(rsv_world *world, const body_record *body, const body_state *state)
{
    const bvh_bounds bounds = mesh_body_bounds(body, &body->mesh->bounds, &state->pose.root);
    *snapshot_state(world, world->newest, body->slot) = *state;
    world->bounds[0][body->slot] = world->bounds[1][body->slot] = bounds;
    world->leaf_boxes[body->slot] = bounds_box(&bounds);
}

void rsv_mover_start(rsv_world *world, uint32_t index)
{
    body_record *body = &world->bodies[index];
    const uint64_t number = world->next->number;
    const bool has_hitboxes = body->geometry == GEOMETRY_HITBOXES;
    const uint32_t slot = pool_take(has_hitboxes ? &world->hitbox_slots : &world->mesh_slots);
    body->slot = slot;
    body->rest_until = number;
    /* Starting each character at the same row keeps a crowd's bones for a tick side by side. */
    world->movers[slot] = (mover){.flags = MOVER_WRITTEN,
                                  .ring = (uint16_t)(world->newest - world->snapshots),
                                  .body = index};
    world->summaries[slot] =
        (mover_summary){has_hitboxes ? body->hitboxes : NULL, summary_team(body)};
    world->active_slots[world->active_count++] = slot;
    body_state *state = snapshot_state(world, world->next, slot);
    *state = body->rest;
    state->untransformed = false;
    if (has_hitboxes)
        start_hitboxes(world, body, state);
    else
        start_mesh(world, body, state);
    state->jumps = body->born == number || body->teleported == number;
}

void rsv_mover_hold(rsv_world *world, uint32_t slot)
{
    body_state *state = snapshot_state(world, world->next, slot);
    state_carry_over(state, snapshot_state(world, world->newest, slot));
    world->movers[slot].flags |= MOVER_WRITTEN;
    const bvh_bounds bounds = snapshot_bounds(world, world->newest)[slot];
    const float padding = bounds_padding(&bounds, 0);
    snapshot_bounds(world, world->next)[slot] = bounds;
    world->leaf_boxes[slot] = box_grown(&bounds.box, padding);
    if (state->geometry != GEOMETRY_HITBOXES)
        return;
    const bvh_quantised_bones *before =
        pose_quantised(&snapshot_state(world, world->newest, slot)->pose);
    const quad size = quad_sub(quad_load(bounds.box.upper), quad_load(bounds.box.lower));
    const uint32_t margin =
        bfloat_beyond(padding + quad_first(quad_greatest(size)) * BVH_QUANTISED_ERROR);
    bvh_quantised_bones *lines = pose_quantised(&state->pose);
    for (size_t i = 0; i < quantised_lines_for(state->pose.set->block_count); i++) {
        lines[i] = before[i];
        lines[i].step_and_margin = (before[i].step_and_margin & 0xffff0000) | margin;
    }
}

body_state *rsv_body_change(rsv_world *world, body_record *body)
{
    if (body->slot == NO_INDEX) {
        if (body->born == world->next->number)
            return &body->rest;
        if (pool_is_empty(&world->mesh_slots))
            return NULL;
        rsv_mover_start(world, body->rest.pose.body);
    }
    mover *moving = &world->movers[body->slot];
    mover_needs_review(moving);
    if (body->geometry == GEOMETRY_MESH)
        moving->idle = 0;
    if (!mover_is_written(world, body->slot))
        rsv_mover_hold(world, body->slot);
    return snapshot_state(world, world->next, body->slot);
}
