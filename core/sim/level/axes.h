/* How a file's coordinates, which are those that an editor shows, lie in the level's. */
#ifndef SIM_LEVEL_AXES_H
#define SIM_LEVEL_AXES_H

#include <raysalvo/toolkit.h>

enum { SIM_UP_DEFAULT, SIM_UP_X, SIM_UP_Y, SIM_UP_Z };

/* The two share their origin. */
typedef struct sim_file_axes {
    double unit;      /* metres in one unit of the file */
    rsv_vec3 axes[3]; /* where the file's +X, +Y and +Z point: each along an axis of the level */
} sim_file_axes;

/* Turns the axis `up` into Y. It never mirrors, so faces keep their fronts. */
rsv_vec3 sim_turn_up(rsv_vec3 point, uint32_t up);

/* Those of a file that is scaled by `unit` and turned by sim_turn_up. */
sim_file_axes sim_file_axes_make(double unit, uint32_t up);

/* A point of the level as the file has it. */
rsv_vec3 sim_file_point(const sim_file_axes *file, rsv_vec3 point);

#endif
