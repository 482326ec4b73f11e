/* Projectiles through one tick: their sweeps, and what comes of the hits. */
#ifndef RSV_COMBAT_BALLISTICS_H
#define RSV_COMBAT_BALLISTICS_H

#include "core/combat/resolver.h"

/* Moves `count` projectiles on by a tick. Those that end get a life of NEVER, and an entry in
 * `impacts`; it returns how many. One that finds no room in `passed` waits for the next tick. For
 * `rushed` ones the world stands still. */
uint32_t rsv_ballistics_step(const resolver *tick, projectile *pool, uint32_t count,
                             impact *impacts, penetration_list *passed, bool rushed);

#endif
