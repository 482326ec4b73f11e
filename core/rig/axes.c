#include "core/rig/axes.h"

#include "core/base/maths.h"
#include "core/base/sized.h"

static const float SKEW_TOLERANCE = 1e-3f;

static rsv_vec3 direction_or(rsv_vec3 given, rsv_vec3 fallback)
{
    return vec3_is_zero(given) ? fallback : rsv_vec3_unit(given);
}

static rsv_status read_axes(const rsv_rig_desc *desc, game_axes *axes, rsv_error *error)
{
    float metre = or_default(desc->units_per_metre, 1);
    if (!in_range(metre, 1e-6f, 1e6f))
        return rsv_error_set(error, RSV_BAD_NUMBER, "units_per_metre must be from 1e-6 to 1e6");
    if (!vec3_is_finite(desc->up) || !vec3_is_finite(desc->forward) || !vec3_is_finite(desc->right))
        return rsv_error_set(error, RSV_BAD_NUMBER, "up, forward or right is NaN or infinite");

    rsv_vec3 up = direction_or(desc->up, rsv_vec3_make(0, 1, 0));
    rsv_vec3 forward = direction_or(desc->forward, rsv_vec3_make(0, 0, 1));
    if (fabsf(rsv_vec3_dot(up, forward)) > SKEW_TOLERANCE)
        return rsv_error_set(error, RSV_BAD_ARGUMENT,
                             "up and forward (by default +Y and +Z) are not at right angles");
    forward = rsv_vec3_unit(vec3_across(forward, up));

    rsv_vec3 right = rsv_vec3_cross(forward, up);
    float hand = rsv_vec3_dot(direction_or(desc->right, right), right);
    if (fabsf(hand) < 1 - SKEW_TOLERANCE)
        return rsv_error_set(error, RSV_BAD_ARGUMENT,
                             "right is not at right angles to up and forward");
    *axes = (game_axes){hand > 0 ? right : vec3_negate(right), up, forward, metre};
    return RSV_OK;
}

rsv_status rsv_rig_desc_read(const rsv_rig_desc *given, rsv_rig_desc *desc, game_axes *axes,
                             rsv_error *error)
{
    *desc = (rsv_rig_desc){RSV_RIG_DESC_SIZES};
    if (given) {
        rsv_rig_desc room;
        TRY(ACCEPT_DESCRIPTOR(rsv_rig_desc, given, &room, error));
        *desc = *given;
    }
    return read_axes(desc, axes, error);
}
