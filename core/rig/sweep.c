#include "core/rig/sweep.h"

#include <string.h>

/* Up to 15 degrees out of the body's plane, the arm alone follows the aim. */
static const float ARM_ALONE_SINE = 0.25881905f, ARM_ALONE_COSINE = 0.96592583f;

body_aim rsv_sweep_aim_at(float place)
{
    float forward, up;
    diamond_direction(place / SWEEP_QUARTER, &forward, &up);
    float length = sqrtf(forward * forward + up * up);
    return (body_aim){forward / length, up / length, 0};
}

float rsv_sweep_angle_between(float from, float to)
{
    const float turn = 2 * RSV_PI;
    float angle = fmodf(to - from, turn); /* exact, so the same in every libm */
    angle = angle < 0 ? angle + turn : angle;
    return angle < turn ? angle : 0;
}

static void copy_pose(const pose_sweep *sweep, const rsv_transform *given, rsv_transform *pose)
{
    for (uint32_t i = 0; i < sweep->bone_count; i++)
        pose[i] = transform_renormalise(given[i]);
}

static void blend_keys(const pose_sweep *sweep, const key_set *keys, float angle,
                       rsv_transform *pose)
{
    const rsv_transform *before = key_at(keys, 0).pose, *after = before;
    float behind = INFINITY, ahead = INFINITY;
    for (uint32_t i = 0; i < keys->count; i++) {
        const rsv_rig_key key = key_at(keys, i);
        float since = rsv_sweep_angle_between(key.angle, angle), until = 2 * RSV_PI - since;
        if (since < behind) {
            behind = since;
            before = key.pose;
        }
        if (until < ahead) {
            ahead = until;
            after = key.pose;
        }
    }
    rsv_transform next[RSV_MAX_RIG_BONES];
    copy_pose(sweep, before, pose);
    copy_pose(sweep, after, next);
    rsv_skeleton_blend(sweep->links, sweep->bone_count, pose, next, behind / (behind + ahead));
}

static void mend_joints(const pose_sweep *sweep, rsv_transform *pose)
{
    for (uint32_t i = 0; i < sweep->bone_count; i++) {
        pose[i].rotation = quat_renormalise(pose[i].rotation);
        bone_hang(pose, sweep->links, i);
    }
}

static bool lerp_parts_a_joint(const pose_sweep *sweep, uint32_t row, float tolerance)
{
    rsv_transform pose[RSV_MAX_RIG_BONES];
    rsv_sweep_lerp(sweep, (sweep_place){row, 0.5f}, pose);
    for (uint32_t i = 0; i < sweep->bone_count; i++) {
        rsv_transform lerped = pose[i];
        bone_hang(pose, sweep->links, i);
        if (rsv_vec3_distance(lerped.position, pose[i].position) > tolerance)
            return true;
        pose[i] = lerped;
    }
    return false;
}

void rsv_sweep_bake(pose_sweep *sweep, const key_set *keys, float tolerance)
{
    for (uint32_t row = 0; row <= SWEEP_LAST_ROW; row++) {
        body_aim aim = rsv_sweep_aim_at((float)row);
        rsv_transform *pose = sweep_row(sweep, row);
        blend_keys(sweep, keys, rsv_atan2(aim.up, aim.forward), pose);
        for (uint32_t i = 0; row > 0 && i < sweep->bone_count; i++)
            pose[i].rotation = quat_beside(pose[i].rotation, sweep_row(sweep, row - 1)[i].rotation);
    }
    for (uint32_t row = 0; row < SWEEP_LAST_ROW && !sweep->coarse; row++)
        sweep->coarse = lerp_parts_a_joint(sweep, row, tolerance);

    rsv_transform *side = sweep_row(sweep, SWEEP_SIDE_ROW);
    memcpy(side, sweep_row(sweep, 0), sweep->bone_count * sizeof *side);
    rsv_skeleton_blend(sweep->links, sweep->bone_count, side, sweep_row(sweep, SWEEP_LAST_ROW / 2),
                       0.5f);
}

void rsv_sweep_lerp(const pose_sweep *sweep, sweep_place place, rsv_transform *pose)
{
    lerp_floats(pose, sweep_row(sweep, place.row), sweep_row(sweep, place.row + 1),
                sweep->bone_count * sizeof *pose, place.share);
    if (sweep->coarse)
        mend_joints(sweep, pose);
}

void rsv_sweep_sample(const pose_sweep *sweep, body_aim aim, rsv_transform *pose)
{
    rsv_sweep_lerp(sweep, sweep_place_of(aim), pose);
    /* Straight out to the side the aim has no angle, so the rows' weight must be gone by there. */
    if (aim.outward > ARM_ALONE_SINE) {
        float in_plane = sqrtf(aim.forward * aim.forward + aim.up * aim.up);
        rsv_skeleton_blend(sweep->links, sweep->bone_count, pose, sweep_row(sweep, SWEEP_SIDE_ROW),
                           1 - in_plane / ARM_ALONE_COSINE);
    }
}
