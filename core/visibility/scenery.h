/* The world as visibility sees it: without its characters. */
#ifndef RSV_VISIBILITY_SCENERY_H
#define RSV_VISIBILITY_SCENERY_H

#include <raysalvo/visibility.h>

#include "core/query/tracer.h"

/* How many rays are traced together. */
enum { SCENERY_WAVE = 256 };

static_assert((int)SCENERY_WAVE <= (int)WORLD_RAYS, "the tracer has room for a wave");

typedef struct scenery {
    query_scope hiding; /* what stops a line */
    query_scope solid;  /* what stops a player or a camera */
    ray_view states;    /* of either */
    uint32_t hiding_entries, solid_entries;
} scenery;

/* As scope_begin, for RSV_VISIBILITY_ flags. A long filter has been reserved in `hiding`. */
static inline bool scenery_begin(const rsv_world *world, rsv_time time, const rsv_filter *filter,
                                 uint32_t flags, scenery *view, rsv_result *result)
{
    const uint32_t unseen = flags & RSV_VISIBILITY_OCCLUDERS ? 0 : RSV_KIND_OCCLUDER;
    if (!scope_begin(world, time, filter, RSV_KIND_CHARACTER | unseen, &view->hiding, result))
        return false;
    view->hiding.flags = NULL; /* an occluder whose bones are missing hides nothing */
    view->solid = view->hiding;
    view->solid.filter.ignore_kinds |= RSV_KIND_OCCLUDER;
    const bvh_link root = view->hiding.when.to->root_if_any;
    const bool movers_are_characters =
        root && ((const bvh_body_node *)link_follow(world, root))->tags.roles & RSV_KIND_CHARACTER;
    const uint32_t trees = movers_are_characters ? BVH_ENTRY_BITS : UINT32_MAX;
    view->states = scope_view(&view->hiding);
    view->hiding_entries = scope_entries(world, &view->hiding) & trees;
    view->solid_entries = scope_entries(world, &view->solid) & trees;
    return true;
}

/* As ray_begin, for one of its two scopes. */
BVH_INLINE void scenery_ray(tracer *t, size_t ray, const scenery *view, const query_scope *scope,
                            rsv_vec3 origin, rsv_vec3 direction, float reach)
{
    rays_set(t->rays.origin, ray, origin);
    rays_set(t->rays.direction, ray, direction);
    ray_restart(t, ray, reach);
    t->rays.radius[ray] = 0;
    ray_set_scope(t, ray, scope, &view->states,
                  scope == &view->hiding ? view->hiding_entries : view->solid_entries);
}

/* The rays below `count`. */
BVH_INLINE ray_wave wave_of_all(size_t count)
{
    ray_wave wave = wave_below(count, false);
    for (size_t first = 0; first < count; first += 8)
        wave.rays.groups[first / 8] = (uint8_t)bits_for(count - first);
    return wave;
}

#endif
