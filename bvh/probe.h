/* A probe: a ray or a swept sphere, in one tree's frame, with all that a walk needs of it. */
#ifndef RSV_BVH_PROBE_H
#define RSV_BVH_PROBE_H

#include "bvh/backend.h"
#include "bvh/simd/bits.h"
#include "bvh/tree.h"

typedef struct bvh_mesh_hit {
    float distance;
    uint32_t primitive; /* BVH_NO_PRIMITIVE for a miss */
    bvh_triangle triangle;
} bvh_mesh_hit;

/* Where in a node, in bytes, the planes are that the ray enters by and leaves by. */
typedef struct bvh_plane_rows {
    uint8_t enter[4], leave[4];
} bvh_plane_rows;

/* The axes turned round so that the ray's longest comes last, and where each is in a leaf. */
typedef struct bvh_shear_axes {
    uint8_t axis[4], row[4];
} bvh_shear_axes;

/* A node that a probe has met, and its children that the probe has yet to enter. */
typedef struct bvh_fork {
    alignas(32) uint16_t keys[BVH_WIDTH]; /* how far off each is, or KEY_NONE */
    const bvh_node *node;
    uint32_t waiting; /* a bit for each */
} bvh_fork;

/* The caller sets the ray, the root, and the last three. A step of a walk reads only the first two
 * cache lines. */
typedef struct bvh_probe {
    alignas(64) union {
        bvh_ray ray; /* the direction need not have length one */
        float ray_floats[2][4];
    };
    const bvh_node *root;
    const void *at;
    bvh_fork *top;

    /* Set by aim_probes. A plane at coordinate c on an axis is met at c * inverse + offset. */
    bvh_plane_rows planes;
    alignas(16) float inverse[4], enter_offset[4], leave_offset[4];
    bvh_shear_axes axes;
    float shear[2]; /* the direction on the first two of those axes, over that on the last */

    bvh_fork *bottom;
    bvh_link link;
    float stack_end;  /* no waiting child lies beyond this */
    bvh_mesh_hit hit; /* only a walk through a mesh changes it */

    rsv_vec3 swell;        /* the radius in the tree's frame, along each axis */
    float radius;          /* in world units */
    const rsv_vec3 *scale; /* from a mesh's frame to world units; only for a sphere */
} bvh_probe;

#endif
