/* Taylor series in doubles, built only from operations that IEEE 754 defines to the last bit.
 * rsv_spread's bits are promised across releases, so rsv_sin_cos may never change. */
#include "core/base/trigonometry.h"

#include <stdbool.h>
#include <string.h>

#include <raysalvo/toolkit.h>

static const double QUARTER_TURN = 1.5707963267948966;

void rsv_sin_cos_in_mode(float angle, float *sine, float *cosine)
{
    if (!(fabsf(angle) <= 1e6f)) {
        *sine = *cosine = NAN;
        return;
    }
    double turns = (double)angle * (1 / QUARTER_TURN);
    int32_t quarter = (int32_t)(turns + copysign(0.5, turns));
    double x = (double)angle - quarter * QUARTER_TURN, xx = x * x;
    double s =
        x * (1 + xx * (-1.0 / 6 + xx * (1.0 / 120 + xx * (-1.0 / 5040 + xx * (1.0 / 362880)))));
    double c =
        1 + xx * (-1.0 / 2 +
                  xx * (1.0 / 24 + xx * (-1.0 / 720 + xx * (1.0 / 40320 + xx * (-1.0 / 3628800)))));
    const double cycle[4] = {s, c, -s, -c};
    *sine = (float)cycle[(uint32_t)quarter % 4];
    *cosine = (float)cycle[((uint32_t)quarter + 1) % 4];
}

static float atan2_in_mode(float y, float x)
{
    double rise = fabs((double)y), run = fabs((double)x);
    if (rise == 0 && run == 0)
        return 0;
    /* Measured from the nearest multiple of 45 degrees, the tangent is at most tan(22.5). */
    const double tan_eighth = 0.41421356237309503;
    double angle, t;
    if (rise <= tan_eighth * run) {
        angle = 0;
        t = rise / run;
    } else if (run <= tan_eighth * rise) {
        angle = QUARTER_TURN;
        t = -run / rise;
    } else {
        angle = QUARTER_TURN / 2;
        t = (rise - run) / (rise + run);
    }
    static const double terms[] = {1.0 / 17, -1.0 / 15, 1.0 / 13, -1.0 / 11, 1.0 / 9,
                                   -1.0 / 7, 1.0 / 5,   -1.0 / 3, 1};
    double series = 0;
    for (size_t i = 0; i < sizeof terms / sizeof *terms; i++)
        series = series * (t * t) + terms[i];
    angle += t * series;
    return (float)copysign(x < 0 ? 2 * QUARTER_TURN - angle : angle, (double)y);
}

/* Asking the CPU for its mode would take half as long again as the series do. */
static bool rounds_to_nearest(void)
{
    const volatile double over_half_a_step = 0x1.8p-53;
    return (1 + over_half_a_step) + (-1 - over_half_a_step) == 0 && 1 + over_half_a_step > 1;
}

void rsv_sin_cos(float angle, float *sine, float *cosine)
{
    /* No number on the way is then subnormal or NaN, so nothing else of the mode matters. */
    uint32_t bits;
    memcpy(&bits, &angle, sizeof bits);
    const uint32_t exponent = bits >> 23 & 0xff;
    if (exponent > 64 && exponent < 0xff && rounds_to_nearest()) {
        rsv_sin_cos_in_mode(angle, sine, cosine);
        return;
    }
    uint64_t mode = rsv_float_mode_enter();
    /* Volatile here and below, or the compiler could put the arithmetic outside the mode. */
    volatile float given = angle;
    rsv_sin_cos_in_mode(given, sine, cosine);
    rsv_float_mode_leave(mode);
}

float rsv_atan2(float y, float x)
{
    uint64_t mode = rsv_float_mode_enter();
    volatile float rise = y, run = x;
    volatile float angle = atan2_in_mode(rise, run);
    rsv_float_mode_leave(mode);
    return angle;
}
