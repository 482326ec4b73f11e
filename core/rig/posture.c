#include "core/rig/posture.h"

#include <string.h>

void rsv_posture_graft(const rsv_rig *rig, rsv_transform *pose, const rsv_transform *animation)
{
    rsv_vec3 joint = rig->links[rig->waist].joint;
    rsv_vec3 shift =
        rsv_vec3_sub(point_on(&animation[rig->waist], joint), point_on(&pose[rig->waist], joint));
    for (uint32_t i = 0; i < rig->upper_count; i++)
        pose[rig->by_half[i]].position = rsv_vec3_add(pose[rig->by_half[i]].position, shift);
    for (uint32_t i = rig->upper_count; i < rig->bone_count; i++)
        pose[rig->by_half[i]] = animation[rig->by_half[i]];
}

static void pose_trunk(const rsv_rig *rig, const posture_order *order,
                       const rsv_transform *animation, rsv_transform *pose)
{
    if (order->still == 1) {
        rsv_sweep_sample(&rig->still, order->aim, pose);
        return;
    }
    rsv_sweep_sample(&rig->moving, order->aim, pose);
    if (order->animation)
        rsv_posture_graft(rig, pose, animation);
    if (order->still > 0) {
        rsv_transform still[RSV_MAX_RIG_BONES];
        rsv_sweep_sample(&rig->still, order->aim, still);
        rsv_skeleton_blend(rig->links, rig->bone_count, pose, still, smoothstep(order->still));
    }
}

static void mark_trunk(const rsv_rig *rig, const rsv_transform *pose, landmarks *marks)
{
    uint32_t upper_arm = rig->arm.upper.bone;
    marks->shoulder = point_on(&pose[upper_arm], rig->links[upper_arm].joint);
    marks->center = point_in_pose(pose, rig->center);
}

/* The gun keeps its top toward the sky, so it turns over where the aim passes the zenith. Tilting
 * the zenith and the nadir backward puts that flip just past vertical, and leaves the gun upright
 * for any horizontal aim, as in the middle of a turn. */
static rsv_vec3 gun_top(const rsv_rig *rig, body_aim aim, rsv_vec3 barrel)
{
    rsv_vec3 sky = rsv_vec3_along(rig->body.y, rig->body.x, -rig->flip_tilt * aim.up);
    rsv_vec3 top = rsv_vec3_cross(rsv_vec3_cross(barrel, sky), barrel);
    float square = rsv_vec3_dot(top, top);
    if (square < 1e-12f)
        return rsv_vec3_unit(rsv_vec3_cross(rig->body.z, barrel));
    return rsv_vec3_scale(top, 1 / sqrtf(square));
}

static uint32_t aim_gun(const rsv_rig *rig, const rig_weapon *weapon, body_aim aim,
                        rsv_transform *pose, landmarks *marks)
{
    rsv_transform *gun = &marks->gun;
    rsv_vec3 barrel = basis_apply(&rig->body, rsv_vec3_make(aim.forward, aim.up, aim.outward));
    gun->position = rsv_vec3_along(marks->center, barrel, weapon->offset);
    gun->rotation =
        rsv_quat_multiply(quat_from_axes(barrel, gun_top(rig, aim, barrel)), rig->to_xy);

    rsv_vec3 wrist = point_on(gun, weapon->wrist);
    bool reached = rsv_limb_reach(&rig->arm, rig->links, marks->shoulder, &wrist, pose);
    pose[rig->hand].rotation = rsv_quat_multiply(gun->rotation, weapon->grip.rotation);
    bone_pin(&pose[rig->hand], &rig->links[rig->hand], wrist);

    bool flipped = aim.forward + rig->flip_tilt * aim.up * aim.up < 0;
    return RSV_RIG_RESULT_OWNS_GUN | (flipped ? RSV_RIG_RESULT_FLIPPED : 0u) |
           (reached ? 0u : RSV_RIG_RESULT_OUT_OF_REACH);
}

static rsv_transform gun_in_hand(const rig_weapon *weapon, const rsv_transform *hand)
{
    rsv_quat rotation =
        rsv_quat_multiply(hand->rotation, rsv_quat_conjugate(weapon->grip.rotation));
    return (rsv_transform){rsv_vec3_sub(hand->position, rotate(rotation, weapon->grip.position)),
                           rotation};
}

