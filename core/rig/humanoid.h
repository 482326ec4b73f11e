/* The ready humanoid, as a descriptor that a user could have written. */
#ifndef RSV_RIG_HUMANOID_H
#define RSV_RIG_HUMANOID_H

#include "core/rig/humanoid_poses.h"
#include "core/rig/records.h"

typedef struct humanoid {
    rsv_rig_bone bones[RSV_HUMANOID_BONE_COUNT];
    humanoid_keys moving, still;
} humanoid;

/* Gives `desc` the humanoid's skeleton, and `keys` its key poses unless there are some. They live
 * in `ready`. */
void rsv_humanoid_describe(const game_axes *axes, humanoid *ready, rsv_rig_desc *desc,
                           key_sets *keys);

#endif
