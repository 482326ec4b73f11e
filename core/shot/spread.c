/* Clients predict these bits, whichever release they were built with: nothing here may change. */
#include "core/shot/spread.h"

#include <raysalvo/shot.h>

#include "core/base/trigonometry.h"
#include "core/query/scratch.h"

/* SplitMix64's output function: neighbouring seeds come out unrelated. */
static uint64_t scramble(uint64_t seed)
{
    uint64_t bits = seed + 0x9e3779b97f4a7c15u;
    bits = (bits ^ bits >> 30) * 0xbf58476d1ce4e5b9u;
    bits = (bits ^ bits >> 27) * 0x94d049bb133111ebu;
    return bits ^ bits >> 31;
}

static float unit_interval(uint32_t bits)
{
    return (float)(bits >> 8) * 0x1p-24f;
}

rsv_vec3 rsv_spread_turn(rsv_vec3 aim, float spread, uint64_t seed, uint32_t pellet)
{
    /* The seed picks a point in the unit square, and the pellets step on from it by the inverse
     * powers of the plastic number, which leaves no clumps however many there are. */
    const uint64_t start = scramble(seed);
    const float share = unit_interval((uint32_t)(start >> 32) + pellet * 0xc13fa9a9u);
    const float turn = unit_interval((uint32_t)start + pellet * 0x91e10da5u);

    /* A cap's area goes by the squared sine of half its angle. */
    float half_sine, unused, sine, cosine;
    rsv_sin_cos_in_mode(spread / 2, &half_sine, &unused);
    rsv_sin_cos_in_mode(turn * (2 * RSV_PI), &sine, &cosine);
    const float area = least(share * (half_sine * half_sine), 1);
    const float forward = 1 - 2 * area, sideways = 2 * sqrtf(area * (1 - area));

    /* Two directions across the aim: Duff and others, "Building an Orthonormal Basis, Revisited".
     */
    const float side = aim.z < 0 ? -1.0f : 1.0f, a = -1 / (side + aim.z), b = aim.x * aim.y * a;
    const rsv_vec3 u = {1 + side * aim.x * aim.x * a, side * b, -side * aim.x};
    const rsv_vec3 v = {b, side + aim.y * aim.y * a, -aim.y};
    const rsv_vec3 across = rsv_vec3_along(rsv_vec3_scale(u, cosine), v, sine);
    return rsv_vec3_unit(rsv_vec3_along(rsv_vec3_scale(aim, forward), across, sideways));
}

rsv_vec3 rsv_spread(rsv_vec3 aim, float spread, uint64_t seed, uint32_t pellet)
{
    /* Volatile, so that the arithmetic stays between the two changes of mode. */
    volatile rsv_vec3 vector = aim;
    uint64_t float_mode = rsv_float_mode_enter();
    if (direction_status(vector) || !is_spread(spread))
        vector = (rsv_vec3){0, 0, 0};
    else if (spread > 0)
        vector = rsv_spread_turn(rsv_vec3_unit(vector), spread, seed, pellet);
    else
        vector = rsv_vec3_unit(vector);
    rsv_float_mode_leave(float_mode);
    return vector;
}