/* The shorter arc may lead through the chest, so this one keeps to the side of the arm's home. */
static rsv_quat blend_segment(const limb_segment *segment, const rsv_transform *from,
                              const rsv_transform *to, float share)
{
    return quat_renormalise(
        quat_sum(quat_beside(from[segment->bone].rotation, segment->flat), 1 - share,
                 quat_beside(to[segment->bone].rotation, segment->flat), share));
}

static rsv_quat wrist_of(const rsv_rig *rig, const rsv_transform *pose)
{
    return rsv_quat_multiply(rsv_quat_conjugate(pose[rig->arm.lower.bone].rotation),
                             pose[rig->hand].rotation);
}

static void lower_arm(const rsv_rig *rig, rsv_transform *pose, const rsv_transform *animation,
                      float share)
{
    rsv_quat upper = blend_segment(&rig->arm.upper, pose, animation, share);
    rsv_quat lower = blend_segment(&rig->arm.lower, pose, animation, share);
    rsv_quat wrist = quat_nlerp(wrist_of(rig, pose), wrist_of(rig, animation), share);
    rsv_skeleton_blend(rig->links, rig->bone_count, pose, animation, share);

    const uint32_t bones[] = {rig->arm.upper.bone, rig->arm.lower.bone, rig->hand};
    const rsv_quat rotations[] = {upper, lower, rsv_quat_multiply(lower, wrist)};
    for (size_t i = 0; i < sizeof bones / sizeof *bones; i++) {
        pose[bones[i]].rotation = rotations[i];
        bone_hang(pose, rig->links, bones[i]);
    }
}

uint32_t rsv_posture_solve(const rsv_rig *rig, const posture_order *order, rsv_transform *pose,
                           landmarks *marks)
{
    const rig_weapon *weapon = &rig->weapons[order->weapon];
    const rsv_transform *animation = rig->rest;
    rsv_transform given[RSV_MAX_RIG_BONES];
    if (order->animation) {
        for (uint32_t i = 0; i < rig->bone_count; i++)
            given[i] = transform_renormalise(order->animation[i]);
        animation = given;
    }
    uint32_t flags = 0;
    if (order->raised > 0) {
        pose_trunk(rig, order, animation, pose);
        mark_trunk(rig, pose, marks);
        flags = aim_gun(rig, weapon, order->aim, pose, marks);
    } else {
        memcpy(pose, animation, rig->bone_count * sizeof *pose);
    }
    /* Until the arm is all the way up, the gun is the animation's. */
    if (order->raised < 1) {
        if (order->raised > 0)
            lower_arm(rig, pose, animation, 1 - smoothstep(order->raised));
        mark_trunk(rig, pose, marks);
        marks->gun = gun_in_hand(weapon, &pose[rig->hand]);
        flags = 0;
    }
    marks->muzzle = point_on(&marks->gun, weapon->muzzle);
    marks->eye = point_in_pose(pose, rig->eye);
    return flags;
}

void rsv_posture_curl_fingers(const rsv_rig *rig, uint32_t weapon, const float weights[HAND_POSES],
                              rsv_transform *pose)
{
    size_t count = rig->finger_count;
    const rsv_quat *relaxed = rig->finger_turns + HAND_RELAXED * count;
    const rsv_quat *sprinting = rig->finger_turns + HAND_SPRINTING * count;
    const rsv_quat *grip = rig->finger_turns + (HAND_GRIP + weapon) * count;
    for (size_t i = 0; i < count; i++) {
        rsv_quat turn =
            quat_sum(relaxed[i], weights[HAND_RELAXED], sprinting[i], weights[HAND_SPRINTING]);
        turn = quat_renormalise(quat_sum(turn, 1, grip[i], weights[HAND_GRIP]));
        uint32_t finger = rig->fingers[i];
        pose[finger].rotation = rsv_quat_multiply(pose[rig->links[finger].parent].rotation, turn);
        bone_hang(pose, rig->links, finger);
    }
}
