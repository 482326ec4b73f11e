#ifndef RSV_SHOT_SPREAD_H
#define RSV_SHOT_SPREAD_H

#include <raysalvo/toolkit.h>

static inline bool is_spread(float spread)
{
    return spread >= 0 && spread <= RSV_PI;
}

/* rsv_spread, for an aim of length one and a valid spread above zero. */
rsv_vec3 rsv_spread_turn(rsv_vec3 aim, float spread, uint64_t seed, uint32_t pellet);

#endif
