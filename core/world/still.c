#include "core/world/still.h"

#include "bvh/build/update.h"
#include "core/world/movers.h"

/* A change costs a walk down the tree and makes it a little worse. Building it anew after a
 * quarter of it has changed keeps it good, at a constant cost for each change. */
static uint32_t changes_allowed(uint32_t item_count)
{
    return item_count / 4 + 16;
}

void rsv_still_lay_out(still_set *still, memory_layout *layout, uint32_t max_bodies)
{
    size_t nodes = bvh_body_nodes_for(max_bodies) + changes_allowed(max_bodies);
    *still = (still_set){0};
    still->items = layout_take(layout, max_bodies, sizeof(bvh_box));
    still->item_of = layout_take(layout, max_bodies, sizeof(uint32_t));
    still->tree.nodes = layout_take(layout, nodes, sizeof(bvh_node));
}

void rsv_still_add(rsv_world *world, uint32_t index)
{
    still_set *still = &world->still;
    const body_record *body = &world->bodies[index];
    if (body->rest.plain && still->ground_count < MAX_GROUND) {
        still->ground[still->ground_count++] = index;
        return;
    }
    bvh_box *item = &still->items[still->item_count];
    *item = rsv_mesh_body_bounds(body, &body->rest.stance.root).box;
    box_set_tag(item, index);
    still->item_of[index] = still->item_count++;
}

static void move_item(still_set *still, uint32_t from, uint32_t to)
{
    if (from != to) {
        still->items[to] = still->items[from];
        still->item_of[box_tag(&still->items[to])] = to;
    }
}

void rsv_still_remove(rsv_world *world, uint32_t index)
{
    still_set *still = &world->still;
    for (uint32_t i = 0; i < still->ground_count; i++)
        if (still->ground[i] == index)
            still->ground[i] = still->ground[--still->ground_count];
    uint32_t at = still->item_of[index];
    if (at == NO_INDEX)
        return;
    if (at < still->in_tree) {
        if (still->changes_left > 0) {
            rsv_bvh_remove(&still->tree, &still->items[at]);
            still->changes_left--;
        }
        move_item(still, --still->in_tree, at);
        at = still->in_tree;
    }
    move_item(still, --still->item_count, at);
    still->item_of[index] = NO_INDEX;
}

void rsv_still_update(rsv_world *world)
{
    still_set *still = &world->still;
    if (still->item_count - still->in_tree >= still->changes_left)
        still->changes_left = 0;
    for (; still->in_tree < still->item_count && still->changes_left > 0; still->in_tree++) {
        bool fits = rsv_bvh_insert(&still->tree, &still->items[still->in_tree]);
        still->changes_left = fits ? still->changes_left - 1 : 0;
    }
    if (still->changes_left == 0) {
        rsv_bvh_build_by_place(&still->tree, still->items, still->item_count, world->sort_work);
        still->in_tree = still->item_count;
        still->changes_left = changes_allowed(still->item_count);
    }
}
