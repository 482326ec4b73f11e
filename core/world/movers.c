#include "core/world/movers.h"

#include "core/base/maths.h"

static rsv_vec3 vec3_abs(rsv_vec3 v)
{
    return (rsv_vec3){fabsf(v.x), fabsf(v.y), fabsf(v.z)};
}

bvh_bounds rsv_mesh_body_bounds(const body_record *body, const rsv_transform *root)
{
    const float *lower = body->mesh->bounds.lower, *upper = body->mesh->bounds.upper;
    const rsv_vec3 s = rsv_vec3_scale(body->scale, 0.5f);
    rsv_vec3 center = {(lower[0] + upper[0]) * s.x, (lower[1] + upper[1]) * s.y,
                       (lower[2] + upper[2]) * s.z};
    rsv_vec3 half = vec3_abs((rsv_vec3){(upper[0] - lower[0]) * s.x, (upper[1] - lower[1]) * s.y,
                                        (upper[2] - lower[2]) * s.z});
    float arm = rsv_vec3_length(rsv_vec3_add(vec3_abs(center), half));

    rsv_vec3 rows[3];
    quat_rows(root->rotation, rows);
    rsv_vec3 at = rsv_transform_point(*root, center);
    quad middle = quad_of(at.x, at.y, at.z);
    quad reach =
        quad_of(rsv_vec3_dot(vec3_abs(rows[0]), half), rsv_vec3_dot(vec3_abs(rows[1]), half),
                rsv_vec3_dot(vec3_abs(rows[2]), half));
    return (bvh_bounds){box_of(quad_sub(middle, reach), quad_add(middle, reach)), arm};
}

bvh_bounds rsv_stance_bounds(const rsv_world *world, const bvh_stance *stance)
{
    if (!stance->figure)
        return rsv_mesh_body_bounds(&world->bodies[stance->body], &stance->root);
    bvh_posing posing = {.root = stance->root, .figure = stance->figure, .pose = stance->pose};
    world->kernels->pose_figures(&posing, 1, 0);
    return posing.bounds;
}

void rsv_mover_start(rsv_world *world, uint32_t index)
{
    body_record *body = &world->bodies[index];
    const uint64_t number = world->next->number;
    const uint32_t slot = pool_take(body->mesh ? &world->mesh_slots : &world->character_slots);
    mover *started = &world->movers[slot];
    body->slot = slot;
    body->rest_until = number;
    /* Starting each character at the same row keeps a crowd's poses for a tick side by side. */
    *started = (mover){.written = number,
                       .changed = number,
                       .body = index,
                       .ring = (uint32_t)(world->newest - world->frames)};
    world->active_slots[world->active_count++] = slot;
    world->next->states[slot] = body->rest;
    world->next->states[slot].jumps = body->born == number;
    world->next->states[slot].plain = false;
    if (body->born != number)
        world->newest->states[slot] = world->next->states[slot];
    started->bounds = rsv_stance_bounds(world, &body->rest.stance);
    world->leaf_boxes[slot] = bounds_box(&started->bounds, 0);
}

body_state *rsv_body_change(rsv_world *world, body_record *body)
{
    if (body->slot == NO_INDEX) {
        if (body->born == world->next->number)
            return &body->rest;
        if (pool_is_empty(&world->mesh_slots))
            return NULL;
        rsv_mover_start(world, body->rest.stance.body);
    }
    world->movers[body->slot].changed = world->next->number;
    mover_hold(world, body->slot);
    return &world->next->states[body->slot];
}
