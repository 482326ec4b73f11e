/* A probe: a ray or a swept sphere, in one tree's frame, with all that a walk needs of it. */
#ifndef RSV_BVH_PROBE_H
#define RSV_BVH_PROBE_H

#include "bvh/backend.h"
#include "bvh/simd/bits.h"
#include "bvh/tree.h"

/* Keeps inverses finite, so that no box test makes a NaN. Over any allowed distance it bends a ray
 * by far less than the slack. */
#define LEAST_SLOPE 0x1p-50f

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
    union {
        bvh_ray ray;
        float ray_floats[2][4];
    };
    /* A plane at coordinate c on an axis is met at c * inverse + offset. */
    float inverse[4], enter_offset[4], leave_offset[4];
    float shear[4]; /* the direction over its longest part */
    bvh_plane_rows planes;
    bvh_shear_axes axes;

    const bvh_node *root; /* the caller's choice; the rest is the walk's */
    const void *at;
    bvh_fork *top, *bottom;
    bvh_link link;
    float stack_end; /* no waiting child lies beyond this */
    bvh_mesh_hit hit;

    float radius;   /* in world units */
    rsv_vec3 scale; /* from the tree's frame to world units; set only if there is a radius */
} bvh_probe;

/* Starts a probe. `swell` is the radius in the tree's frame, along each axis. */
BVH_INLINE void probe_aim(bvh_probe *probe, quad origin, quad direction, quad swell)
{
    /* clang-format off */
#define ROWS(x, y, z) {{x, 64 + (y), 128 + (z)}, {32 - (x), 96 - (y), 160 - (z)}}
    static const bvh_plane_rows by_signs[8] = {
        ROWS(0, 0, 0),  ROWS(32, 0, 0),  ROWS(0, 32, 0),  ROWS(32, 32, 0),
        ROWS(0, 0, 32), ROWS(32, 0, 32), ROWS(0, 32, 32), ROWS(32, 32, 32)};
#undef ROWS
    static const bvh_shear_axes by_longest[3] = {
        {{1, 2, 0}, {96, 192, 0}}, {{2, 0, 1}, {192, 0, 96}}, {{0, 1, 2}, {0, 96, 192}}};
    /* clang-format on */
    const quad size = quad_abs(direction), longest = quad_greatest(size);
    const quad slope = quad_max(size, quad_mul(longest, quad_all(LEAST_SLOPE)));
    const quad inverse = quad_times_sign(quad_div(quad_all(1), slope), direction);
    const quad margin =
        quad_add(quad_mul(quad_greatest(quad_abs(origin)), quad_all(BVH_SLACK)), swell);
    const quad lead = quad_times_sign(margin, direction);
    const uint32_t axis = bits_lowest(quad_equal_bits(size, longest));
    quad_store(probe->ray_floats[0], origin);
    quad_store(probe->ray_floats[1], direction);
    quad_store(probe->inverse, inverse);
    quad_store(probe->enter_offset,
               quad_mul(quad_sub(quad_sub(quad_all(0), lead), origin), inverse));
    quad_store(probe->leave_offset, quad_mul(quad_sub(lead, origin), inverse));
    quad_store(probe->shear, quad_mul(direction, quad_all(probe->inverse[axis])));
    probe->planes = by_signs[quad_sign_bits(direction) & 7];
    probe->axes = by_longest[axis];
}

/* Starts a probe in a frame that is scaled by `scale`, where its direction need not be unit. */
BVH_INLINE void probe_begin_scaled(bvh_probe *probe, bvh_ray ray, float radius, rsv_vec3 scale)
{
    const quad swell = quad_div(quad_all(radius * (1 + BVH_SLACK)),
                                quad_abs(quad_load((float[4]){scale.x, scale.y, scale.z, 1})));
    probe_aim(probe, quad_of(ray.origin.x, ray.origin.y, ray.origin.z),
              quad_of(ray.direction.x, ray.direction.y, ray.direction.z),
              quad_add(swell, quad_all(BVH_LEAST_SLACK)));
    probe->ray.start = ray.start;
    probe->ray.end = ray.end;
    probe->radius = radius;
    probe->scale = scale;
}

/* Starts a probe in the world's frame. */
BVH_INLINE void probe_begin(bvh_probe *probe, rsv_vec3 origin, rsv_vec3 direction, float reach,
                            float radius)
{
    probe_aim(probe, quad_of(origin.x, origin.y, origin.z),
              quad_of(direction.x, direction.y, direction.z),
              quad_all(radius * (1 + BVH_SLACK) + BVH_LEAST_SLACK));
    probe->ray.end = reach;
    probe->radius = radius;
}

#endif
