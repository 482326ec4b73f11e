#ifndef RSV_BVH_SHAPE_CONTACT_H
#define RSV_BVH_SHAPE_CONTACT_H

#include <raysalvo/base.h>

/* Where a ray or a swept sphere meets a hitbox. */
typedef struct bvh_contact {
    float distance; /* 0 if it starts inside, and INFINITY for a miss */
    float exit;
    uint32_t primitive;
    rsv_vec3 normal; /* outward, of any length; means nothing at distance 0 */
} bvh_contact;

/* The point of a shape that is nearest to another. */
typedef struct bvh_nearest {
    float distance; /* 0 from inside, where the other point is its own nearest */
    rsv_vec3 point;
    rsv_vec3 normal; /* toward the other point, or the quickest way out; of length one */
} bvh_nearest;

#endif
