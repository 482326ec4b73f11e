#include "core/query/placed.h"

static bool find_root(const rsv_world *world, uint32_t body, const rewound_time *when,
                      rsv_transform *root)
{
    const body_state *from, *to;
    if (!body_states_at(world, &world->bodies[body], when, &from, &to))
        return false;
    *root = rsv_transform_blend(from->pose.root, to->pose.root, when->fraction);
    return true;
}

bool rsv_find_ride(const rsv_world *world, const query_scope *scope, ride *found)
{
    return scope->ridden != NO_INDEX &&
           find_root(world, scope->ridden, &scope->when, &found->seen) &&
           find_root(world, scope->ridden, &scope->own, &found->own);
}

placed_body rsv_place_body(const rsv_world *world, const query_scope *scope, uint32_t body)
{
    const seen_body seen = scope_body(world, scope, body);
    const body_state *state = state_of(seen.from);
    const snapshot *held = body == scope->carrier ? scope->own.from : scope->when.from;
    placed_body placed = {seen.from, seen.to, seen.fraction,
                          rsv_transform_blend(seen.from->root, seen.to->root, seen.fraction),
                          state_extras(world, held, state)->scale};
    ride on;
    if (is_fellow_rider(world, scope, state) && rsv_find_ride(world, scope, &on)) {
        const rsv_quat aboard =
            rsv_quat_multiply(rsv_quat_conjugate(on.seen.rotation), placed.root.rotation);
        placed.root = (rsv_transform){
            rsv_transform_point(on.own, rsv_transform_point_inverse(on.seen, placed.root.position)),
            rsv_quat_multiply(on.own.rotation, aboard)};
    }
    return placed;
}
