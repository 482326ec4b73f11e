#include "core/rig/humanoid_poses.h"

#include "core/rig/limb.h"

/* In degrees, but for the crouch. Twists and side bends are to the right, leans forward. */
typedef struct key_angles {
    const char *name;
    float aim;
    float twist, lean, side_bend; /* of the chest */
    float head_twist, head_lift;
    float arm_swing, elbow_bend; /* of the free arm, forward */
    float crouch;                /* metres, while still */
} key_angles;

/* The gun's shoulder leads an aim forward, and the chest opens toward the gun for one backward. */
static const key_angles KEY_ANGLES[HUMANOID_KEYS] = {
    {"forward", 0, -22, 6, 0, 0, 0, -18, 75, 0.04f},
    {"forward and up", 45, -15, -6, -3, 0, 38, -14, 60, 0.035f},
    {"up", 90, 8, -16, -8, 45, 64, 2, 45, 0.05f},
    {"back and up", 135, 62, -9, -3, 150, 40, 18, 55, 0.05f},
    {"back", 180, 82, -3, 0, 162, 0, 22, 70, 0.055f},
    {"back and down", 225, 62, 0, 11, 150, -38, 18, 65, 0.075f},
    {"down", 270, 4, 20, 13, 45, -62, -25, 60, 0.1f},
    {"forward and down", 315, -8, 18, 9, 0, -36, -26, 70, 0.07f}};

/* The share of the chest's turn that each bone below it takes. */
static const float BELLY_SHARE = 0.6f, STILL_PELVIS_SHARE = 0.35f;

/* Turns `from` toward `to`, whichever hand the axes have. */
static rsv_quat tip(rsv_vec3 from, rsv_vec3 to, float degrees)
{
    return rsv_quat_about(rsv_vec3_cross(from, to), degrees * RSV_DEGREE);
}

static rsv_quat trunk_turn(const game_axes *axes, const key_angles *key, float share)
{
    rsv_quat bend = rsv_quat_multiply(tip(axes->up, axes->forward, key->lean * share),
                                      tip(axes->up, axes->right, key->side_bend * share));
    return rsv_quat_multiply(bend, tip(axes->forward, axes->right, key->twist * share));
}

static void turn_upper_body(const game_axes *axes, const key_angles *key, rsv_transform *pose)
{
    rsv_quat chest = trunk_turn(axes, key, 1);
    pose[RSV_HUMANOID_BELLY].rotation = trunk_turn(axes, key, BELLY_SHARE);
    pose[RSV_HUMANOID_CHEST].rotation = chest;
    pose[RSV_HUMANOID_HEAD].rotation =
        rsv_quat_multiply(tip(axes->forward, axes->right, key->head_twist),
                          tip(axes->forward, axes->up, key->head_lift));

    rsv_quat clear_of_ribs = rsv_quat_multiply(chest, tip(axes->up, axes->right, 10));
    rsv_quat forearm = rsv_quat_multiply(
        clear_of_ribs, tip(axes->forward, axes->up, key->arm_swing + key->elbow_bend));
    pose[RSV_HUMANOID_LEFT_UPPER_ARM].rotation =
        rsv_quat_multiply(clear_of_ribs, tip(axes->forward, axes->up, key->arm_swing));
    pose[RSV_HUMANOID_LEFT_FOREARM].rotation = pose[RSV_HUMANOID_LEFT_HAND].rotation = forearm;
}

/* The feet stay where they are from key to key, so that they do not slide as the aim sweeps. */
static void plant_foot(const game_axes *axes, const rsv_rig_desc *desc, const bone_link *links,
                       uint32_t foot, rsv_vec3 ankle_metres, rsv_transform *pose)
{
    two_bone_limb leg =
        rsv_limb_make(desc, foot, vec3_negate(axes->up), axes->forward, axes->forward);
    rsv_vec3 hip = point_on(&pose[leg.upper.bone], links[leg.upper.bone].joint);
    rsv_vec3 ankle = axes_vector(axes, ankle_metres);
    rsv_limb_reach(&leg, links, hip, &ankle, pose);
    bone_pin(&pose[foot], &links[foot], ankle);
}

static void strike_pose(const game_axes *axes, const rsv_rig_desc *desc, const key_angles *key,
                        bool still, rsv_transform *pose)
{
    bone_link links[RSV_HUMANOID_BONE_COUNT];
    for (uint32_t i = 0; i < RSV_HUMANOID_BONE_COUNT; i++) {
        links[i] = rsv_skeleton_link(desc, i);
        pose[i] = bone_at(desc, i).rest;
    }
    turn_upper_body(axes, key, pose);
    if (still) {
        /* The hips go against the lean, to keep the weight over the feet. */
        rsv_transform *pelvis = &pose[RSV_HUMANOID_PELVIS];
        rsv_vec3 shift = axes_vector(axes, rsv_vec3_make(0, -key->crouch, -0.003f * key->lean));
        *pelvis = (rsv_transform){rsv_vec3_add(pelvis->position, shift),
                                  trunk_turn(axes, key, STILL_PELVIS_SHARE)};
    }
    for (uint32_t i = 0; i < RSV_HUMANOID_BONE_COUNT; i++)
        bone_hang(pose, links, i);
    if (still) {
        plant_foot(axes, desc, links, RSV_HUMANOID_RIGHT_FOOT, rsv_vec3_make(0.13f, 0.08f, -0.2f),
                   pose);
        plant_foot(axes, desc, links, RSV_HUMANOID_LEFT_FOOT, rsv_vec3_make(-0.12f, 0.08f, 0.16f),
                   pose);
    }
}

void rsv_humanoid_pose_keys(const game_axes *axes, const rsv_rig_desc *desc, bool still,
                            humanoid_keys *set)
{
    for (uint32_t i = 0; i < HUMANOID_KEYS; i++) {
        const key_angles *key = &KEY_ANGLES[i];
        strike_pose(axes, desc, key, still, set->poses[i]);
        set->keys[i] =
            (rsv_rig_key){.name = key->name, .pose = set->poses[i], .angle = key->aim * RSV_DEGREE};
    }
}
