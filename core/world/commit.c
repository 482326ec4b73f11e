/* The commit: the next snapshot gets its tree and becomes the newest. */
#include "core/base/maths.h"
#include "core/world/extras.h"
#include "core/world/headroom.h"
#include "core/world/movers.h"
#include "core/world/pose_bounds.h"
#include "core/world/static.h"

static void move_clock(rsv_world *world, uint32_t tick)
{
    const uint32_t history = world->desc.history;
    if (world->newest->number > 0) {
        const uint32_t step = tick - world->tick;
        world->clock += step;
        for (uint32_t age = 1; age < step && age < history; age++)
            world->by_tick[(tick - age) & world->tick_mask] = world->newest;
    }
    world->by_tick[tick & world->tick_mask] = world->next;
    world->tick = world->next->tick = tick;
    world->span = world->clock < history ? (uint32_t)world->clock : history - 1;
}

/* Readies a body for the static set. */
static void put_to_rest(rsv_world *world, uint32_t index)
{
    body_record *body = &world->bodies[index];
    const rsv_transform *root = &body->rest.pose.root;
    const rsv_vec3 s = body->scale;
    body->rest.untransformed =
        vec3_is_zero(root->position) && is_unturned(root) && s.x == 1 && s.y == 1 && s.z == 1;
    body->rest_from = world->next->number;
    body->rest_until = NEVER;
}

/* A mesh body that has not changed for a whole history is the same in every snapshot that is left.
 * It joins the static set with the bodies that are new. */
static void settle(rsv_world *world, uint32_t index)
{
    body_record *body = &world->bodies[index];
    rsv_static_remove(world, index);
    body->rest = *snapshot_state(world, world->newest, body->slot);
    pool_return(&world->mesh_slots, body->slot);
    body->slot = NO_INDEX;
    world->newborn[world->newborn_count++] = index;
}

/* Tells the topology what filters and rays must know of a leaf. Returns whether it is regular. */
static bool label_leaf(rsv_world *world, uint32_t leaf)
{
    const bool departs = leaf >= world->slot_count;
    const uint32_t slot = departs ? leaf - world->slot_count : leaf;
    const body_state *to = snapshot_state(world, departs ? world->newest : world->next, slot);
    const body_state *from = to->jumps ? to : snapshot_state(world, world->newest, slot);
    rsv_bvh_topology_tag(
        &world->topology, leaf,
        (bvh_tags){from->layers & to->layers, body_team(&world->bodies[to->pose.body]), to->role});
    return !departs && !to->jumps && to->geometry == GEOMETRY_HITBOXES &&
           to->role == RSV_KIND_CHARACTER && !from->has_extras && !to->has_extras &&
           from->pose.set == to->pose.set;
}

static void add_departure(rsv_world *world, uint32_t slot)
{
    const uint32_t leaf = world->slot_count + slot;
    world->leaf_boxes[leaf] = rsv_extras_departure_box(world, slot);
    world->leaves[world->departure_count++] = leaf;
    rsv_bvh_topology_add(&world->topology, leaf);
    label_leaf(world, leaf);
    rsv_bvh_topology_flag(&world->topology, leaf, LEAF_IRREGULAR);
}

/* Deals with a mover that may come, go, jump, settle or have other tags. Returns its flags for the
 * snapshot after the next. */
static uint8_t review_mover(rsv_world *world, uint32_t slot)
{
    const uint64_t number = world->next->number;
    mover *moving = &world->movers[slot];
    const body_record *body = &world->bodies[moving->body];
    const bool starts = body->rest_until == number, removed = body->died == number;
    if (!removed)
        rsv_extras_record(world, slot);
    const bool departs =
        (removed || snapshot_state(world, world->next, slot)->jumps) && body->born < number;
    const bool settles =
        !removed && body->geometry == GEOMETRY_MESH && moving->idle++ >= world->desc.history;
    if (!starts && (departs || settles))
        rsv_bvh_topology_drop(&world->topology, slot);
    if (departs)
        add_departure(world, slot);
    if (settles)
        settle(world, moving->body);
    world->active_count -= removed || settles;
    if (removed || settles)
        return 0;
    if (starts || departs)
        rsv_bvh_topology_add(&world->topology, slot);
    const bool is_regular = label_leaf(world, slot);
    rsv_bvh_topology_flag(&world->topology, slot, is_regular ? 0 : LEAF_IRREGULAR);
    if (world->summaries[slot].marks[MARK_REGULAR] == MARK_SWAPPED)
        return MOVER_ACTIVE;
    if (is_regular)
        return MOVER_ACTIVE | MOVER_ROUTINE;
    return rsv_bounds_are_routine(world, slot) ? MOVER_LASTING : MOVER_ACTIVE;
}

