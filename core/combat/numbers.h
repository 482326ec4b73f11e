/* Small sums that all of combat shares. */
#ifndef RSV_COMBAT_NUMBERS_H
#define RSV_COMBAT_NUMBERS_H

#include "core/base/maths.h"

/* Far beyond any game's, and small enough that no product of them overflows. */
#define MAX_AMOUNT 1e9f
#define MAX_FACTOR 1e6f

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

static inline bool names_a_body(rsv_body_id body)
{
    return (body.index | body.generation) != 0;
}

#endif
