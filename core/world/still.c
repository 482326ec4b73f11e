#include "core/world/still.h"

#include "core/world/movers.h"

void rsv_still_lay_out(still_set *still, memory_layout *layout, uint32_t max_bodies)
{
    *still = (still_set){0};
    still->plan.boxes = still->boxes = layout_take(layout, max_bodies, sizeof(bvh_box));
    still->members = layout_take(layout, max_bodies, sizeof(uint32_t));
    still->place_of = layout_take(layout, max_bodies, sizeof(uint32_t));
    still->plan.homes = layout_take(layout, max_bodies, sizeof(uint32_t));
    still->plan.nodes = layout_take(layout, plan_nodes_for(max_bodies), sizeof(bvh_plan_node));
    still->nodes = layout_take(layout, plan_nodes_for(max_bodies), sizeof(bvh_node));
}

static void fit_upward(rsv_world *world, uint32_t node)
{
    still_set *still = &world->still;
    for (; node != BVH_NO_NODE; node = still->plan.nodes[node].parent)
        world->kernels->fit_nodes(&still->plan.nodes[node], 1, &still->nodes[node]);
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
    fit_upward(world, rsv_bvh_plan_add(&still->plan, index));
}

void rsv_still_remove(rsv_world *world, uint32_t index)
{
    still_set *still = &world->still;
    for (uint32_t i = 0; i < still->ground_count; i++)
        if (still->ground[i] == index)
            still->ground[i] = still->ground[--still->ground_count];
    const uint32_t place = still->place_of[index];
    if (place == NO_INDEX)
        return;
    still->members[place] = still->members[--still->count];
    still->place_of[still->members[place]] = place;
    still->place_of[index] = NO_INDEX;
    fit_upward(world, rsv_bvh_plan_drop(&still->plan, index));
}

void rsv_still_update(rsv_world *world)
{
    still_set *still = &world->still;
    if (still->plan.changes_left == 0) {
        rsv_bvh_plan_by_place(&still->plan, still->members, still->count, world->sort_work);
        world->kernels->fit_nodes(still->plan.nodes, still->plan.node_count, still->nodes);
    }
}
