/* The kernels' interface: one table of functions for each instruction set. */
#ifndef RSV_BVH_KERNELS_H
#define RSV_BVH_KERNELS_H

#include "bvh/backend.h"
#include "bvh/figure.h"
#include "bvh/shape/contact.h"

/* How many rays walk at once: enough to hide each one's cache misses behind the others' work, and
 * few enough that their state stays in the first-level cache. */
enum { BVH_LANES = 64 };

/* A ray or a swept sphere, and the tree that it is to walk, in that tree's frame. */
typedef struct bvh_probe {
    bvh_ray ray;
    rsv_vec3 scale; /* from the tree's frame to world units */
    float radius;   /* in world units */
    float extent;   /* the largest coordinate in the tree, which sets the rounding error */
    uint32_t unused;
    const bvh_node *root;
} bvh_probe;

typedef enum bvh_mesh_mode {
    BVH_CLOSEST, /* the least distance, then primitive */
    BVH_ANY,
    BVH_LOWEST, /* the least primitive */
    BVH_NEAREST /* the triangle nearest to the origin, within the radius */
} bvh_mesh_mode;

typedef struct bvh_mesh_hit {
    float distance;
    uint32_t primitive; /* BVH_NO_PRIMITIVE for a miss */
    bvh_triangle triangle;
} bvh_mesh_hit;

/* A probe that has reached a body's bounds, and that body at the probe's time. */
typedef struct bvh_meeting {
    float fraction;
    const bvh_stance *from, *to;
    const bvh_probe *probe;
} bvh_meeting;

/* A node that a ray has met, and its children that the ray has yet to enter. */
typedef struct bvh_fork {
    alignas(32) uint16_t keys[BVH_WIDTH]; /* how far off each is, or KEY_NONE */
    const bvh_node *node;
    uint32_t left;
} bvh_fork;

/* Lanes that wait for the same kind of work. One spare entry lets them be added without a branch.
 */
typedef struct bvh_lane_list {
    uint32_t count;
    uint32_t lanes[BVH_LANES + 1];
} bvh_lane_list;

/* Up to BVH_LANES probes on their way through trees: see kernel/walk.h. */
typedef struct bvh_walk {
    /* A plane at coordinate c on an axis is met at c * inverse + offset. */
    alignas(64) float inverse[3][BVH_LANES];
    float near_offset[3][BVH_LANES], far_offset[3][BVH_LANES];
    uint32_t near_row[3][BVH_LANES]; /* where in a node the planes are that face the ray */
    float start[BVH_LANES], end[BVH_LANES];
    /* The ray's own frame for triangles, in which it runs along the last axis. */
    uint32_t shear_row[3][BVH_LANES];
    float shear_origin[3][BVH_LANES], shear[3][BVH_LANES];

    bvh_link link[BVH_LANES]; /* where each lane is */
    const bvh_node *root[BVH_LANES];
    bvh_fork *top[BVH_LANES];
    bvh_lane_list at_node, at_leaf;
    uint64_t nodes_visited, leaves_visited;
    bvh_fork stack[BVH_MAX_DEPTH + 2][BVH_LANES];
} bvh_walk;

/* Where a character is in the world, and how far its furthest bone is from its root. */
typedef struct bvh_figure_bounds {
    bvh_box box;
    float arm;
} bvh_figure_bounds;

typedef struct bvh_kernels {
    /* Finds each probe's hit on the triangles of its tree. */
    void (*trace_meshes)(bvh_walk *walk, const bvh_probe *const *probes, uint32_t count,
                         bvh_mesh_mode mode, bvh_mesh_hit *hits);

    /* Walks trees of bodies, nearest leaves first. Each call of find_bodies fills walk->at_leaf,
     * and returns false when there are no more. Between calls a probe's end may be brought nearer;
     * below its start, that ends its walk. */
    void (*begin_bodies)(bvh_walk *walk, const bvh_probe *const *probes, uint32_t count);
    bool (*find_bodies)(bvh_walk *walk, const bvh_probe *const *probes);

    /* Finds each meeting's first hitbox up to its probe's end, however far before its start.
     * The normal is in the root's frame, and a miss has BVH_NO_PRIMITIVE. */
    void (*trace_figures)(const bvh_meeting *meetings, uint32_t count, bvh_contact *contacts);

    /* Copies the caller's bones into a pose. Returns the first bad bone, or UINT32_MAX. */
    uint32_t (*store_pose)(const bvh_figure *figure, const rsv_transform *bones, size_t stride,
                           float *pose);
    void (*bound_figure)(const bvh_stance *stance, bvh_figure_bounds *bounds);
} bvh_kernels;

extern const bvh_kernels rsv_bvh_kernels_scalar, rsv_bvh_kernels_sse, rsv_bvh_kernels_avx2;

/* `isa` is one that this CPU has. */
const bvh_kernels *rsv_bvh_kernels(rsv_isa isa);

#endif
