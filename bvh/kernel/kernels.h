/* The kernels' interface: one table of functions for each instruction set. Each is a loop over one
 * kind of pair, whose turns do not wait for each other. */
#ifndef RSV_BVH_KERNEL_KERNELS_H
#define RSV_BVH_KERNEL_KERNELS_H

#include "bvh/build/topology.h"
#include "bvh/hitbox/pose.h"
#include "bvh/mesh_tree.h"
#include "bvh/pairs.h"
#include "bvh/rays.h"
#include "bvh/shape/contact.h"
#include "bvh/simd/isa.h"

/* Up to BVH_ROUND pairs of a list. */
typedef struct bvh_round {
    const bvh_link *links;
    const uint32_t *keys;
    size_t count;
} bvh_round;

/* A ray that has reached a body's box, and that body at the ray's time. */
typedef struct bvh_body_pair {
    const bvh_pose *from, *to;
    const bvh_hitbox_set *set; /* theirs, so that it can be read without them */
    float fraction;
    uint32_t ray;
} bvh_body_pair;

/* The triangle that a sphere meets first, or is nearest to; of several, the lowest primitive. */
typedef struct bvh_mesh_contact {
    float distance;
    uint32_t primitive; /* BVH_NO_PRIMITIVE until there is one */
    bvh_triangle_place place;
} bvh_mesh_contact;

/* A pair whose ray comes near some of its hitboxes, with that ray in the character's frame. */
typedef struct bvh_near_pair {
    alignas(64) float origin[3];
    float radius;
    float direction[3], fraction;
    const char *from_bones, *to_bones, *capsules;
    const bvh_body_pair *pair;
} bvh_near_pair;

/* The rows of a workspace's contacts. The normal is in the root's frame. */
enum { BVH_ENTRY, BVH_EXIT, BVH_NORMAL };

enum { BVH_CANDIDATE_ROOM = 1024 + RSV_MAX_HITBOXES + 32, BVH_PAIR_ROW = BVH_ROUND + 16 };

/* A thread's memory for the lists within a kernel, and for what kernels find. It starts as zeros.
 */
typedef struct bvh_workspace {
    bvh_pairs found; /* for triangles, a key has the slot in place of a distance */
    bvh_link shared_links[BVH_PAIR_ROW];
    uint32_t shared_keys[BVH_PAIR_ROW];
    float distances[BVH_ROUND * BVH_LEAF_TRIANGLES + 8];
    uint32_t crossed[BVH_ROUND * BVH_LEAF_TRIANGLES + 8]; /* numbers of candidates */

    alignas(32) float sifters[10][BVH_PAIR_ROW];
    const bvh_body_pair *sifted[BVH_PAIR_ROW];
    bvh_near_pair near_pairs[BVH_PAIR_ROW];
    uint32_t candidates[BVH_CANDIDATE_ROOM];
    const void *candidate_parts[4][BVH_CANDIDATE_ROOM];
    alignas(32) float contacts[BVH_NORMAL + 3][BVH_CANDIDATE_ROOM]; /* by candidate */
} bvh_workspace;

/* A candidate hitbox is the number of its near pair above this many bits, and in those its
 * bone_offset. */
enum { BVH_OFFSET_BITS = 12 };

BVH_INLINE uint32_t candidate_hitbox(uint32_t candidate)
{
    return bone_at_offset(candidate % (1u << BVH_OFFSET_BITS));
}

BVH_INLINE const bvh_near_pair *candidate_pair(const bvh_workspace *work, uint32_t candidate)
{
    return &work->near_pairs[candidate >> BVH_OFFSET_BITS];
}

/* Tests some of up to BVH_ROUND pairs, from `*next` on, which starts at zero. Says for how many the
 * workspace's `crossed` names a candidate and its contact. The pairs have room up to a multiple of
 * eight. */
typedef size_t bvh_test_hitboxes(const bvh_rays *rays, bvh_body_pair *pairs, size_t count,
                                 size_t *next, bvh_workspace *work);

/* A character's new pose. */
typedef struct bvh_posing {
    const rsv_transform *root; /* a valid one */
    const bvh_hitbox_set *set;
    const char *source;     /* the caller's bones, to be checked and stored; or NULL */
    float *bones;           /* where they go, or already are */
    bvh_pose *pose;         /* becomes `draft`, with this root and these bones */
    const bvh_pose *draft;  /* may be the same */
    const bvh_pose *before; /* of the tick that blends into this one; or NULL */
    uint32_t slot;          /* where its bounds and its box are */
    /* Out, if a bone is bad: the first, and what `slot` was. Then only `bones` was written. */
    uint32_t bad_bone, bad_slot;
} bvh_posing;

