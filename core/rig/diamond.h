/* A measure of angle that needs no trigonometry: the way round the diamond |x| + |y| = 1, from 0 at
 * +X through 1 at +Y to 4. It orders directions as the angle does. */
#ifndef RSV_RIG_DIAMOND_H
#define RSV_RIG_DIAMOND_H

#include <float.h>
#include <math.h>

/* From 0 to 4, both included, even for no direction at all. */
static inline float diamond_angle(float x, float y)
{
    float half = 1 - x / (fabsf(x) + fabsf(y) + FLT_MIN);
    return 2 + copysignf(2 - half, -y);
}

static inline void diamond_direction(float angle, float *x, float *y)
{
    *x = fabsf(2 - angle) - 1;
    *y = copysignf(1 - fabsf(*x), 2 - angle);
}

#endif
