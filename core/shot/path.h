/* A path: a shot's way along one line, through all that it penetrates, to what stops it. */
#ifndef RSV_SHOT_PATH_H
#define RSV_SHOT_PATH_H

#include <raysalvo/shot.h>

#include "core/query/scratch.h"
#include "core/query/walls.h"
#include "core/shot/lookahead.h"

/* Among a hit's flags: the back of a wall that was paid for at its front, which is not reported. */
#define SURFACE_WAY_OUT 0x80000000u

/* Surfaces are kept by rank and then by ray, since most paths have only the first. Hands have no
 * paths, so this many rays do. */
enum { SURFACE_STRIDE = 2 * QUERY_LANES };

typedef struct path_end {
    alignas(4) uint8_t count; /* of its surfaces */
    bool stopped, truncated;
} path_end;

/* What it takes to follow a path past its first hit. */
typedef struct path_walker {
    const rsv_shot_rules *rules;
    uint32_t characters;        /* that it has met */
    bool is_ending;             /* within its present crossing */
    float blind_from, blind_to; /* scenery strictly between the two is ignored */
    /* Unless this is NO_INDEX, the path only checks the way to the last hit of that ray's. It stops
     * at the first thing that is no part of that path's business. */
    uint32_t checks;
    /* If this is set, the path stops at its first hit unless that lies ahead of this point. */
    const rsv_vec3 *ahead_of;
} path_walker;

/* All by ray. */
typedef struct path_set {
    alignas(32) float reaches[WORLD_RAYS];
    path_end ends[WORLD_RAYS];
    path_walker walkers[WORLD_RAYS];
    crossing crossings[WORLD_RAYS]; /* of those that have a surface, and go on */
    hit_queue queues[WORLD_RAYS];
    rsv_hit latest[WORLD_RAYS];
    /* The first are the rays' own first hits. Distances are along the line. */
    rsv_hit surfaces[WORLD_RAYS + (RSV_MAX_SHOT_SURFACES - 1) * SURFACE_STRIDE];
} path_set;

static_assert(RSV_MAX_SHOT_SURFACES <= UINT8_MAX, "a path's count is a byte");

BVH_INLINE const rsv_hit *path_surface(const path_set *paths, size_t ray, size_t index)
{
    return &paths->surfaces[ray + index * SURFACE_STRIDE];
}

/* The furthest hit that is reported, or NULL. */
BVH_INLINE const rsv_hit *path_last_hit(const path_set *paths, size_t ray)
{
    for (uint32_t i = paths->ends[ray].count; i > 0; i--)
        if (!(path_surface(paths, ray, i - 1)->flags & SURFACE_WAY_OUT))
            return path_surface(paths, ray, i - 1);
    return NULL;
}

/* Whether rules let a shot through anything at all. */
BVH_INLINE bool rules_penetrate(const rsv_shot_rules *rules)
{
    return (rules->pierce | rules->material_count) != 0;
}

/* Field by field: a compiler may build a whole struct on the stack, and stall on copying it. */
BVH_INLINE void path_walker_start(path_walker *walker, const rsv_shot_rules *rules)
{
    clear_bytes(walker, sizeof *walker);
    walker->rules = rules;
    walker->blind_from = INFINITY;
    walker->checks = NO_INDEX;
}

/* Whether a hit on scenery is on the very surface that the target is on. A line that grazes that
 * surface meets it well short of a target that rounding has put just beneath it. */
bool rsv_path_meets_target(const rsv_hit *hit, const rsv_hit *target);

/* Follows paths from their first hits, which are described, to their ends. Their walkers and
 * reaches are set, and their ends are zero. */
void rsv_follow_paths(tracer *t, ray_wave *wave, path_set *paths);

#endif
