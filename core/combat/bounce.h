/* What the ground does to a projectile that outlives touching it: bounces, rolling and rest. */
#ifndef RSV_COMBAT_BOUNCE_H
#define RSV_COMBAT_BOUNCE_H

#include "core/combat/resolver.h"

static inline void fall(const resolver *tick, projectile *shell, float speed)
{
    shell->velocity = rsv_vec3_along(shell->velocity, tick->combat->desc.up, -speed);
}

/* For one that has been moved up to the hit of its sweep. */
void rsv_bounce_restore_skin(const resolver *tick, projectile *shell, const rsv_ray *ray,
                             const rsv_hit *hit);

/* Turns its velocity away from the surface, or along it if it is too slow to bounce. */
void rsv_bounce_off(const resolver *tick, projectile *shell, projectile_step *step,
                    const rsv_hit *hit);

/* Ends a tick in which it rolled, and may bring it to rest. */
void rsv_bounce_settle(const resolver *tick, projectile *shell);

#endif
