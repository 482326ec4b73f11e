#include "core/world/extras.h"

#include "core/world/check.h"
#include "core/world/movers.h"

static bvh_box path_of_root(const body_state *from, const body_state *to)
{
    const rsv_vec3 a = from->pose.root.position, b = to->pose.root.position;
    const quad one = quad_of(a.x, a.y, a.z), other = quad_of(b.x, b.y, b.z);
    return box_of(quad_min(one, other), quad_max(one, other));
}

/* Covers what `box` does, scaled about any point of `path`. A ray is scaled the other way to meet
 * it, and the scale multiplies the rounding of that. */
static bvh_box scaled_box(const bvh_box *box, const bvh_box *path, float scale)
{
    if (scale == 1)
        return *box;
    const quad lower = quad_load(path->lower), upper = quad_load(path->upper),
               factor = quad_all(scale);
    const bvh_box scaled =
        box_of(quad_add(lower, quad_mul(quad_sub(quad_load(box->lower), upper), factor)),
               quad_add(upper, quad_mul(quad_sub(quad_load(box->upper), lower), factor)));
    return box_grown(&scaled, (box_extent(&scaled) + box_extent(box) * scale) * BVH_PADDING);
}

/* For bones that change their set, or come or cease to be on demand. However they blend, they and
 * the bounds that stand for them keep within three times their arms of the root. */
static bvh_box transition_box(const rsv_world *world, uint32_t slot, const body_state *from,
                              const body_state *to)
{
    const float arm = greatest(snapshot_bounds(world, world->newest)[slot].box.upper[3],
                               snapshot_bounds(world, world->next)[slot].box.upper[3]);
    const bvh_box path = path_of_root(from, to);
    const bvh_box box = box_grown(&path, 3 * (arm + from->pose.set->reach + to->pose.set->reach));
    return box_padded(&box);
}

static bool are_any(const body_extras *extras)
{
    static const uint16_t none[BVH_SIFT_LINES] = {0};
    return extras->scale != 1 || !id_names_none(extras->carrier) ||
           !same_bits(extras->disabled, none, sizeof none);
}

void rsv_extras_record(rsv_world *world, uint32_t slot)
{
    mover *moving = &world->movers[slot];
    body_state *to = snapshot_state(world, world->next, slot);
    to->has_extras = to->bones != BONES_POSED || are_any(&moving->extras);
    if (to->has_extras)
        world->next->extras[slot] = moving->extras;
    if (to->geometry != GEOMETRY_HITBOXES) {
        moving->idle = to->has_extras ? 0 : moving->idle;
        return;
    }
    if (to->bones != BONES_POSED)
        world->on_demand_until = world->next->number;
    uint32_t *mark = &world->summaries[slot].marks[MARK_REGULAR];
    if (*mark == MARK_SWAPPED && moving->idle++ >= world->desc.history)
        *mark = 0;

    const body_state *from = to->jumps ? to : snapshot_state(world, world->newest, slot);
    bvh_box *box = &world->leaf_boxes[slot];
    if (from->pose.set != to->pose.set ||
        (from->bones == BONES_POSED) != (to->bones == BONES_POSED))
        *box = transition_box(world, slot, from, to);
    if (!from->has_extras && !to->has_extras)
        return;
    const bvh_box path = path_of_root(from, to);
    const bvh_box before = scaled_box(
        box, &path, state_extras(world, to->jumps ? world->next : world->newest, from)->scale);
    *box = scaled_box(box, &path, moving->extras.scale);
    box_merge(box, &before);
}

bvh_box rsv_extras_departure_box(const rsv_world *world, uint32_t slot)
{
    const body_state *state = snapshot_state(world, world->newest, slot);
    const bvh_box box = bounds_box(&snapshot_bounds(world, world->newest)[slot]),
                  path = path_of_root(state, state);
    return scaled_box(&box, &path, state_extras(world, world->newest, state)->scale);
}
