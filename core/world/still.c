#include "core/world/still.h"

#include "bvh/build/update.h"
#include "core/world/movers.h"

/* A change costs a walk down the tree and makes it a little worse. Building it anew after a
 * quarter of it has changed keeps it good, at a constant cost for each change. */
static uint32_t changes_allowed(uint32_t count)
{
    return count / 4 + 16;
}

void rsv_still_lay_out(still_set *still, memory_layout *layout, uint32_t max_bodies)
{
    *still = (still_set){0};
    still->boxes = layout_take(layout, max_bodies, sizeof(bvh_box));
    still->members = layout_take(layout, max_bodies, sizeof(uint32_t));
    still->place_of = layout_take(layout, max_bodies, sizeof(uint32_t));
    still->plan.nodes = layout_take(layout, bvh_nodes_for(max_bodies), sizeof(bvh_plan_node));
    still->nodes = layout_take(layout, bvh_nodes_for(max_bodies) + changes_allowed(max_bodies),
                               sizeof(bvh_node));
}

void rsv_still_add(rsv_world *world, uint32_t index)
{
    still_set *still = &world->still;
    const body_record *body = &world->bodies[index];
    if (body->rest.plain && still->ground_count < MAX_GROUND) {
        still->ground[still->ground_count++] = index;
        return;
    }
    const bvh_bounds bounds = rsv_mesh_body_bounds(body, &body->rest.stance.root);
    still->boxes[index] = bounds_box(&bounds, 0);
    still->members[still->count] = index;
    still->place_of[index] = still->count++;
}

static void move_member(still_set *still, uint32_t from, uint32_t to)
{
    if (from != to) {
        still->members[to] = still->members[from];
        still->place_of[still->members[to]] = to;
    }
}

void rsv_still_remove(rsv_world *world, uint32_t index)
{
    still_set *still = &world->still;
    for (uint32_t i = 0; i < still->ground_count; i++)
        if (still->ground[i] == index)
            still->ground[i] = still->ground[--still->ground_count];
    uint32_t at = still->place_of[index];
    if (at == NO_INDEX)
        return;
    if (at < still->in_tree) {
        if (still->changes_left > 0) {
            rsv_bvh_remove(still->nodes, &still->boxes[index], index);
            still->changes_left--;
        }
        move_member(still, --still->in_tree, at);
        at = still->in_tree;
    }
    move_member(still, --still->count, at);
    still->place_of[index] = NO_INDEX;
}

void rsv_still_update(rsv_world *world)
{
    still_set *still = &world->still;
    if (still->count - still->in_tree >= still->changes_left)
        still->changes_left = 0;
    for (; still->in_tree < still->count && still->changes_left > 0; still->in_tree++) {
        const uint32_t index = still->members[still->in_tree];
        bool fits = rsv_bvh_insert(still->nodes, &still->node_count, &still->boxes[index], index);
        still->changes_left = fits ? still->changes_left - 1 : 0;
    }
    if (still->changes_left == 0) {
        rsv_bvh_plan_by_place(&still->plan, still->boxes, still->members, still->count,
                              world->sort_work);
        world->kernels->fit_plan(&still->plan, still->nodes);
        still->node_count = still->plan.node_count;
        still->in_tree = still->count;
        still->changes_left = changes_allowed(still->count);
    }
}
