/* Combat counts time in whole parts of a tick, so that sums never drift and never round. */
#ifndef RSV_COMBAT_CLOCK_H
#define RSV_COMBAT_CLOCK_H

#include <math.h>
#include <stdint.h>

typedef uint64_t moment;

#define ONE_TICK ((moment)1 << 24)
#define NEVER    UINT64_MAX

/* Rounded to 1/4096 of a tick, so that 0.7f seconds at 60 Hz are 42 ticks and not a hair less. */
static inline moment moment_of_seconds(float seconds, float ticks_per_second)
{
    return (moment)((double)seconds * (double)ticks_per_second * 4096.0 + 0.5) * (ONE_TICK / 4096);
}

/* Rounded up, so that no round ever comes sooner than the rate allows. */
static inline moment moment_between_rounds(float rounds_per_minute, float ticks_per_second)
{
    double ticks = 60.0 * (double)ticks_per_second / (double)rounds_per_minute;
    return (moment)ceil(ticks * (double)ONE_TICK);
}

static inline moment moment_of_fraction(float fraction)
{
    return (moment)(int32_t)(fraction * (float)ONE_TICK);
}

static inline float moment_in_ticks(moment span)
{
    return (float)(int64_t)span * (1.0f / (float)ONE_TICK);
}

static inline moment later_of(moment a, moment b)
{
    return a > b ? a : b;
}

static inline moment earlier_of(moment a, moment b)
{
    return a < b ? a : b;
}

#endif
