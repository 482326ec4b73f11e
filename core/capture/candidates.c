/* The bodies that a capture has to look at, found through the world's trees. */
#include "core/capture/selection.h"

static void mark(const capture_selection *selection, uint32_t body)
{
    selection->memory->candidates[body / 8] |= (uint8_t)(1u << body % 8);
}

static uint32_t leaf_body(const rsv_world *world, bvh_link link)
{
    const uint32_t leaf = link >> BVH_LEAF_SHIFT, max_bodies = world->desc.max_bodies;
    if (link & LEAF_STATIC)
        return leaf < max_bodies ? leaf : world->statics.parts[leaf - max_bodies].body;
    return world->movers[leaf % world->slot_count].body;
}

static void search_tree(const capture_selection *selection, bvh_link root)
{
    bvh_link stack[BVH_PAIR_RESERVE];
    stack[0] = root;
    for (uint32_t waiting = 1; waiting > 0;) {
        const bvh_body_node *node = link_follow(selection->world, stack[--waiting]);
        for (uint32_t slot = 0; slot < BVH_WIDTH; slot++) {
            const bvh_box box = body_node_box(node, slot);
            if (box.lower[0] > box.upper[0] || !rsv_region_has_box(&selection->region, &box))
                continue;
            if (node->links[slot] & BVH_LINK_LEAF)
                mark(selection, leaf_body(selection->world, node->links[slot]));
            else
                stack[waiting++] = node->links[slot];
        }
    }
}

bool rsv_capture_rides_at(const capture_selection *selection, const body_record *body, uint32_t age)
{
    const rsv_world *world = selection->world;
    const body_record *carrier = world_find(world, selection->shot->carrier);
    if (!carrier || age < selection->view_ages.newest || age > selection->view_ages.oldest)
        return false;
    const body_state *state = state_at(world, body, age);
    return state && state_at(world, carrier, age) &&
           rsv_body_id_equal(state_extras(world, world_snapshot_at(world, age), state)->carrier,
                             selection->shot->carrier);
}

bool rsv_capture_is_rider(const capture_selection *selection, const body_record *body)
{
    if (!body || body->slot == NO_INDEX || id_names_none(selection->shot->carrier))
        return false;
    for (uint32_t age = selection->view_ages.newest; age <= selection->view_ages.oldest; age++)
        if (rsv_capture_rides_at(selection, body, age))
            return true;
    return false;
}

/* The first rider whose index is `first` or more; NO_INDEX if there is none. */
static uint32_t next_rider(const capture_selection *selection, uint32_t first)
{
    const rsv_world *world = selection->world;
    for (uint32_t index = first; index < world->body_pool.issued; index++)
        if (rsv_capture_is_rider(selection, world_find(world, world_id(world, index))))
            return index;
    return NO_INDEX;
}

bool rsv_capture_has_riders(const capture_selection *selection)
{
    return !id_names_none(selection->shot->carrier) && next_rider(selection, 0) != NO_INDEX;
}

size_t rsv_capture_find_candidates(const capture_selection *selection)
{
    const rsv_world *world = selection->world;
    const size_t bytes = ((size_t)world->body_pool.issued + 63) / 64 * 8;
    memset(selection->memory->candidates, 0, bytes);

    const rsv_shot *shot = selection->shot;
    const rsv_body_id named[] = {shot->shooter, shot->carrier, shot->cover};
    for (size_t i = 0; i < sizeof named / sizeof *named; i++)
        if (world_find(world, named[i]))
            mark(selection, named[i].index);

    /* No tree has them where the shot met them. */
    if (selection->has_riders)
        for (uint32_t i = next_rider(selection, 0); i != NO_INDEX; i = next_rider(selection, i + 1))
            mark(selection, i);

    const static_set *statics = &world->statics;
    if (statics->level != NO_INDEX)
        mark(selection, statics->level);
    if (statics->roles)
        search_tree(selection, rtree_node_link(&statics->tree, statics->tree.root));
    for (uint32_t age = selection->view_ages.newest; age <= selection->view_ages.oldest; age++) {
        const snapshot *held = world_snapshot_at(world, age);
        if (held->root_if_any)
            search_tree(selection, held->root);
    }
    return bytes;
}
