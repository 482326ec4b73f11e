/* Projectiles that the pool has no room for, which make their whole flight within one tick. */
#ifndef RSV_COMBAT_RUSH_H
#define RSV_COMBAT_RUSH_H

#include "core/combat/resolver.h"

/* Those that have flown together, and wait in the workspace for their turn to land. */
typedef struct rush_wave {
    uint32_t count, landed;
} rush_wave;

/* Flies the projectiles of up to RUSH_WAVE of the batch's shots to their ends. None of them may
 * penetrate. */
void rsv_rush_fly(const resolver *tick, rush_wave *wave, const uint32_t *shots, uint32_t count);

void rsv_rush_land_next(const resolver *tick, rush_wave *wave);

/* Flies one and lands it at `fraction` of the tick, and leaves a wave that is waiting as it is. */
void rsv_rush_alone(const resolver *tick, projectile shell, float fraction);

#endif
