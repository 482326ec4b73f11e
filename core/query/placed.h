/* A body that a query has met, as that query sees it. */
#ifndef RSV_QUERY_PLACED_H
#define RSV_QUERY_PLACED_H

#include "core/query/scope.h"

typedef struct placed_body {
    const bvh_pose *from, *to;
    float fraction;
    rsv_transform root; /* blended, and carried along if it is a fellow rider */
    float scale;        /* of hitboxes */
} placed_body;

placed_body rsv_place_body(const rsv_world *world, const query_scope *scope, uint32_t body);

/* The root of a scope's ridden body at the view time, and at its own. */
typedef struct ride {
    rsv_transform seen, own;
} ride;

/* False unless the scope has a ridden body that was there at both times. */
bool rsv_find_ride(const rsv_world *world, const query_scope *scope, ride *found);

/* Whether a state at the scope's view time rides on its ridden body. */
BVH_INLINE bool is_fellow_rider(const rsv_world *world, const query_scope *scope,
                                const body_state *state)
{
    return state->has_extras && scope->ridden != NO_INDEX &&
           rsv_body_id_equal(state_extras(world, scope->when.from, state)->carrier,
                             world_id(world, scope->ridden));
}

#endif
