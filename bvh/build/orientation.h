/* Which side of a plane a point is on, without error. */
#ifndef RSV_BVH_BUILD_ORIENTATION_H
#define RSV_BVH_BUILD_ORIENTATION_H

#include <raysalvo/base.h>

/* About six times the volume of the tetrahedron, with the exact sign: positive if `point` is in
 * front of the triangle, and zero only if it is in its plane. */
double rsv_bvh_orientation(rsv_vec3 a, rsv_vec3 b, rsv_vec3 c, rsv_vec3 point);

#endif
