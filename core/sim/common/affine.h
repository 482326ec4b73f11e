/* Affine transforms in doubles, so that a chain of them rounds to a float only once. */
#ifndef SIM_COMMON_AFFINE_H
#define SIM_COMMON_AFFINE_H

#include <raysalvo/toolkit.h>

typedef struct sim_affine {
    double rows[3][4];
} sim_affine;

#define SIM_AFFINE_IDENTITY ((sim_affine){{{1, 0, 0, 0}, {0, 1, 0, 0}, {0, 0, 1, 0}}})

/* From a 4 by 4 matrix that is stored column by column. Its last row is not read. */
sim_affine sim_affine_from_columns(const double matrix[16]);

/* Scales, then rotates, then translates. The quaternion is x, y, z, w, and of any length. */
sim_affine sim_affine_from_trs(const double translation[3], const double rotation[4],
                               const double scale[3]);

/* Applies `child` first. */
sim_affine sim_affine_compose(const sim_affine *parent, const sim_affine *child);

/* Negative if it mirrors. */
double sim_affine_determinant(const sim_affine *transform);

rsv_vec3 sim_affine_point(const sim_affine *transform, rsv_vec3 point);

#endif
