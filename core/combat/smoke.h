/* Clouds of smoke. The state holds them, and the world gets a sight occluder for each. */
#ifndef RSV_COMBAT_SMOKE_H
#define RSV_COMBAT_SMOKE_H

#include "core/combat/resolver.h"

void rsv_smoke_start(const resolver *tick, const cause *from, rsv_vec3 center, uint32_t id);

void rsv_smoke_age(const resolver *tick);

#endif