enum { BVH_POSINGS = 32 };

typedef struct bvh_pose_batch {
    bvh_posing posings[BVH_POSINGS];
    uint32_t count;
    uint32_t spare_slot; /* which a bad posing is given */
    size_t bone_stride;  /* of the sources */
    size_t row_stride;   /* the bytes that stored bones mostly lie apart by */
    const bvh_bounds *bounds_before;
    bvh_bounds *bounds;
    bvh_box *boxes;     /* get what a tree must cover: every blend of the two ticks */
    float *work;        /* zeros at first */
    size_t work_stride; /* for each posing: three floats for each of any set's `bounds` */
} bvh_pose_batch;

/* How rays start.
 *
 * A short ray costs a whole descent of each tree. If it ends about where another begins, as a hand
 * trace does at the weapon's, that one can escort it: it goes through the trees from further back
 * and a little wider, and shares the leaves that it meets on that stretch. */
typedef struct bvh_start {
    bvh_pairs *mesh;   /* gets the root of its frontier's tree; may be NULL */
    bvh_pairs *bodies; /* gets each ray's own root, and the shared one */
    bvh_link shared;
    uint32_t escort_offset; /* unless it is 0, ray i + this may escort ray i; a multiple of eight */
    float most_swell;       /* by which an escort is widened */
} bvh_start;

/* Tests nodes and files their children, round after round, until none is due or more than `busy`
 * pairs are. There must be room for a round's leaves. */
typedef void bvh_descend(const bvh_rays *rays, bvh_frontier *frontier, bvh_workspace *work,
                         uint32_t horizon, size_t busy);

typedef struct bvh_kernels {
    /* Works out the other fields of rays in the world's frame, and pairs them with the roots that
     * they enter. Returns the largest coordinate among their origins. */
    float (*start_rays)(bvh_rays *rays, const bvh_ray_set *set, const bvh_start *start);

    /* Up to half a round of leaves, and after each eight those that escorts share, in the
     * workspace. */
    bvh_round (*share_leaves)(const bvh_rays *rays, bvh_round leaves, uint32_t escort_offset,
                              bvh_workspace *work);

    /* Turns each pair's ray into its body's frame, where a distance is still in world units, and
     * prepares it. Those go to the slots from `first`, a multiple of eight, whose start, end,
     * radius and scale are set. */
    void (*enter_instances)(bvh_rays *rays, const bvh_body_pair *pairs, size_t count, size_t first);

    bvh_descend *descend_meshes, *descend_bodies;
    bvh_descend *descend_around; /* bodies, by their distance from each ray's origin */

    /* Files the waiting pairs that are within the horizon, and drops those behind a hit. No pair
     * may be due. */
    void (*advance_horizon)(const bvh_rays *rays, bvh_frontier *frontier, uint32_t horizon);

    /* Finds the triangles that rays cross up to their ends, and says how many. The workspace's
     * `crossed` names them among its `found` and `distances`. `base` is the frontier's. */
    size_t (*cross_triangles)(const bvh_rays *rays, const void *base, bvh_round leaves,
                              bvh_workspace *work);

    /* Brings each swept sphere's contact, and its end, up to date with leaves of its instance. */
    void (*sweep_triangles)(bvh_rays *rays, bvh_round leaves, bvh_mesh_contact *contacts);

    /* The triangle, under a link of the ray's instance, that is nearest to its origin and within
     * its radius. Adds the nodes and the leaves that it visits to `visits`. */
    bvh_mesh_contact (*nearest_triangle)(const bvh_rays *rays, size_t ray, bvh_link top,
                                         uint64_t visits[2]);

    /* A pair's first hitbox, which may lie before its ray's start or beyond its end; or the nearest
     * to its origin, which may lie beyond its radius. */
    bvh_test_hitboxes *cross_hitboxes, *nearest_hitboxes;

    /* How many of some transforms, from the first on, are surely valid as they are. */
    size_t (*count_sound_roots)(const rsv_transform *roots, size_t count);

    /* Returns a bit for each posing that has a bad bone. */
    uint32_t (*pose_characters)(bvh_pose_batch *batch);

    /* Writes a topology's nodes around its boxes as those are now. `place` links to the first. */
    void (*fit_nodes)(const bvh_topology *topology, bvh_body_node *nodes, bvh_link place);
} bvh_kernels;

ISA_DECLARE(bvh_kernels, rsv_bvh_kernels);

#endif
