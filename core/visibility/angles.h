/* Four angles at a time, to within 0.0002, which is enough for placing cameras. The bits are the
 * same on every CPU. */
#ifndef RSV_VISIBILITY_ANGLES_H
#define RSV_VISIBILITY_ANGLES_H

#include <float.h>

#include <raysalvo/toolkit.h>

#include "bvh/simd/quad.h"

/* x times a polynomial in its square. The highest term comes first. */
BVH_INLINE quad odd_polynomial(quad x, const float *terms, size_t count)
{
    const quad square = quad_mul(x, x);
    quad sum = quad_all(terms[0]);
    for (size_t i = 1; i < count; i++)
        sum = quad_add(quad_mul(sum, square), quad_all(terms[i]));
    return quad_mul(sum, x);
}

/* From -pi/2 to pi/2: Abramowitz and Stegun, "Handbook of Mathematical Functions", 4.3.96. */
BVH_INLINE quad acute_sines(quad angles)
{
    return odd_polynomial(angles, (const float[]){0.00761f, -0.16605f, 1}, 3);
}

/* These two take angles from -pi to pi. */
BVH_INLINE quad quad_sines(quad angles)
{
    const quad size = quad_abs(angles);
    return quad_times_sign(acute_sines(quad_min(size, quad_sub(quad_all(RSV_PI), size))), angles);
}

BVH_INLINE quad quad_cosines(quad angles)
{
    return acute_sines(quad_sub(quad_all(RSV_PI / 2), quad_abs(angles)));
}

/* Measured from the diagonal, a tangent lies between -1 and 1: the same book, 4.4.47. */
BVH_INLINE quad quad_atan2(quad y, quad x)
{
    static const float terms[] = {0.0208351f, -0.085133f, 0.180141f, -0.3302995f, 0.999866f};
    const quad run = quad_add(quad_abs(x), quad_all(FLT_MIN)), rise = quad_abs(y);
    const quad tangent = quad_div(quad_sub(run, rise), quad_add(run, rise));
    const quad from_y = quad_add(quad_all(RSV_PI / 4), odd_polynomial(tangent, terms, 5));
    return quad_times_sign(quad_sub(quad_all(RSV_PI / 2), quad_times_sign(from_y, x)), y);
}

#endif
