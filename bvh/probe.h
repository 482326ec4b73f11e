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
    uint32_t left;
} bvh_fork;

typedef struct bvh_probe {
    /* The caller's part. The direction need not have length one. */
    alignas(64) union {
        bvh_ray ray;
        float ray_floats[2][4];
    };
    rsv_vec3 swell; /* the radius in the tree's frame, along each axis */
    float radius;   /* in world units */
    const bvh_node *root;

    /* Set by aim_probes. A plane at coordinate c on an axis is met at c * inverse + offset. */
    bvh_shear_axes axes;
    float inverse[4], enter_offset[4], leave_offset[4];
    bvh_plane_rows planes;

    /* The walk's part. */
    const void *at;
    float shear[4]; /* the direction over its longest part */
    bvh_fork *top, *bottom;
    bvh_link link;
    float stack_end; /* no waiting child lies beyond this */
    bvh_mesh_hit hit;
    const rsv_vec3 *scale; /* from a mesh's frame to world units; the caller's, for a sphere */
} bvh_probe;

#endif
