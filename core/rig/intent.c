#include "core/rig/intent.h"

enum {
    RAISING_FLAGS = RSV_RIG_AIMING | RSV_RIG_TRIGGER | RSV_RIG_FIRING,
    KNOWN_FLAGS = RAISING_FLAGS | RSV_RIG_MOVING | RSV_RIG_SPRINTING | RSV_RIG_UNARMED
};

static const float DEFAULT_DEAD_ZONE = 0.25f;

/* Adding zero times each number gives zero unless one is NaN or infinite, in a single branch. */
static bool directions_are_finite(const rsv_rig_input *input)
{
    rsv_vec3 sum = rsv_vec3_along(rsv_vec3_scale(input->aim, 0), input->facing, 0);
    sum = rsv_vec3_along(rsv_vec3_along(sum, input->screen_right, 0), input->screen_up, 0);
    return sum.x + sum.y + sum.z == 0;
}

static bool stick_is_out(const float stick[2], float dead_zone)
{
    return stick[0] * stick[0] + stick[1] * stick[1] > dead_zone * dead_zone;
}

static bool stick_is_sane(const float stick[2])
{
    return fabsf(stick[0]) + fabsf(stick[1]) <= RSV_MAX_COORDINATE;
}

static rsv_status check(const rsv_rig *rig, const rsv_rig_input *input)
{
    if ((input->flags & ~(uint32_t)KNOWN_FLAGS) || input->weapon >= rig->weapon_count)
        return RSV_BAD_ARGUMENT;
    if (!directions_are_finite(input) || !stick_is_sane(input->move_stick) ||
        !stick_is_sane(input->aim_stick) || !in_range(input->dead_zone, 0, 1) ||
        !rsv_vec3_in_range(input->root.position))
        return RSV_BAD_NUMBER;
    return quat_is_zero(input->root.rotation) ? RSV_OK : transform_status(input->root);
}

static rsv_vec3 direction_in(const frame *axes, rsv_vec3 v)
{
    return vec3_is_zero(v) ? v : frame_resolve(axes, rsv_vec3_unit(v));
}

/* A stick is read against the screen, not the body, so it holds when the camera or gravity turns.
 */
static rsv_status read_sticks(const rsv_rig *rig, const rsv_rig_input *input, const frame *axes,
                              rig_intent *intent)
{
    float dead_zone = or_default(input->dead_zone, DEFAULT_DEAD_ZONE);
    bool aims = stick_is_out(input->aim_stick, dead_zone);
    const float *stick = aims ? input->aim_stick : input->move_stick;
    bool steers = vec3_is_zero(input->aim) && stick_is_out(stick, dead_zone);
    intent->raise |= aims;
    if (vec3_is_zero(input->screen_right) && vec3_is_zero(input->screen_up))
        return steers ? RSV_NO_DIRECTION : RSV_OK;

    rsv_vec3 right = rsv_vec3_unit(input->screen_right), up = rsv_vec3_unit(input->screen_up);
    rsv_vec3 normal = rsv_vec3_scale(rsv_vec3_cross(right, up), rig->handedness);
    if (rsv_vec3_dot(normal, normal) < 1e-6f)
        return RSV_NO_DIRECTION;
    intent->to_camera = direction_in(axes, normal);
    if (steers)
        intent->aim =
            direction_in(axes, rsv_vec3_along(rsv_vec3_scale(right, stick[0]), up, stick[1]));
    return RSV_OK;
}

rsv_status rsv_intent_read(const rsv_rig *rig, const rsv_rig_input *input, rig_intent *intent)
{
    rsv_status status = check(rig, input);
    if (status)
        return status;

    rsv_quat carrier = NO_ROTATION;
    frame axes = rig->body;
    if (!quat_is_zero(input->root.rotation)) {
        carrier = quat_unit(input->root.rotation);
        axes = (frame){rotate(carrier, axes.x), rotate(carrier, axes.y), rotate(carrier, axes.z)};
    }
    *intent = (rig_intent){.carrier = carrier,
                           .aim = direction_in(&axes, input->aim),
                           .facing = direction_in(&axes, input->facing),
                           .raise = (input->flags & RAISING_FLAGS) != 0};
    status = read_sticks(rig, input, &axes, intent);
    intent->raise &= !(input->flags & RSV_RIG_UNARMED);
    return status;
}
