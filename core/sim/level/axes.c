#include "core/sim/level/axes.h"

rsv_vec3 sim_turn_up(rsv_vec3 point, uint32_t up)
{
    if (up == SIM_UP_X)
        return rsv_vec3_make(-point.y, point.x, point.z);
    return up == SIM_UP_Z ? rsv_vec3_make(point.x, point.z, -point.y) : point;
}

sim_file_axes sim_file_axes_make(double unit, uint32_t up)
{
    return (sim_file_axes){unit,
                           {sim_turn_up(rsv_vec3_make(1, 0, 0), up),
                            sim_turn_up(rsv_vec3_make(0, 1, 0), up),
                            sim_turn_up(rsv_vec3_make(0, 0, 1), up)}};
}

/* Adding zero turns -0 into 0, which is how people write it. */
rsv_vec3 sim_file_point(const sim_file_axes *file, rsv_vec3 point)
{
    float along[3];
    for (int axis = 0; axis < 3; axis++)
        along[axis] = (float)(rsv_vec3_dot(point, file->axes[axis]) / file->unit + 0);
    return rsv_vec3_make(along[0], along[1], along[2]);
}
