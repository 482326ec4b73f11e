/* The commit: the next frame gets its tree and becomes the newest. */
#include "core/base/maths.h"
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

static void add_departure(rsv_world *world, uint32_t slot)
{
    const uint32_t leaf = world->slot_count + slot;
    const bvh_bounds before = rsv_stance_bounds(world, &world->newest->states[slot].stance);
    world->leaf_boxes[leaf] = bounds_box(&before, 0);
    world->leaves[world->departure_count++] = leaf;
    rsv_bvh_plan_add(&world->plan, leaf);
}

/* Deals with a mover that may come, go, jump or settle. Returns whether it is a mover in the next
 * frame. */
static bool review_mover(rsv_world *world, uint32_t slot)
{
    const uint64_t number = world->next->number;
    mover *moving = &world->movers[slot];
    const body_record *body = &world->bodies[moving->body];
    const bool starts = body->rest_until == number, removed = body->died == number;
    const bool departs = (removed || world->next->states[slot].jumps) && body->born < number;
    const bool settles = !removed && body->mesh && number - moving->changed >= world->desc.history;
    if (!starts && (departs || settles))
        rsv_bvh_plan_drop(&world->plan, slot);
    if (departs)
        add_departure(world, slot);
    if (settles)
        settle(world, moving->body);
    else if (!removed && (starts || departs))
        rsv_bvh_plan_add(&world->plan, slot);
    moving->routine = !body->mesh;
    return !removed && !settles;
}

/* A plan serves a few ticks, since nobody runs far in that time. */
static void build_frame(rsv_world *world)
{
    enum { PLAN_FRAMES = 8 };
    bvh_plan *plan = &world->plan;
    if (++world->plan_age == PLAN_FRAMES)
        plan->changes_left = 0;
    while (world->departure_count > 0)
        rsv_bvh_plan_drop(plan, world->leaves[--world->departure_count]);

    const uint32_t count = world->active_count;
    uint32_t kept = 0;

    for (uint32_t i = 0; i < count; i++) {
        const uint32_t slot = world->active_slots[i];
        mover_hold(world, slot);
        world->active_slots[kept] = slot;
        kept += world->movers[slot].routine || review_mover(world, slot);
    }
    world->active_count = kept;
    if (plan->changes_left == 0) {
        memcpy(world->leaves + world->departure_count, world->active_slots,
               kept * sizeof *world->leaves);
        rsv_bvh_plan_by_place(plan, world->leaves, world->departure_count + kept, world->sort_work);
        world->plan_age = 0;
    }
    world->kernels->fit_nodes(plan->nodes, plan->node_count, world->next->nodes);
    if (count > 0)
        world->movers_until = world->next->number + world->desc.history;
}

static void release(rsv_world *world, uint32_t index)
{
    body_record *body = &world->bodies[index];
    rsv_still_remove(world, index);
    if (body->slot != NO_INDEX)
        pool_return(body->mesh ? &world->mesh_slots : &world->character_slots, body->slot);
    if (!body->mesh)
        rsv_figures_release(&world->figures, body->figure);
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
