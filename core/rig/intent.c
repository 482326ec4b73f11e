#include "core/rig/intent.h"

#include <string.h>

enum {
    RAISING_FLAGS = RSV_RIG_AIMING | RSV_RIG_TRIGGER | RSV_RIG_FIRING,
    KNOWN_FLAGS = RAISING_FLAGS | RSV_RIG_MOVING | RSV_RIG_SPRINTING | RSV_RIG_UNARMED
};

static const float DEFAULT_DEAD_ZONE = 0.25f;

/* Leaves `direction` alone if v is zero. Returns false if it is NaN or infinite. */
static inline bool read_direction(const basis *axes, rsv_vec3 v, rsv_vec3 *direction)
{
    float square = rsv_vec3_dot(v, v);
    if (square > 1e-30f && square < 1e30f)
        *direction = rsv_vec3_scale(basis_project(axes, v), 1 / sqrtf(square));
    else if (!vec3_is_zero(v))
        *direction = basis_project(axes, rsv_vec3_unit(v));
    return square <= FLT_MAX || vec3_is_finite(v);
}

static bool has_side_view_fields(const rsv_rig_input *input)
{
    static const rsv_rig_input none = {0};
    const size_t start = offsetof(rsv_rig_input, screen_right);
    const size_t end = offsetof(rsv_rig_input, dead_zone) + sizeof none.dead_zone;
    return memcmp((const char *)input + start, (const char *)&none + start, end - start) != 0;
}

static float stick_square(const float stick[2])
{
    return stick[0] * stick[0] + stick[1] * stick[1];
}

/* A stick is read against the screen, not the body, so it holds when the camera or gravity turns.
 */
static rsv_status read_sticks(const rsv_rig *rig, const rsv_rig_input *input, rig_intent *intent)
{
    float aim_square = stick_square(input->aim_stick),
          move_square = stick_square(input->move_stick);
    rsv_vec3 right = {0}, up = {0};
    if (!(aim_square + move_square <= FLT_MAX) || !in_range(input->dead_zone, 0, 1) ||
        !read_direction(&intent->axes, input->screen_right, &right) ||
        !read_direction(&intent->axes, input->screen_up, &up))
        return RSV_BAD_NUMBER;

    float dead_zone = or_default(input->dead_zone, DEFAULT_DEAD_ZONE);
    bool aims = aim_square > dead_zone * dead_zone;
    bool steers = vec3_is_zero(intent->aim) && (aims || move_square > dead_zone * dead_zone);
    intent->raise |= aims;
    if (vec3_is_zero(right) && vec3_is_zero(up))
        return steers ? RSV_NO_DIRECTION : RSV_OK;

    /* Forward, up and right are right-handed in any engine; outward may be left. */
    rsv_vec3 normal = rsv_vec3_cross(right, up);
    float sine = rsv_vec3_length(normal);
    if (sine < 1e-3f)
        return RSV_NO_DIRECTION;
    intent->to_camera = rsv_vec3_scale(normal, rig->outward_right / sine);
    if (steers) {
        const float *stick = aims ? input->aim_stick : input->move_stick;
        intent->aim = rsv_vec3_unit(rsv_vec3_along(rsv_vec3_scale(right, stick[0]), up, stick[1]));
    }
    return RSV_OK;
}

static rsv_status read_root(const rsv_rig *rig, const rsv_transform *root, rig_intent *intent)
{
    intent->axes = rig->body;
    intent->carried = !quat_is_zero(root->rotation);
    if (!intent->carried)
        return rsv_vec3_in_range(root->position) ? RSV_OK : RSV_BAD_NUMBER;
    rsv_status status = transform_status(*root);
    if (status)
        return status;
    rsv_quat turn = intent->carrier = quat_renormalise(root->rotation);
    intent->axes =
        (basis){rotate(turn, rig->body.x), rotate(turn, rig->body.y), rotate(turn, rig->body.z)};
    return RSV_OK;
}

rsv_status rsv_intent_read(const rsv_rig *rig, const rsv_rig_input *input, rig_intent *intent)
{
    if ((input->flags & ~(uint32_t)KNOWN_FLAGS) || input->weapon >= rig->weapon_count)
        return RSV_BAD_ARGUMENT;
    rsv_status status = read_root(rig, &input->root, intent);
    if (status)
        return status;
    intent->aim = intent->facing = intent->to_camera = (rsv_vec3){0};
    if (!read_direction(&intent->axes, input->aim, &intent->aim) ||
        !read_direction(&intent->axes, input->facing, &intent->facing))
        return RSV_BAD_NUMBER;
    intent->raise = (input->flags & RAISING_FLAGS) != 0;
    if (has_side_view_fields(input))
        status = read_sticks(rig, input, intent);
    intent->raise &= !(input->flags & RSV_RIG_UNARMED);
    return status;
}
