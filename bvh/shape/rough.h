/* A swept capsule or box in floats, for the kernels that rule out what it cannot touch. */
#ifndef RSV_BVH_SHAPE_ROUGH_H
#define RSV_BVH_SHAPE_ROUGH_H

#include <stdbool.h>

#include <raysalvo/base.h>

enum { BVH_ROUGH_PLANES = 3 };

/* Rounding tilts any plane, so what is flush with one may stray from it by this share of how far
 * away it is. */
#define BVH_FLUSH_SLOPE 0x1p-15f

/* A triangle is flush with it if the greatest dot(normal, corner) is from `lowest` to `highest`. */
typedef struct bvh_flush_plane {
    rsv_vec3 normal;
    float lowest, highest;
} bvh_flush_plane;

/* From its ray's origin, in a body's frame with a mesh's scale applied. */
typedef struct bvh_rough_shape {
    rsv_vec3 spans[3];
    uint32_t span_count;
    float radius; /* which also covers its skin, and the rounding of that origin */
    float core;   /* no less than how far its core reaches */
    float margin; /* with which it seeks a footing; 0 if it does not */
    float rounding;
    rsv_vec3 swell; /* half the size of its box */

    uint32_t plane_count; /* triangles that are flush with one of these do not count */
    bvh_flush_plane planes[BVH_ROUGH_PLANES];
} bvh_rough_shape;

#endif
