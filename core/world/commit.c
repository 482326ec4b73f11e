/* The commit: the next frame gets its tree and becomes the newest. */
#include "bvh/transform.h"
#include "core/world/movers.h"
#include "core/world/still.h"

static void move_clock(rsv_world *world, uint32_t tick)
{
    const uint32_t history = world->desc.history;
    if (world->newest->number > 0) {
        const uint32_t step = tick - world->tick;
        world->clock += step;
        for (uint32_t i = 0; i < step && i < history; i++) {
            world->newest_in_ring =
                world->newest_in_ring + 1 == history ? 0 : world->newest_in_ring + 1;
            world->by_clock[world->newest_in_ring] = world->newest;
        }
    }
    world->by_clock[world->newest_in_ring] = world->next;
    world->tick = tick;
}

static void put_to_rest(rsv_world *world, uint32_t index)
{
    body_record *body = &world->bodies[index];
    const rsv_transform *root = &body->rest.stance.root;
    const rsv_vec3 axis = {root->rotation.x, root->rotation.y, root->rotation.z}, s = body->scale;
    body->rest.plain = vec3_largest(root->position) == 0 && vec3_largest(axis) == 0 && s.x == 1 &&
                       s.y == 1 && s.z == 1;
    body->rest_from = world->next->number;
    body->rest_until = NEVER;
    rsv_still_add(world, index);
}

/* A mesh body that has not changed for a whole history is the same in every frame that is left. */
static void settle(rsv_world *world, uint32_t index)
{
    body_record *body = &world->bodies[index];
    rsv_still_remove(world, index);
    body->rest = world->newest->states[body->slot];
    pool_return(&world->mesh_slots, body->slot);
    body->slot = NO_INDEX;
    put_to_rest(world, index);
}

/* The box of a mover over every blend of two states.
 *
 * Without a turn of the root, each point moves in a straight line, and the two boxes together hold
 * it. A turn by an angle a takes a point that is r from the root at most r * a / 2 off that line,
 * and a / 2 is at most 1.111 times the distance between the two quaternions. */
static bvh_box swept_box(const mover *moving, const rsv_transform *from, const rsv_transform *to)
{
    bvh_box box = moving->before.box;
    box_merge(&box, &moving->now.box);
    rsv_quat step = quat_step(from->rotation, to->rotation);
    float turn = 1.12f * sqrtf(quat_dot(step, step)) + 0x1p-18f;
    return box_grown(&box, turn * greatest(moving->before.arm, moving->now.arm));
}

static void add_leaf(bvh_box **items, bvh_box box, uint32_t slot, uint32_t departure)
{
    **items = box;
    box_set_tag((*items)++, slot << 1 | departure);
}

/* Adds a mover's leaves to `items`. Returns whether it is a mover in this frame. */
static bool advance_mover(rsv_world *world, uint32_t slot, bvh_box **items)
{
    const uint64_t number = world->next->number;
    mover *moving = &world->movers[slot];
    const body_record *body = &world->bodies[moving->body];
    if (body->died == number) {
        if (body->born < number)
            add_leaf(items, moving->before.box, slot, LEAF_DEPARTURE);
        return false;
    }
    if (body->mesh && number - moving->changed >= world->desc.history) {
        settle(world, moving->body);
        return false;
    }
    const body_state *state = mover_next_state(world, slot);
    if (!state->jumps) {
        const rsv_transform *before = &world->newest->states[slot].stance.root;
        add_leaf(items, swept_box(moving, before, &state->stance.root), slot, 0);
    } else {
        add_leaf(items, moving->now.box, slot, 0);
        if (body->born < number)
            add_leaf(items, moving->before.box, slot, LEAF_DEPARTURE);
    }
    moving->before = moving->now;
    return true;
}

static void build_frame(rsv_world *world)
{
    bvh_box *items = world->frame_items;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < world->active_count; i++) {
        uint32_t slot = world->active_slots[i];
        world->active_slots[kept] = slot;
        kept += advance_mover(world, slot, &items);
    }
    world->active_count = kept;
    frame *next = world->next;
    next->leaf_count = (uint32_t)(items - world->frame_items);
    if (next->leaf_count > 0)
        world->movers_until = next->number + world->desc.history;
    rsv_bvh_build_by_place(&next->tree, world->frame_items, next->leaf_count, world->sort_work);
}

static void release(rsv_world *world, uint32_t index)
{
    body_record *body = &world->bodies[index];
    rsv_still_remove(world, index);
    if (body->slot != NO_INDEX)
        pool_return(body->mesh ? &world->mesh_slots : &world->character_slots, body->slot);
    if (!body->mesh)
        rsv_figures_release(&world->figures, body->rest.stance.figure);
    body->generation++;
    pool_return(&world->body_pool, index);
}

/* Dates this frame's removals, and releases the bodies that have left the history. */
static void age_removals(rsv_world *world)
{
    const uint32_t room = world->desc.max_bodies;
    for (uint32_t left = world->removal_count; left > 0; left--) {
        removal *recent = &world->removals[(world->first_removal + left - 1) % room];
        if (recent->clock != NEVER)
            break;
        recent->clock = world->clock;
    }
    while (world->removal_count > 0 &&
           world->removals[world->first_removal].clock <= world->clock - world_span(world)) {
        release(world, world->removals[world->first_removal].body);
        world->first_removal = (world->first_removal + 1) % room;
        world->removal_count--;
    }
}

static void commit(rsv_world *world, uint32_t tick)
{
    move_clock(world, tick);
    for (uint32_t i = 0; i < world->newborn_count; i++)
        put_to_rest(world, world->newborn[i]);
    world->newborn_count = 0;
    build_frame(world);
    age_removals(world);
    rsv_still_update(world);

    world->newest = world->next;
    world->next =
        world->next == &world->frames[world->desc.history] ? world->frames : world->next + 1;
    world->next->number = world->newest->number + 1;
}

rsv_status rsv_world_commit(rsv_world *world, uint32_t tick, rsv_error *error)
{
    if (!world)
        return rsv_error_set(error, RSV_BAD_ARGUMENT, "the world is NULL");
    if (world->newest->number > 0 && (tick == world->tick || tick - world->tick > INT32_MAX))
        return rsv_error_set(error, RSV_BAD_TICK, "tick %u does not come after the last one, %u",
                             tick, world->tick);
    uint64_t float_mode = rsv_float_mode_enter();
    commit(world, tick);
    rsv_float_mode_leave(float_mode);
    return RSV_OK;
}