/* Readies a pool's movers for the snapshot after the next. Nearly all are written and routine, so
 * their flags are read eight at a time. */
static void review_movers(rsv_world *world, const index_pool *slots)
{
    const uint64_t each = 0x0101010101010101;
    const uint32_t end = slots->first + slots->issued;
    for (uint32_t first = slots->first; first < end; first += 8) {
        uint8_t *flags = world->mover_flags + first;
        const uint64_t eight = bits_from(flags, 0, end - first);
        static_assert(MOVER_ACTIVE == 1, "the others are shifted onto it");
        const uint64_t unusual = eight & ~(eight / MOVER_WRITTEN & eight / MOVER_ROUTINE) & each;
        if (!unusual && end - first >= 8) {
            uint64_t word;
            memcpy(&word, flags, sizeof word);
            word &= each * MOVER_LASTING;
            memcpy(flags, &word, sizeof word);
            continue;
        }
        for (uint64_t active = eight & each; active; active &= active - 1) {
            const uint32_t slot = first + bits_lowest(active) / 8;
            if (!mover_is_written(world, slot))
                rsv_mover_hold(world, slot);
            const bool is_routine = world->mover_flags[slot] & MOVER_ROUTINE;
            world->mover_flags[slot] =
                is_routine ? world->mover_flags[slot] & MOVER_LASTING : review_mover(world, slot);
        }
    }
}

/* Appends a pool's active slots to the world's `count` leaves, and returns their new count. */
static uint32_t list_active(rsv_world *world, const index_pool *slots, uint32_t count)
{
    for (uint32_t slot = slots->first; slot < slots->first + slots->issued; slot++) {
        world->leaves[count] = slot;
        count += world->mover_flags[slot] & MOVER_ACTIVE;
    }
    return count;
}

static void rebuild_topology(rsv_world *world)
{
    const uint32_t count =
        list_active(world, &world->mesh_slots,
                    list_active(world, &world->hitbox_slots, world->departure_count));
    rsv_bvh_topology_build(&world->topology, world->leaves, count, world->sort_work);
    for (uint32_t i = 0; i < count; i++)
        if (!label_leaf(world, world->leaves[i]))
            rsv_bvh_topology_flag(&world->topology, world->leaves[i], LEAF_IRREGULAR);
    world->topology_age = 0;
}

/* A topology serves a few ticks, since nobody runs far in that time. */
static void build_snapshot(rsv_world *world)
{
    enum { TOPOLOGY_LIFE = 8 };
    bvh_topology *topology = &world->topology;
    if (++world->topology_age == TOPOLOGY_LIFE)
        topology->changes_left = 0;
    while (world->departure_count > 0)
        rsv_bvh_topology_drop(topology, world->leaves[--world->departure_count]);

    review_movers(world, &world->hitbox_slots);
    review_movers(world, &world->mesh_slots);
    if (topology->changes_left == 0)
        rebuild_topology(world);
    snapshot *next = world->next;
    next->root_if_any = world->active_count + world->departure_count > 0 ? next->root : 0;
    world->kernels->fit_nodes(topology, (bvh_body_node *)link_follow(world, next->root),
                              next->root);
}

static void release(rsv_world *world, uint32_t index)
{
    body_record *body = &world->bodies[index];
    rsv_static_remove(world, index);
    if (body->geometry == GEOMETRY_HITBOXES) {
        pool_return(&world->hitbox_slots, body->slot);
        rsv_hitbox_sets_release(&world->hitbox_sets, body->hitboxes, 0);
    } else if (body->slot != NO_INDEX) {
        pool_return(&world->mesh_slots, body->slot);
    }
    body->generation++;
    pool_return(&world->body_pool, index);
}

/* Dates this snapshot's removals, and releases the bodies that have left the history. */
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
           world->removals[world->first_removal].clock <= world->clock - world->span) {
        release(world, world->removals[world->first_removal].body);
        world->first_removal = (world->first_removal + 1) % room;
        world->removal_count--;
    }
}

static void commit(rsv_world *world, uint32_t tick)
{
    move_clock(world, tick);
    build_snapshot(world);
    uint32_t resting = 0;
    for (uint32_t i = 0; i < world->newborn_count; i++)
        if (world->bodies[world->newborn[i]].slot == NO_INDEX)
            put_to_rest(world, world->newborn[resting++] = world->newborn[i]);
    rsv_static_add(world, world->newborn, resting);
    rsv_touch_headroom(world, resting);
    world->newborn_count = 0;
    age_removals(world);
    rsv_static_summarise(world);

    world->newest = world->next;
    world->next =
        world->next == &world->snapshots[world->desc.history] ? world->snapshots : world->next + 1;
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
