/* The gun, and the arm and the fingers that hold it. Everything is in the root's frame. */
#ifndef RSV_RIG_GUN_H
#define RSV_RIG_GUN_H

#include "core/rig/rig.h"

/* Puts the gun on the aim and the pose's hand on the gun. Returns RSV_RIG_FLIPPED and
 * RSV_RIG_OUT_OF_REACH, as they apply. */
uint32_t rsv_gun_aim(const rsv_rig *rig, const rig_weapon *weapon, body_aim aim, rsv_vec3 center,
                     rsv_vec3 shoulder, rsv_transform *pose, rsv_transform *gun);

/* Where the gun is when the hand carries it. */
rsv_transform rsv_gun_in_hand(const rig_weapon *weapon, const rsv_transform *hand);

void rsv_gun_pose_fingers(const rsv_rig *rig, uint32_t weapon, const float weights[HAND_POSES],
                          rsv_transform *pose);

#endif
