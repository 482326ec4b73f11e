/* Combat counts time in whole parts of a tick, so that sums never drift and never round. */
#ifndef RSV_COMBAT_CLOCK_H
#define RSV_COMBAT_CLOCK_H

#include <math.h>
#include <stdint.h>

/* A time or a duration, in 2^-24 of a tick. */
typedef uint64_t subticks;

#define ONE_TICK ((subticks)1 << 24)
#define NEVER    UINT64_MAX

/* Rounded to 1/4096 of a tick, so that 0.7f seconds at 60 Hz are 42 ticks and not a hair less. */
static inline subticks subticks_of_seconds(float seconds, float ticks_per_second)
{
    return (subticks)((double)seconds * (double)ticks_per_second * 4096.0 + 0.5) *
           (ONE_TICK / 4096);
}

/* Rounded up, so that no round ever comes sooner than the rate allows. */
static inline subticks subticks_between_rounds(float rounds_per_minute, float ticks_per_second)
{
    double ticks = 60.0 * (double)ticks_per_second / (double)rounds_per_minute;
    return (subticks)ceil(ticks * (double)ONE_TICK);
}

static inline subticks subticks_of_fraction(float fraction)
{
    return (subticks)(int32_t)(fraction * (float)ONE_TICK);
}

static inline float subticks_in_ticks(subticks span)
{
    return (float)(int64_t)span * (1.0f / (float)ONE_TICK);
}

static inline subticks later_of(subticks a, subticks b)
{
    return a > b ? a : b;
}

static inline subticks earlier_of(subticks a, subticks b)
{
    return a < b ? a : b;
}

#endif
