/* A world from the inside.
 *
 * Each commit makes a snapshot, and snapshots are numbered from 1. A body is kept in one of two
 * ways:
 *   - A mover has a slot, a state in every snapshot, and a leaf in every snapshot's tree. A body of
 *     hitboxes always is one, and a mesh body from a change until that has left the history.
 *   - A static body has one state, and a place in the static tree, which commits leave alone.
 */
#ifndef RSV_WORLD_WORLD_H
#define RSV_WORLD_WORLD_H

#include "bvh/build/rtree.h"
#include "bvh/kernel/kernels.h"
#include "core/world/hitbox_sets.h"
#include "core/world/mesh.h"

#define NO_INDEX UINT32_MAX
#define NEVER    UINT64_MAX

/* What a body is made of. That decides how it is stored and tested. Its role, one of the RSV_KIND_
 * bits, is apart from that, and decides what filters and the shot rules make of it. */
typedef enum body_geometry { GEOMETRY_MESH, GEOMETRY_HITBOXES } body_geometry;

/* Of a body of hitboxes at one tick. All but the first are on demand, and are not quantised. */
typedef enum bone_status {
    BONES_POSED,
    BONES_MISSING,
    BONES_GIVEN,
    BONES_OUT_OF_BOUNDS
} bone_status;

/* All that a query needs of a usual body at one tick, in one cache line. */
typedef struct body_state {
    bvh_pose pose;
    uint64_t layers;
    uint8_t role, geometry;
    bool jumps;         /* nothing blends into it: the body is new here, or teleported */
    bool untransformed; /* a static mesh that is neither moved, turned nor scaled */
    bool has_extras;
    uint8_t bones; /* a bone_status */
} body_state;

static_assert(sizeof(body_state) == CACHE_LINE, "a state is one cache line");

BVH_INLINE const body_state *state_of(const bvh_pose *pose)
{
    return (const body_state *)pose;
}

BVH_INLINE bool is_unturned(const rsv_transform *root)
{
    return vec3_is_zero((rsv_vec3){root->rotation.x, root->rotation.y, root->rotation.z});
}

/* What few bodies have at one tick. Poses and bounds are kept without the scale. */
typedef struct body_extras {
    float scale;
    rsv_body_id carrier;
    rsv_bounds bounds;                 /* of bones that are on demand */
    uint16_t disabled[BVH_SIFT_LINES]; /* a bit for each hitbox */
} body_extras;

/* A hit reads only its first cache line. */
typedef struct body_record {
    alignas(CACHE_LINE) uint32_t generation; /* odd while the record is in use */
    uint32_t team;
    uint32_t slot; /* NO_INDEX while it is static */
    uint8_t role, geometry;
    uint64_t born, died; /* it is in the snapshots from the first up to, but not in, the second */
    uint64_t rest_from, rest_until; /* the snapshots for which `rest` is its state */
    uint64_t user;
    union {
        const rsv_mesh *mesh;
        const bvh_hitbox_set *hitboxes;
    };
    body_state rest;
    rsv_vec3 scale;
    uint32_t static_leaf; /* its first in the static tree, or NO_INDEX */
    uint64_t layers;      /* as last set */
    uint64_t teleported;  /* the last snapshot for which it was, even if it stayed where it stood */
} body_record;

/* All that a usual pose needs of a body. Records would cost it a cache miss each. */
typedef struct pose_target {
    uint32_t generation;
    uint32_t slot; /* NO_INDEX unless it has hitboxes, and is not removed */
} pose_target;

/* Bits of a leaf's link in a tree of bodies. A leaf without any is a character of hitboxes that
 * blends from the snapshot before, and can be tested without a look at its states. */
enum { LEAF_IRREGULAR = 2, LEAF_STATIC = 4 };

/* A leaf of a snapshot's tree is a slot, or the count of slots more than that for a departure: the
 * body where it stood in the snapshot before, and held until it jumped or was removed. */
typedef struct snapshot {
    uint64_t number;
    char *states; /* by slot, the world's state_stride apart, each with its quantised bones */
    body_extras *extras; /* by slot, for the states that have them */
    uint32_t tick;
    bvh_link root; /* its tree covers the movers from just after the tick before up to this one */
    bvh_link root_if_any; /* zero if it has no leaves */
} snapshot;

