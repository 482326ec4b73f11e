/* The humanoid's key poses: a one-handed aim. */
#ifndef RSV_RIG_HUMANOID_POSES_H
#define RSV_RIG_HUMANOID_POSES_H

#include <stdbool.h>

#include "core/rig/axes.h"

enum { HUMANOID_KEYS = 8 };

typedef struct humanoid_keys {
    rsv_rig_key keys[HUMANOID_KEYS];
    rsv_transform poses[HUMANOID_KEYS][RSV_HUMANOID_BONE_COUNT];
} humanoid_keys;

/* `desc` has the humanoid's bones. While `still`, the hips and the legs join in. */
void rsv_humanoid_pose_keys(const game_axes *axes, const rsv_rig_desc *desc, bool still,
                            humanoid_keys *set);

#endif
