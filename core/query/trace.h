/* A trace: one ray or swept sphere through the whole world, to the next thing that it meets.
 * Every query is made of waves of them. */
#ifndef RSV_QUERY_TRACE_H
#define RSV_QUERY_TRACE_H

#include <raysalvo/query.h>

#include "core/base/maths.h"
#include "core/world/rewind.h"

/* The world as one query sees it. */
typedef struct query_scope {
    moment when;
    uint32_t carrier; /* a body to meet at `own` instead, which the filter skips; or NO_INDEX */
    uint32_t ground;  /* a bit for each body of the ground that it meets */
    moment own;
    rsv_filter filter;
} query_scope;

typedef struct trace {
    bvh_probe probe; /* its ray ends at the hit, once there is one, and it holds the triangle */
    const query_scope *scope;
    float scenery_from;  /* meshes count only from this distance on */
    uint32_t first_body; /* at the very start, only bodies from this index on count */

    uint32_t body; /* what it met, or NO_INDEX; then the rest means nothing */
    float fraction;
    const bvh_stance *from, *to;
    bvh_contact contact; /* the normal is in the body's frame until rsv_hit_collect */
} trace;

static_assert(sizeof(trace) == 4 * (size_t)CACHE_LINE, "a trace is one line more than its probe");

/* A running batch. */
typedef struct query_run {
    const rsv_world *world;
    rsv_scratch *scratch;
    rsv_counters *counters;
    uint64_t float_mode;
    bool carried; /* some scope may have a carrier */
} query_run;

BVH_INLINE trace *trace_of(const bvh_probe *probe)
{
    return (trace *)probe;
}

/* The direction has length one. */
BVH_INLINE void trace_begin(trace *t, const query_scope *scope, rsv_vec3 origin, rsv_vec3 direction,
                            float reach, float radius)
{
    /* Adding zero takes the sign off a zero. */
    t->probe.ray = (bvh_ray){origin, 0, direction, reach + 0.0f};
    t->probe.swell = (rsv_vec3){radius, radius, radius};
    t->probe.radius = radius;
    t->scope = scope;
    t->scenery_from = 0;
    t->first_body = 0;
    t->body = NO_INDEX;
}

/* Makes a trace that has met something go on to the next hit by distance, then body. */
BVH_INLINE void trace_resume(trace *t, float reach)
{
    t->probe.ray.start = t->probe.ray.end;
    t->probe.ray.end = reach;
    t->first_body = t->body + 1;
    t->body = NO_INDEX;
}

/* Hits on one mesh that are no further apart than this, at this distance, are one crossing.
 * A back end's rounding goes by the size of its triangles too. */
BVH_INLINE float merge_tolerance(const trace *t, const body_record *body, float distance)
{
    float size = body->mesh->backend ? body->mesh->extent * vec3_largest(body->scale) : 0;
    return vec3_largest(t->probe.ray.origin) * 0x1p-22f + (distance + size) * 0x1p-20f;
}

/* Runs a wave. With `any`, only each trace's `body` means anything, and it need not be the first.
 */
void rsv_trace(const query_run *run, const bvh_wave *traces, bool any);

/* Moves each ray's hit on a mesh to the lowest primitive within the merge tolerance. It leaves the
 * ray's end alone, so that the trace resumes from the nearest. */
void rsv_trace_merge(const query_run *run, const bvh_wave *traces);

/* The probe of a meeting in its mesh's frame, where a distance is still in world units.
 * It starts at `start`. */
void rsv_trace_into_mesh(const rsv_world *world, const bvh_meeting *meeting, float start,
                         bvh_probe *local);

#endif
