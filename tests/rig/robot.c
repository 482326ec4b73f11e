#include "tests/rig/robot.h"

#include <string.h>

#include "tests/support/check.h"
#include "tests/support/scene.h"

static void build_bones(robot *made)
{
    static const rsv_rig_bone bones[ROBOT_BONES] = {
        {"hips", RSV_BONE_ROOT, .rest = {{0, 1, 0}, {0.5f, 0.5f, 0.5f, 0.5f}}},
        {"leg", ROBOT_HIPS, .rest = {{0, 0.9f, 0}, {0, 0, 0, 1}}},
        {"spine", ROBOT_HIPS, .rest = {{0, 1.2f, 0}, {1, 0, 0, 1}}},
        {"head", ROBOT_SPINE, .rest = {{0, 1.6f, 0}, {0, 0, 0, 1}}},
        {"upper arm", ROBOT_SPINE, .rest = {{0.2f, 1.5f, 0}, {1, 2, 3, 4}}},
        {"forearm", ROBOT_UPPER_ARM, .rest = {{0.5f, 1.5f, 0}, {0, 1, 0, 0}}},
        {"hand", ROBOT_FOREARM, .rest = {{0.9f, 1.5f, 0}, {0, 0, 0, 1}}},
        {"finger", ROBOT_HAND, .rest = {{1, 1.5f, 0}, {0, 0, 0, 1}}}};
    for (uint32_t i = 0; i < ROBOT_BONES; i++) {
        made->bones[i] = bones[i];
        made->rest[i] = bones[i].rest;
    }
}

static void build_poses(robot *made)
{
    static const char *const names[ROBOT_KEYS] = {"up", "high", "low"};
    static const float aims[ROBOT_KEYS] = {90, 30, -30}, turns[ROBOT_KEYS] = {0, 40, -20};
    for (uint32_t i = 0; i < ROBOT_KEYS; i++) {
        rsv_transform *pose = made->poses[i];
        memcpy(pose, made->rest, sizeof made->rest);
        pose[ROBOT_HEAD].rotation = pose[ROBOT_LEG].rotation = turn_about(xyz(0, 1, 0), turns[i]);
        made->keys[i] = (rsv_rig_key){names[i], pose, .angle = aims[i] * RSV_DEGREE};
    }
    for (uint32_t i = 0; i < COUNT_OF(made->hands); i++) {
        memcpy(made->hands[i], made->rest, sizeof made->rest);
        made->hands[i][ROBOT_FINGER].rotation = turn_about(xyz(0, 1, 0), 10 + 40 * (float)i);
    }
}

void robot_build(robot *made)
{
    build_bones(made);
    build_poses(made);
    made->weapons[ROBOT_PISTOL] = (rsv_rig_weapon){.offset = 0.5f,
                                                   .muzzle = {0, 0, 0.3f},
                                                   .grip = {{0, -0.1f, 0}, {0, -1, 0, 1}},
                                                   .hand_pose = made->hands[2]};
    made->weapons[ROBOT_LANCE] = (rsv_rig_weapon){.offset = 2};
    made->desc = (rsv_rig_desc){RSV_RIG_DESC_SIZES,
                                .bones = made->bones,
                                .keys = made->keys,
                                .weapons = made->weapons,
                                .bone_count = ROBOT_BONES,
                                .key_count = ROBOT_KEYS,
                                .weapon_count = COUNT_OF(made->weapons),
                                .waist = ROBOT_SPINE,
                                .hand = ROBOT_HAND,
                                .center_bone = RSV_BONE_ROOT,
                                .eye_bone = ROBOT_HEAD,
                                .center = ROBOT_SHOULDER,
                                .eye = {0, 0.1f, 0},
                                .relaxed_hand = made->hands[0],
                                .sprinting_hand = made->hands[1]};
}
