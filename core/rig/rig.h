/* What a rig works out once, at its creation. */
#ifndef RSV_RIG_RIG_H
#define RSV_RIG_RIG_H

#include "core/rig/limb.h"
#include "core/rig/sweep.h"

/* How far a lerp of two table rows may stray, as a share of the arm's length. */
#define LERP_TOLERANCE 4e-4f

/* What a step reports beside the bones. */
typedef struct landmarks {
    rsv_transform gun;
    rsv_vec3 muzzle, shoulder, center, eye;
} landmarks;

typedef struct rig_weapon {
    float offset;
    rsv_transform grip;     /* in the gun's frame */
    rsv_vec3 wrist, muzzle; /* likewise; the wrist is the hand's joint */
    landmarks lowered;      /* in the rest pose */
} rig_weapon;

/* The rows of rsv_rig.finger_turns. Weapon i's is HAND_GRIP + i. */
enum { HAND_RELAXED, HAND_SPRINTING, HAND_GRIP, HAND_POSES };

typedef struct point_on_bone {
    uint32_t bone; /* may be RSV_BONE_ROOT */
    rsv_vec3 point;
} point_on_bone;

static inline rsv_vec3 point_in_pose(const rsv_transform *pose, point_on_bone at)
{
    return at.bone == RSV_BONE_ROOT ? at.point : point_on(&pose[at.bone], at.point);
}

typedef struct presolved_row presolved_row;

struct rsv_rig {

    basis body;          /* forward, up and outward, which is the gun arm's side */
    rsv_vec3 turn_axis;  /* turns forward toward outward */
    rsv_quat to_xy;      /* takes forward to X, and up to Y */
    float outward_right; /* 1 if the gun arm is the right one, else -1 */

    float tolerance; /* LERP_TOLERANCE, as a length */
    float flip_tilt, cross_sine;
    float turn_speed, raise_time, settle_time, hand_time;

    uint32_t bone_count, weapon_count, finger_count, upper_count;
    uint32_t waist, hand;
    point_on_bone center, eye;
    two_bone_limb arm;
    pose_sweep moving, still; /* the first stands on the legs of the rest pose */

    bone_link *links;
    rsv_transform *rest;
    rig_weapon *weapons;
    presolved_row *presolved;
    uint32_t *by_half;      /* the upper body's bones, then the lower's */
    uint32_t *fingers;      /* the bones that hang from the gun arm, parents first */
    rsv_quat *finger_turns; /* a row of finger_count for each hand pose, each from its parent */
};

#endif
