#include "core/world/demand.h"

#include "bvh/shape/hitbox.h"
#include "bvh/shape/solid.h"
#include "core/world/movers.h"

static bvh_box box_of_bounds(rsv_bounds bounds)
{
    return box_of(quad_of(bounds.lower.x, bounds.lower.y, bounds.lower.z),
                  quad_of(bounds.upper.x, bounds.upper.y, bounds.upper.z));
}

/* A bone that turns between two ticks swings its hitbox past both ticks' bounds. They leave room
 * for that: on a humanoid, for a turn of some 45 degrees. */
static float swing_room(const bvh_box *box)
{
    return quad_first(quad_greatest(quad_sub(quad_load(box->upper), quad_load(box->lower)))) / 24;
}

static float rounding_of(const bvh_box *box)
{
    return box_extent(box) * 0x1p-10f;
}

static bvh_box with_room(const bvh_box *box)
{
    return box_grown(box, swing_room(box) + 2 * rounding_of(box));
}

void rsv_demand_pose(rsv_world *world, body_record *body, const rsv_transform *root,
                     rsv_bounds bounds, bool teleports)
{
    body_state *state = rsv_body_change(world, body, true);
    mover_own_bones(world, body->slot);
    state->pose.root = *root;
    state->jumps |= teleports;
    state->bones = BONES_MISSING;
    world->movers[body->slot].extras.bounds = bounds;
    const bvh_box given = box_of_bounds(bounds), box = with_room(&given);
    rsv_mover_place(world, body, &box);
}

const snapshot *rsv_demand_snapshot(const rsv_world *world, uint32_t tick)
{
    const int64_t age = world_age_of(world, tick);
    if (world->newest->number == 0 || age < 0)
        return NULL;
    const snapshot *held =
        world_snapshot_at(world, age < world->span ? (uint32_t)age : world->span);
    return age <= world->span || held->tick == tick ? held : NULL;
}

static bvh_box hitbox_box(const bvh_pose *pose, uint32_t number)
{
    const rsv_hitbox hitbox =
        rsv_bvh_hitbox_moved(&pose->set->hitboxes[number], rsv_bvh_pose_bone(pose, number));
    const bvh_solid solid = rsv_bvh_solid_of_hitbox(&hitbox, number);
    return rsv_bvh_solid_bounds(&solid);
}

/* Of a state in this snapshot: those that were given, or else its hitboxes' own. */
static bvh_box state_box(const rsv_world *world, const snapshot *held, const body_state *state)
{
    if (state->bones != BONES_POSED)
        return box_of_bounds(state_extras(world, held, state)->bounds);
    bvh_box box = box_empty();
    for (uint32_t i = 0; i < state->pose.set->hitbox_count; i++) {
        const bvh_box one = hitbox_box(&state->pose, i);
        box_merge(&box, &one);
    }
    return box;
}

static bool box_holds(const bvh_box *box, const bvh_box *inner)
{
    return (quad_at_most_bits(quad_load(box->lower), quad_load(inner->lower)) &
            quad_at_most_bits(quad_load(inner->upper), quad_load(box->upper)) & 7) == 7;
}

/* While a bone blends between two rotations that are s apart, a point r from it stays within r * s
 * * s of a straight line. */
static float swing_of(const bvh_pose *pose, const bvh_pose *other, uint32_t number)
{
    const rsv_hitbox *hitbox = &pose->set->hitboxes[number];
    const float lever = greatest(rsv_vec3_length(hitbox->a), rsv_vec3_length(hitbox->b)) +
                        rsv_vec3_length(hitbox->center) + rsv_vec3_length(hitbox->half);
    return lever * 2 *
           (1 - fabsf(rsv_quat_dot(rsv_bvh_pose_bone(pose, number).rotation,
                                   rsv_bvh_pose_bone(other, number).rotation)));
}

/* The state one snapshot before or after, if that has bones that blend with these. */
static const body_state *neighbour(const rsv_world *world, const body_record *body,
                                   const snapshot *held, bool is_later)
{
    const size_t count = (size_t)world->desc.history + 1;
    const snapshot *other =
        &world->snapshots[((size_t)(held - world->snapshots) + (is_later ? 1 : count - 1)) % count];
    if (other == world->next || other->number != (is_later ? held->number + 1 : held->number - 1) ||
        other->number < body->born || other->number >= body->died)
        return NULL;
    const body_state *own = snapshot_state(world, held, body->slot),
                     *state = snapshot_state(world, other, body->slot);
    return state->bones != BONES_MISSING && state->pose.set == own->pose.set &&
                   !(is_later ? state : own)->jumps
               ? state
               : NULL;
}

static uint32_t first_out_of_bounds(const rsv_world *world, const body_record *body,
                                    const snapshot *held)
{
    const body_state *state = snapshot_state(world, held, body->slot);
    const body_state *others[2] = {neighbour(world, body, held, false),
                                   neighbour(world, body, held, true)};
    const bvh_box given = state_box(world, held, state),
                  allowed = box_grown(&given, rounding_of(&given));
    const bvh_box roomy = box_grown(&allowed, swing_room(&given));
    for (uint32_t i = 0; i < state->pose.set->hitbox_count; i++) {
        const bvh_box box = hitbox_box(&state->pose, i);
        float swing = 0;
        for (size_t k = 0; k < 2; k++)
            swing =
                others[k] ? greatest(swing, swing_of(&state->pose, &others[k]->pose, i)) : swing;
        const bvh_box swung = box_grown(&box, swing);
        if (!box_holds(&allowed, &box) || !box_holds(&roomy, &swung))
            return i;
    }
    return NO_INDEX;
}

uint32_t rsv_demand_take_bones(rsv_world *world, const body_record *body, const snapshot *held)
{
    body_state *state = snapshot_state(world, held, body->slot);
    memcpy((float *)state->pose.bones, world->spare_bones,
           sizeof(float[BONE_BLOCK]) * state->pose.set->block_count);
    const uint32_t hitbox = first_out_of_bounds(world, body, held);
    state->bones = hitbox == NO_INDEX ? BONES_GIVEN : BONES_OUT_OF_BOUNDS;
    return hitbox;
}

rsv_hitbox rsv_demand_bounds(const rsv_world *world, const rewound_time *when,
                             const body_state *from, const body_state *to)
{
    bvh_box box = state_box(world, when->from, from);
    const bvh_box later = from == to ? box : state_box(world, when->to, to);
    if (from->pose.set == to->pose.set) {
        box = box_of(quad_lerp(quad_load(box.lower), quad_load(later.lower), when->fraction),
                     quad_lerp(quad_load(box.upper), quad_load(later.upper), when->fraction));
    } else {
        box_merge(&box, &later);
        box = box_grown(&box, from->pose.set->reach + to->pose.set->reach);
    }
    box = with_room(&box);
    const rsv_vec3 lower = {box.lower[0], box.lower[1], box.lower[2]},
                   upper = {box.upper[0], box.upper[1], box.upper[2]};
    return (rsv_hitbox){.shape = RSV_SHAPE_BOX,
                        .center = rsv_vec3_scale(rsv_vec3_add(lower, upper), 0.5f),
                        .half = rsv_vec3_scale(rsv_vec3_sub(upper, lower), 0.5f),
                        .rotation = {0, 0, 0, 1}};
}