/* Where a mover stands in the next snapshot. */
enum {
    MOVER_ACTIVE = 1,     /* it is in there, or leaves with it */
    MOVER_WRITTEN = 2,    /* it has its state */
    MOVER_ROUTINE = 4,    /* its leaf stays as it is: regular, unless it is on demand */
    MOVER_HAS_BONES = 8,  /* of its own */
    MOVER_ON_DEMAND = 16, /* it was when it became routine */
    MOVER_LASTING = MOVER_ACTIVE | MOVER_ROUTINE | MOVER_ON_DEMAND
};

typedef struct mover {
    uint32_t body;
    uint32_t idle;      /* the snapshots since a mesh body last changed, or hitboxes were swapped */
    body_extras extras; /* as last set */
} mover;

/* A ray and a regular leaf each have four marks, which are compared at once. Equal ones in the
 * first three make the ray pass the leaf by. Unless the last are equal, the leaf is not regular to
 * it. */
enum { MARK_SKIPPED, MARK_SPARED, MARK_TEAM, MARK_REGULAR, MARK_COUNT };

/* As a leaf's last mark: its regular leaves in the history may have other hitboxes than it has now.
 */
enum { MARK_SWAPPED = 2 };

/* As a leaf's mark. A ray that does ignore this team finds no leaf regular. */
#define NO_TEAM UINT32_MAX

/* All that a ray needs of a regular leaf before it reads any pose. */
typedef struct mover_summary {
    /* Its slot twice, its team, and zero unless MARK_SWAPPED. */
    alignas(16) uint32_t marks[MARK_COUNT];
    const bvh_hitbox_set *hitboxes;
    size_t offset; /* of its state in a snapshot */
} mover_summary;

/* 0 for none. */
BVH_INLINE uint32_t body_team(const body_record *body)
{
    return body->role == RSV_KIND_CHARACTER ? body->team : 0;
}

BVH_INLINE uint32_t team_mark(const body_record *body)
{
    return body_team(body) != 0 ? body->team : NO_TEAM;
}

/* A leaf of the static tree is a body's index, or max_bodies more than a part's number. Meshes that
 * overlap much, as those of a level that was exported by material do, are opened into parts. */
typedef struct mesh_part {
    uint32_t body;
    bvh_link top;       /* in its mesh's tree */
    uint32_t next_leaf; /* of the same body, or NO_INDEX */
} mesh_part;

typedef struct static_set {
    uint32_t level; /* the largest untransformed body, which needs no tree; or NO_INDEX */
    bvh_rtree tree; /* the others */
    uint32_t role_counts[RSV_KIND_OCCLUDER + 1]; /* of those */
    uint32_t roles;                              /* that any of those has */
    bool level_is_steady; /* it is at rest in every snapshot of the history */
    mesh_part *parts;
    index_pool part_pool;
    bvh_box *boxes; /* by body; this and the next are working memory for adding them */
    uint64_t *sort_work;
} static_set;

typedef struct removal {
    uint32_t body;
    uint64_t clock; /* of its first tick of absence; NEVER until that is committed */
} removal;

/* The links of its trees of bodies are from the world's own address. */
struct rsv_world {
    const bvh_kernels *kernels;
    rsv_world_desc desc; /* with its defaults filled in */
    bool streams_bones;  /* see rsv_bvh_streaming_pays */
    rsv_allocator allocator;
    size_t bytes;

    /* The clock counts ticks from the first commit, and does not wrap. */
    uint64_t clock;
    uint32_t tick;
    snapshot *snapshots;      /* a ring of history + 1 */
    snapshot *newest, *next;  /* the last committed, or one numbered 0; and the one being written */
    const snapshot **by_tick; /* the one that holds at each tick of the history */
    uint32_t tick_mask;       /* makes an index into those of a tick */
    uint32_t span;            /* how many ticks before the newest the oldest is */
    size_t state_stride;

    body_record *bodies;
    pose_target *pose_targets; /* by body */
    index_pool body_pool, hitbox_slots, mesh_slots;
    hitbox_set_store hitbox_sets;
    static_set statics;
    uint32_t *newborn; /* mesh bodies added since the last commit */
    uint32_t newborn_count;
    removal *removals; /* a queue in a ring of max_bodies */
    uint32_t first_removal, removal_count;

    uint32_t slot_count;
    mover *movers;        /* by slot, as are the next three */
    uint8_t *mover_flags; /* with zeros up to a multiple of eight, and in free slots */
    mover_summary *summaries;
    bvh_bounds *bounds[2]; /* in the even and the odd snapshots */
    uint32_t active_count;
    float *bones;        /* history + 1 rows of a pose's bones for each slot of hitboxes */
    size_t bones_stride; /* from slot to slot, in floats */
    size_t bone_row_bytes;
    size_t last_bone_row; /* where it begins, in bytes */

