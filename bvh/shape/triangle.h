/* One triangle at a time. Rays meet them in kernel/triangles.h. */
#ifndef RSV_BVH_SHAPE_TRIANGLE_H
#define RSV_BVH_SHAPE_TRIANGLE_H

#include "bvh/backend.h"
#include "bvh/mesh_tree.h"
#include "bvh/shape/contact.h"
#include "bvh/shape/precise.h"

/* Toward its front, and twice its area long. */
BVH_INLINE d3 triangle_normal(rsv_vec3 a, rsv_vec3 b, rsv_vec3 c)
{
    return d3_cross(d3_sub(d3_of(b), d3_of(a)), d3_sub(d3_of(c), d3_of(a)));
}

/* These take the ray or the point in the mesh's frame, as the tree does, and scale it and the
 * triangle back up, since a sphere is round only there. That is also the frame of the answer. */

/* How far a sphere goes before it touches: 0 if it already does, NaN if it never will.
 * Past the ray's end, either NaN or the distance. */
float rsv_bvh_triangle_sweep(const bvh_triangle *triangle, rsv_vec3 scale, const bvh_ray *ray,
                             float radius);

/* To the point at `distance` along the ray. */
bvh_nearest rsv_bvh_triangle_nearest(const bvh_triangle *triangle, rsv_vec3 scale,
                                     const bvh_ray *ray, float distance);

#endif
