/* A user's own skeleton, as unlike the humanoid as can be: bones at their joints, each with a frame
 * of its own, and the gun in a left arm of 0.3 m and 0.4 m that is straight out to the side at
 * rest. Its keys turn only the head and the leg, so the shoulder stays at ROBOT_SHOULDER, which is
 * also the centre of the sweep. */
#ifndef TESTS_RIG_ROBOT_H
#define TESTS_RIG_ROBOT_H

#include <raysalvo/rig.h>

enum {
    ROBOT_HIPS,
    ROBOT_LEG,
    ROBOT_SPINE,
    ROBOT_HEAD,
    ROBOT_UPPER_ARM,
    ROBOT_FOREARM,
    ROBOT_HAND,
    ROBOT_FINGER,
    ROBOT_BONES
};

#define ROBOT_SHOULDER ((rsv_vec3){0.2f, 1.5f, 0})

enum { ROBOT_KEYS = 3, ROBOT_PISTOL = 0, ROBOT_LANCE = 1 };

typedef struct robot {
    rsv_rig_desc desc;
    rsv_rig_bone bones[ROBOT_BONES];
    rsv_transform rest[ROBOT_BONES];
    /* At 90, 30 and -30 degrees. They turn the head and the leg about Y by 0, 40 and -20. */
    rsv_rig_key keys[ROBOT_KEYS];
    rsv_transform poses[ROBOT_KEYS][ROBOT_BONES];
    /* The pistol stands 0.5 m out, with its grip 0.1 m below. The lance is out of reach. */
    rsv_rig_weapon weapons[2];
    /* They turn the finger about Y by 10 (relaxed), 50 (sprinting) and 90 degrees (the pistol). */
    rsv_transform hands[3][ROBOT_BONES];
} robot;

/* It must then stay where it is. */
void robot_build(robot *made);

#endif
