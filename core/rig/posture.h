/* From an aim and the state's weights to a pose, in the root's frame: the key poses, then the gun,
 * then the arm that reaches for it. */
#ifndef RSV_RIG_POSTURE_H
#define RSV_RIG_POSTURE_H

#include "core/rig/rig.h"

typedef struct posture_order {
    body_aim aim;
    float raised, still;
    uint32_t weapon;
    const rsv_transform *animation; /* as the game gave it; NULL for the rest pose */
} posture_order;

/* Returns a result's flags, those of the gun. */
uint32_t rsv_posture_solve(const rsv_rig *rig, const posture_order *order, rsv_transform *pose,
                           landmarks *marks);

/* Stands the pose's upper body on the animation's lower one. */
void rsv_posture_graft(const rsv_rig *rig, rsv_transform *pose, const rsv_transform *animation);

void rsv_posture_curl_fingers(const rsv_rig *rig, uint32_t weapon, const float weights[HAND_POSES],
                              rsv_transform *pose);

#endif
