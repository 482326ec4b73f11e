#include "core/sim/common/affine.h"

sim_affine sim_affine_from_columns(const double matrix[16])
{
    sim_affine transform;
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 4; column++)
            transform.rows[row][column] = matrix[4 * column + row];
    return transform;
}

sim_affine sim_affine_from_trs(const double translation[3], const double rotation[4],
                               const double scale[3])
{
    double x = rotation[0], y = rotation[1], z = rotation[2], w = rotation[3];
    double norm = x * x + y * y + z * z + w * w;
    double s = norm != 0 ? 2 / norm : 0;
    sim_affine transform = {{{1 - s * (y * y + z * z), s * (x * y - z * w), s * (x * z + y * w)},
                             {s * (x * y + z * w), 1 - s * (x * x + z * z), s * (y * z - x * w)},
                             {s * (x * z - y * w), s * (y * z + x * w), 1 - s * (x * x + y * y)}}};
    for (int row = 0; row < 3; row++) {
        for (int column = 0; column < 3; column++)
            transform.rows[row][column] *= scale[column];
        transform.rows[row][3] = translation[row];
    }
    return transform;
}

sim_affine sim_affine_compose(const sim_affine *parent, const sim_affine *child)
{
    sim_affine product = {{{0}}};
    for (int row = 0; row < 3; row++) {
        for (int column = 0; column < 4; column++)
            for (int k = 0; k < 3; k++)
                product.rows[row][column] += parent->rows[row][k] * child->rows[k][column];
        product.rows[row][3] += parent->rows[row][3];
    }
    return product;
}

double sim_affine_determinant(const sim_affine *transform)
{
    const double(*m)[4] = transform->rows;
    double determinant = 0;
    for (int k = 0; k < 3; k++)
        determinant += m[0][k] * (m[1][(k + 1) % 3] * m[2][(k + 2) % 3] -
                                  m[1][(k + 2) % 3] * m[2][(k + 1) % 3]);
    return determinant;
}

rsv_vec3 sim_affine_point(const sim_affine *transform, rsv_vec3 point)
{
    float placed[3];
    for (int axis = 0; axis < 3; axis++) {
        const double *row = transform->rows[axis];
        placed[axis] = (float)(row[0] * point.x + row[1] * point.y + row[2] * point.z + row[3]);
    }
    return rsv_vec3_make(placed[0], placed[1], placed[2]);
}
