#include "core/rig/gun.h"

/* The gun keeps its top toward the sky, so it turns over where the aim passes the zenith. Tilting
 * the zenith and the nadir backward puts that flip just past vertical, and leaves the gun upright
 * for any level aim, as in the middle of a turn. */
static rsv_vec3 gun_top(const rsv_rig *rig, body_aim aim, rsv_vec3 barrel)
{
    rsv_vec3 sky = rsv_vec3_along(rig->body.y, rig->body.x, -rig->flip_tilt * aim.up);
    rsv_vec3 top = rsv_vec3_cross(rsv_vec3_cross(barrel, sky), barrel);
    float square = rsv_vec3_dot(top, top);
    if (square < 1e-12f)
        return rsv_vec3_unit(rsv_vec3_cross(rig->body.z, barrel));
    return rsv_vec3_scale(top, 1 / sqrtf(square));
}

uint32_t rsv_gun_aim(const rsv_rig *rig, const rig_weapon *weapon, body_aim aim, rsv_vec3 center,
                     rsv_vec3 shoulder, rsv_transform *pose, rsv_transform *gun)
{
    rsv_vec3 barrel = frame_apply(&rig->body, rsv_vec3_make(aim.forward, aim.up, aim.outward));
    gun->position = rsv_vec3_along(center, barrel, weapon->offset);
    gun->rotation = quat_multiply(quat_from_axes(barrel, gun_top(rig, aim, barrel)), rig->to_xy);

    rsv_vec3 wrist = point_on(gun, weapon->wrist);
    bool reached = rsv_limb_reach(&rig->arm, rig->links, shoulder, &wrist, pose);
    pose[rig->hand].rotation = quat_multiply(gun->rotation, weapon->grip.rotation);
    bone_pin(&pose[rig->hand], &rig->links[rig->hand], wrist);

    bool flipped = aim.forward + rig->flip_tilt * aim.up * aim.up < 0;
    return (flipped ? RSV_RIG_FLIPPED : 0u) | (reached ? 0u : RSV_RIG_OUT_OF_REACH);
}

rsv_transform rsv_gun_in_hand(const rig_weapon *weapon, const rsv_transform *hand)
{
    rsv_quat rotation = quat_multiply(hand->rotation, quat_inverse(weapon->grip.rotation));
    return (rsv_transform){rsv_vec3_sub(hand->position, rotate(rotation, weapon->grip.position)),
                           rotation};
}

void rsv_gun_pose_fingers(const rsv_rig *rig, uint32_t weapon, const float weights[HAND_POSES],
                          rsv_transform *pose)
{
    size_t count = rig->finger_count;
    const rsv_quat *relaxed = rig->finger_turns + HAND_RELAXED * count;
    const rsv_quat *sprinting = rig->finger_turns + HAND_SPRINTING * count;
    const rsv_quat *grip = rig->finger_turns + (HAND_GRIP + weapon) * count;
    for (size_t i = 0; i < count; i++) {
        rsv_quat turn =
            quat_sum(relaxed[i], weights[HAND_RELAXED], sprinting[i], weights[HAND_SPRINTING]);
        turn = quat_unit(quat_sum(turn, 1, grip[i], weights[HAND_GRIP]));
        uint32_t finger = rig->fingers[i];
        pose[finger].rotation = quat_multiply(pose[rig->links[finger].parent].rotation, turn);
        bone_hang(pose, rig->links, finger);
    }
}
