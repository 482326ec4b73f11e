/* What a body that moves does to a projectile beside it. Sweeps meet the world as it stands at the
 * tick, so without this a lift would leave a grenade behind, and a door could jump over a bullet.
 */
#ifndef RSV_COMBAT_NEIGHBOUR_H
#define RSV_COMBAT_NEIGHBOUR_H

#include "core/combat/resolver.h"

/* The neighbour that was looked up last, which is nearly always the level. */
typedef struct neighbour_move {
    rsv_body_id body;
    rsv_location places[2]; /* a tick ago, and now */
    bool moved;
} neighbour_move;

/* Carries a projectile that is on its neighbour, and pushes one that its neighbour has run into.
 * Returns whether the neighbour is just as it was a tick ago. One that is gone is forgotten. */
bool rsv_projectile_follow_neighbour(const resolver *tick, projectile *shell, neighbour_move *last);

/* Moves its centre by `way`, or half as far as scenery other than `past` lets it. */
void rsv_projectile_nudge(const resolver *tick, projectile *shell, rsv_vec3 way, rsv_body_id past);

#endif