    bvh_box *leaf_boxes;   /* of the next snapshot, by leaf number */
    bvh_topology topology; /* of the movers' tree */
    uint32_t topology_age; /* in snapshots */
    uint32_t *leaves;      /* the newest snapshot's departures, and room for all other leaves */
    uint32_t departure_count;
    uint64_t on_demand_until; /* the last snapshot with bones on demand, even the next; or zero */
    uint64_t teams_from; /* the first snapshot whose tree's tags have everybody's team of today */

    /* Working memory for commits and poses. */
    uint64_t *sort_work;
    float *spare_bones;
    body_state *spare_state; /* with room for quantised bones */
    struct bone_workspace *bone_work;
    bvh_pose_batch *pose_queue;
};

BVH_INLINE body_state *snapshot_state(const rsv_world *world, const snapshot *held, size_t slot)
{
    return (body_state *)(held->states + slot * world->state_stride);
}

/* Of a state in this snapshot. */
BVH_INLINE const body_extras *state_extras(const rsv_world *world, const snapshot *held,
                                           const body_state *state)
{
    static const body_extras none = {.scale = 1};
    return state->has_extras ? &held->extras[world->bodies[state->pose.body].slot] : &none;
}

BVH_INLINE bool extras_disable(const body_extras *extras, uint32_t hitbox)
{
    return extras->disabled[hitbox / BVH_SIFT_WIDTH] >> hitbox % BVH_SIFT_WIDTH & 1;
}

/* Whether any snapshot of the history may have bones on demand. */
BVH_INLINE bool world_has_demand(const rsv_world *world)
{
    return world->on_demand_until > 0 &&
           world->newest->number <= world->on_demand_until + world->desc.history;
}

BVH_INLINE bool id_names_none(rsv_body_id id)
{
    return (id.index | id.generation) == 0;
}

/* The record that an id names, or NULL if it is stale. */
BVH_INLINE body_record *world_find(const rsv_world *world, rsv_body_id id)
{
    if (id.index >= world->body_pool.issued || id.generation % 2 == 0)
        return NULL;
    body_record *body = &world->bodies[id.index];
    return body->generation == id.generation ? body : NULL;
}

/* NO_INDEX unless the id names a body of hitboxes that is not removed. */
BVH_INLINE uint32_t slot_to_pose(const rsv_world *world, rsv_body_id id)
{
    const bool is_known = id.index < world->body_pool.issued &&
                          world->pose_targets[id.index].generation == id.generation;
    return is_known ? world->pose_targets[id.index].slot : NO_INDEX;
}

BVH_INLINE rsv_body_id world_id(const rsv_world *world, uint32_t index)
{
    return (rsv_body_id){index, world->bodies[index].generation};
}

/* The bounds of a box of a mesh body's own frame, when the body has this root. */
static inline bvh_bounds mesh_body_bounds(const body_record *body, const bvh_box *box,
                                          const rsv_transform *root)
{
    const quad s = quad_mul(quad_of(body->scale.x, body->scale.y, body->scale.z), quad_all(0.5f));
    const quad center = quad_mul(box_twice_center(box), s);
    const quad half = quad_abs(quad_mul(box_size(box), s));
    const quad arm = quad_with_last(quad_add(quad_abs(center), half), quad_all(0));
    float centers[4], halves[4];
    quad_store(centers, center);
    quad_store(halves, half);
    rsv_vec3 rows[3];
    quat_rows(root->rotation, rows);
    const quad columns[3] = {quad_of(rows[0].x, rows[1].x, rows[2].x),
                             quad_of(rows[0].y, rows[1].y, rows[2].y),
                             quad_of(rows[0].z, rows[1].z, rows[2].z)};
    quad middle = quad_of(root->position.x, root->position.y, root->position.z),
         reach = quad_all(0);
    for (int axis = 0; axis < 3; axis++) {
        middle = quad_add(middle, quad_mul(columns[axis], quad_all(centers[axis])));
        reach = quad_add(reach, quad_mul(quad_abs(columns[axis]), quad_all(halves[axis])));
    }
    return bounds_of(quad_sub(middle, reach), quad_add(middle, reach),
                     quad_sqrt(quad_dot(arm, arm)));
}

#endif
