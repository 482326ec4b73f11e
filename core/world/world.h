/* A world from the inside.
 *
 * Each commit makes a frame, and frames are numbered from 1. A body is kept in one of two ways:
 *   - A mover has a slot, a state in every frame, and a leaf in every frame's tree. Characters
 *     always are movers, and a mesh body is one from a change until that has left the history.
 *   - A mesh body at rest has one state, and a place in the still set, which commits leave alone.
 */
#ifndef RSV_WORLD_WORLD_H
#define RSV_WORLD_WORLD_H

#include "bvh/build/plan.h"
#include "bvh/kernels.h"
#include "core/world/figures.h"
#include "core/world/mesh.h"

#define NO_INDEX UINT32_MAX
#define NEVER    UINT64_MAX

/* All that a query needs of a body at one tick, in one cache line. */
typedef struct body_state {
    bvh_stance stance;
    uint64_t layers;
    uint8_t kind;
    bool jumps; /* nothing blends into it: the body is new here, or teleported */
    bool plain; /* a mesh that is neither moved, turned nor scaled */
} body_state;

static_assert(sizeof(body_state) == CACHE_LINE, "a state is one cache line");

BVH_INLINE const body_state *state_of(const bvh_stance *stance)
{
    return (const body_state *)stance;
}

/* A pose and a hit read only its first cache line. */
typedef struct body_record {
    alignas(CACHE_LINE) uint32_t generation; /* odd while the record is in use */
    uint32_t team;
    uint32_t slot; /* NO_INDEX while it is at rest */
    rsv_vec3 scale;
    uint64_t born, died; /* it is in the frames from the first up to, but not in, the second */
    uint64_t user;
    const rsv_mesh *mesh;
    const bvh_figure *figure;
    body_state rest;
    uint64_t rest_from, rest_until; /* the frames for which `rest` is its state */
    uint64_t layers;                /* as last set */
} body_record;

/* A leaf of a frame's tree is a slot, or the count of slots more than that for a departure: the
 * body where it stood in the frame before, and held until it jumped or was removed. */
typedef struct frame {
    uint64_t number;
    body_state *states; /* by slot */
    bvh_node *nodes;    /* cover the movers from just after the tick before up to this one */
} frame;

typedef struct mover {
    bvh_bounds bounds; /* as it was last posed */
    uint32_t body;
    uint32_t ring;  /* a character's newest row of poses */
    bool has_bones; /* in the frame that was last written */
    bool queued;    /* its pose waits for the kernel */
    bool routine;   /* a character that neither comes, goes nor jumps in the next frame */
    uint64_t written, changed; /* the last frames to get a state, and a change of a mesh body */
} mover;

/* Those at rest. A few that are plain, as a level is, are the ground, which needs no tree. */
enum { MAX_GROUND = 4 };
typedef struct still_set {
    uint32_t ground[MAX_GROUND], ground_count;
    uint32_t *members, count; /* the others */
    uint32_t *place_of;       /* by body: where it is among the members */
    bvh_box *boxes;           /* by body */
    bvh_plan plan;            /* its leaves are body indices */
    bvh_node *nodes;
} still_set;

typedef struct removal {
    uint32_t body;
    uint64_t clock; /* of its first tick of absence; NEVER until that is committed */
} removal;

struct rsv_world {
    const bvh_kernels *kernels;
    rsv_world_desc desc; /* with its defaults filled in */
    rsv_allocator allocator;
    size_t bytes;

    /* The clock counts ticks from the first commit, and does not wrap. */
    uint64_t clock;
    uint32_t tick;
    frame *frames;          /* a ring of history + 1 */
    frame *newest, *next;   /* the last committed, or one numbered 0; and the one being written */
    const frame **by_clock; /* a ring of `history`: the frame that holds at each tick */
    uint32_t newest_in_ring;

    body_record *bodies;
    index_pool body_pool, character_slots, mesh_slots;
    figure_store figures;
    mover *movers;          /* by slot */
    uint32_t *active_slots; /* those that are in the next frame, or leave with it */
    uint32_t active_count;
    uint64_t movers_until; /* the first frame whose history has no mover in it */
    float *poses;          /* history + 1 rows of one for each character */
    size_t pose_stride;
    still_set still;
    uint32_t *newborn; /* mesh bodies added since the last commit */
    uint32_t newborn_count;
    removal *removals; /* a queue in a ring of max_bodies */
    uint32_t first_removal, removal_count;

    uint32_t slot_count;
    bvh_box *leaf_boxes; /* of the next frame, by leaf number */
    bvh_plan plan;       /* of the movers' tree */
    uint32_t plan_age;   /* in frames */
    uint32_t *leaves;    /* the newest frame's departures, and room for all other leaves */
    uint32_t departure_count;

    uint64_t *sort_work; /* working memory for the commit and for a second pose */
    float *spare_pose;
};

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

BVH_INLINE rsv_body_id world_id(const rsv_world *world, uint32_t index)
{
    return (rsv_body_id){index, world->bodies[index].generation};
}

/* How many ticks before the newest the oldest is. */
BVH_INLINE uint32_t world_span(const rsv_world *world)
{
    return world->clock < world->desc.history ? (uint32_t)world->clock : world->desc.history - 1;
}

#endif
