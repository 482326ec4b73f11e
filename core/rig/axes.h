/* The game's axes and unit. */
#ifndef RSV_RIG_AXES_H
#define RSV_RIG_AXES_H

#include <raysalvo/rig.h>
#include <raysalvo/toolkit.h>

/* Of length one, and at right angles. */
typedef struct game_axes {
    rsv_vec3 right, up, forward;
    float metre;
} game_axes;

/* From metres to the right, up and forward. */
static inline rsv_vec3 axes_vector(const game_axes *axes, rsv_vec3 metres)
{
    rsv_vec3 sum = rsv_vec3_along(rsv_vec3_scale(axes->right, metres.x), axes->up, metres.y);
    return rsv_vec3_scale(rsv_vec3_along(sum, axes->forward, metres.z), axes->metre);
}

/* Copies `given`, which may be NULL, with every field. Checks its size, axes and unit, and fills in
 * the defaults of the last two. */
rsv_status rsv_rig_desc_read(const rsv_rig_desc *given, rsv_rig_desc *desc, game_axes *axes,
                             rsv_error *error);

#endif
