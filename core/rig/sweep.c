#include "core/rig/sweep.h"

#include <string.h>

#include "core/rig/diamond.h"

enum { LAST_ROW = 4 * SWEEP_QUARTER, SIDE_ROW = LAST_ROW + 1 };

/* Up to 15 degrees out of the body's plane, the arm alone follows the aim. */
static const float ARM_ALONE_SINE = 0.25881905f, ARM_ALONE_COSINE = 0.96592583f;

static rsv_transform *row_of(const pose_sweep *sweep, uint32_t row)
{
    return sweep->rows + (size_t)row * sweep->bone_count;
}

float rsv_sweep_angle_between(float from, float to)
{
    const float turn = 2 * RSV_PI;
    float angle = fmodf(to - from, turn); /* exact, so the same in every libm */
    angle = angle < 0 ? angle + turn : angle;
    return angle < turn ? angle : 0;
}

static void copy_key(const pose_sweep *sweep, const rsv_rig_key *key, rsv_transform *pose)
{
    for (uint32_t i = 0; i < sweep->bone_count; i++)
        pose[i] = transform_unit(key->pose[i]);
}

static void blend_keys(const pose_sweep *sweep, const rsv_rig_key *keys, uint32_t key_count,
                       float angle, rsv_transform *pose)
{
    const rsv_rig_key *before = keys, *after = keys;
    float behind = INFINITY, ahead = INFINITY;
    for (const rsv_rig_key *key = keys; key < keys + key_count; key++) {
        float since = rsv_sweep_angle_between(key->angle, angle), until = 2 * RSV_PI - since;
        if (since < behind) {
            behind = since;
            before = key;
        }
        if (until < ahead) {
            ahead = until;
            after = key;
        }
    }
    rsv_transform next[RSV_MAX_RIG_BONES];
    copy_key(sweep, before, pose);
    copy_key(sweep, after, next);
    rsv_skeleton_blend(sweep->links, sweep->bone_count, pose, next, behind / (behind + ahead));
}

void rsv_sweep_bake(const pose_sweep *sweep, const rsv_rig_key *keys, uint32_t key_count)
{
    for (uint32_t row = 0; row <= LAST_ROW; row++) {
        float forward, up;
        diamond_direction((float)row / SWEEP_QUARTER, &forward, &up);
        rsv_transform *pose = row_of(sweep, row);
        blend_keys(sweep, keys, key_count, rsv_atan2(up, forward), pose);
        for (uint32_t i = 0; row > 0 && i < sweep->bone_count; i++)
            pose[i].rotation = quat_beside(pose[i].rotation, row_of(sweep, row - 1)[i].rotation);
    }
    rsv_transform *side = row_of(sweep, SIDE_ROW);
    memcpy(side, row_of(sweep, 0), sweep->bone_count * sizeof *side);
    rsv_skeleton_blend(sweep->links, sweep->bone_count, side, row_of(sweep, LAST_ROW / 2), 0.5f);
}

/* One loop over all the floats, which compilers vectorise. */
static void lerp_floats(float *restrict blend, const float *restrict from, const float *restrict to,
                        size_t count, float share)
{
    for (size_t i = 0; i < count; i++)
        blend[i] = from[i] + (to[i] - from[i]) * share;
}

void rsv_sweep_sample(const pose_sweep *sweep, body_aim aim, rsv_transform *pose)
{
    float place = diamond_angle(aim.forward, aim.up) * SWEEP_QUARTER;
    uint32_t row = (uint32_t)glm_min(place, LAST_ROW - 1);
    lerp_floats((float *)pose, (const float *)row_of(sweep, row),
                (const float *)row_of(sweep, row + 1),
                sweep->bone_count * (sizeof *pose / sizeof(float)), place - (float)row);

    /* Straight out to the side the aim has no angle, so the rows' weight must be gone by there. */
    if (aim.outward > ARM_ALONE_SINE) {
        float in_plane = sqrtf(aim.forward * aim.forward + aim.up * aim.up);
        rsv_skeleton_blend(sweep->links, sweep->bone_count, pose, row_of(sweep, SIDE_ROW),
                           1 - in_plane / ARM_ALONE_COSINE);
    }
}
