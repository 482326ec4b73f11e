/* The kernels' interface: one table of functions for each instruction set. */
#ifndef RSV_BVH_KERNELS_H
#define RSV_BVH_KERNELS_H

#include "bvh/build/plan.h"
#include "bvh/figure.h"
#include "bvh/probe.h"
#include "bvh/shape/contact.h"

/* How many probes walk at once: enough to hide each one's cache misses behind the others' work, and
 * few enough that their state stays in the first-level cache. */
enum { BVH_LANES = 64 };

/* Probes that wait for the same work. The spare entry lets one be added without a branch. */
typedef struct bvh_wave {
    size_t count;
    bvh_probe *probes[BVH_LANES + 1];
} bvh_wave;

/* A wave on its way through trees: see kernel/walk.h. */
typedef struct bvh_walk {
    bvh_wave at_node, at_leaf;
    uint64_t nodes_visited, leaves_visited;
    bvh_node nowhere;
    bvh_fork stack[BVH_MAX_DEPTH + 3][BVH_LANES];
} bvh_walk;

typedef enum bvh_mesh_mode {
    BVH_CLOSEST, /* the least distance, then primitive; the probe's end moves up to it */
    BVH_ANY,     /* the end moves to before the start */
    BVH_LOWEST,  /* the least primitive */
    BVH_NEAREST  /* the triangle nearest to the origin, within the radius */
} bvh_mesh_mode;

/* A probe that has reached a body's bounds, and that body at the probe's time. */
typedef struct bvh_meeting {
    float fraction;
    const bvh_stance *from, *to;
    const bvh_probe *probe;
} bvh_meeting;

/* A character's new pose. */
enum { BVH_POSINGS = 32 };
typedef struct bvh_posing {
    rsv_transform root;
    uint32_t bad_bone; /* out: the first, or UINT32_MAX */
    const bvh_figure *figure;
    const rsv_transform *bones; /* the caller's; NULL for the bones at rest */
    float *store;               /* where they go, or NULL */
    const float *pose;          /* what to bound: the same, if they are stored */
    bvh_bounds bounds;          /* out */
} bvh_posing;

typedef struct bvh_kernels {
    /* Readies probes for any number of walks, until their origins or directions change. */
    void (*aim_probes)(const bvh_wave *wave);

    /* Give each probe its hit on the triangles of its tree. The first is for rays alone. */
    void (*trace_meshes)(bvh_walk *walk, const bvh_wave *wave, bvh_mesh_mode mode);
    void (*sweep_meshes)(bvh_walk *walk, const bvh_wave *wave, bvh_mesh_mode mode);

    /* Walks trees of bodies, nearest leaves first. Each call fills walk->at_leaf, and returns false
     * when there are no more; the first is given the wave, and the others NULL. Between calls a
     * probe's end may be brought nearer; below its start, that ends its walk. */
    bool (*find_bodies)(bvh_walk *walk, const bvh_wave *wave);

    /* Finds each meeting's first hitbox up to its probe's end, however far before its start.
     * The normal is in the root's frame, and a miss has BVH_NO_PRIMITIVE. */
    void (*trace_figures)(const bvh_meeting *meetings, uint32_t count, bvh_contact *contacts);

    /* Stores and bounds up to BVH_POSINGS poses. The caller's bones are `stride` bytes apart. */
    void (*pose_figures)(bvh_posing *posings, uint32_t count, size_t stride);

    /* Writes a run of a plan's nodes around their boxes as those are now. */
    void (*fit_nodes)(bvh_plan_node *plan, uint32_t count, bvh_node *nodes);
} bvh_kernels;

extern const bvh_kernels rsv_bvh_kernels_scalar, rsv_bvh_kernels_sse, rsv_bvh_kernels_avx2;

/* `isa` is one that this CPU has. */
const bvh_kernels *rsv_bvh_kernels(rsv_isa isa);

BVH_INLINE void wave_add(bvh_wave *wave, bvh_probe *probe)
{
    wave->probes[wave->count++] = probe;
}

/* At the bottom of every stack is a node without links, so a probe that pops it is done. */
static inline void walk_clear(bvh_walk *walk)
{
    memset(walk, 0, sizeof *walk);
    for (size_t lane = 0; lane < BVH_LANES; lane++)
        walk->stack[1][lane].node = &walk->nowhere;
}

#endif
