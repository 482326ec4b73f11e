/* The pool of projectiles: how they enter it, and what they do as they leave it. */
#ifndef RSV_COMBAT_PROJECTILE_H
#define RSV_COMBAT_PROJECTILE_H

#include "core/combat/resolver.h"

/* What the batch's shot `index` launches. It counts as a launch. */
projectile rsv_projectile_of_shot(const resolver *tick, uint32_t index);

/* Whether that projectile could get through anything. */
bool rsv_projectile_penetrates(const resolver *tick, uint32_t index);

/* The launch of a grenade that falls from a dead hand. Its first tick is the next. */
projectile rsv_projectile_of_fumble(const resolver *tick, const fumble *lost);

/* A new place in the pool for the caller to fill, or NULL if the pool is full. */
projectile *rsv_projectile_add(const resolver *tick);

/* Moves the pool on by a tick. Those that end leave it for the workspace's impacts; it returns how
 * many. */
uint32_t rsv_projectile_move_all(const resolver *tick, penetration_list *passed);

void rsv_projectile_land(const resolver *tick, const impact *landing);

void rsv_projectile_pass(const resolver *tick, const penetration *passed);

#endif
