/* The pool of projectiles: how they enter it, and what they do as they leave it. */
#ifndef RSV_COMBAT_PROJECTILE_H
#define RSV_COMBAT_PROJECTILE_H

#include "core/combat/resolver.h"

/* What the batch's shot `index` launches. It counts as a launch. */
projectile rsv_projectile_of_shot(const resolver *tick, uint32_t index);

/* Launches the batch's shot `index`. Returns false if the pool is full. */
bool rsv_projectile_launch(const resolver *tick, uint32_t index);

/* Moves the pool on by a tick. Those that end leave it for the workspace's impacts; it returns how
 * many. */
uint32_t rsv_projectile_move_all(const resolver *tick);

void rsv_projectile_land(const resolver *tick, const impact *landing);

#endif
