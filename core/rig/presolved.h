/* The gun arm, solved in advance beside each row of the sweeps, for each weapon.
 *
 * Most ticks find a character with its arm down, or up with its aim in its body's plane. The pose
 * then depends on one angle, and a lerp of two rows stands in for the solver. */
#ifndef RSV_RIG_PRESOLVED_H
#define RSV_RIG_PRESOLVED_H

#include "core/rig/posture.h"

enum { PRESOLVED_ROWS_PER_WEAPON = 2 * (SWEEP_LAST_ROW + 1) }; /* moving, then still */

/* All floats, so that it can be lerped as one array. */
typedef struct arm_pose {
    rsv_transform upper, lower, hand;
    landmarks marks;
} arm_pose;

struct presolved_row {
    arm_pose arm;
    /* The gun's flags from here to the next row. Zero where a lerp would stray from the solver: at
     * the flip, and where the elbow locks. */
    uint32_t flags;
};

/* The rest of the rig must be complete. */
void rsv_presolved_bake(rsv_rig *rig);

/* What rsv_posture_solve gives, to within LERP_TOLERANCE. */
uint32_t rsv_presolved_pose(const rsv_rig *rig, const posture_order *order, rsv_transform *pose,
                            landmarks *marks);

#endif
