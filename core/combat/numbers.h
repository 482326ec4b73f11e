/* Small sums that all of combat shares. */
#ifndef RSV_COMBAT_NUMBERS_H
#define RSV_COMBAT_NUMBERS_H

#include <raysalvo/toolkit.h>

/* Unlike fminf and fmaxf, these are one instruction, and fix the sign of a zero. */
static inline float lesser(float a, float b)
{
    return a < b ? a : b;
}

static inline float greater(float a, float b)
{
    return a > b ? a : b;
}

static inline float clamped(float value, float least, float most)
{
    return lesser(greater(value, least), most);
}

static inline bool is_fraction(float value)
{
    return value >= 0.0f && value <= 1.0f;
}

/* One up to `full`, then falling in a line to zero at `gone`. */
static inline float fade(float distance, float full, float gone)
{
    if (distance <= full || isinf(gone))
        return 1.0f;
    return distance < gone ? (gone - distance) / (gone - full) : 0.0f;
}

static inline float distance_between(rsv_vec3 a, rsv_vec3 b)
{
    return rsv_vec3_length(rsv_vec3_sub(a, b));
}

static inline bool names_a_body(rsv_body_id body)
{
    return (body.index | body.generation) != 0;
}

#endif
