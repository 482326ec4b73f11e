/* From what a ray met to the record that the caller gets. */
#ifndef RSV_QUERY_HIT_H
#define RSV_QUERY_HIT_H

#include "core/base/sized.h"
#include "core/query/placed.h"
#include "core/query/tracer.h"

/* One query's share of the caller's hits. */
typedef struct hit_list {
    rsv_hit *hits;
    uint32_t hit_size, room;
} hit_list;

/* Query `index`'s list, where `first` is that of query 0. */
BVH_INLINE hit_list hit_list_of(hit_list first, size_t index)
{
    first.hits = SIZED_AT(rsv_hit, first.hits, first.hit_size, index * first.room);
    return first;
}

BVH_INLINE rsv_hit *hit_list_at(hit_list list, size_t index)
{
    return SIZED_AT(rsv_hit, list.hits, list.hit_size, index);
}

BVH_INLINE void hit_list_write(hit_list list, size_t index, const rsv_hit *hit)
{
    SIZED_WRITE(rsv_hit, list.hits, list.hit_size, index, hit);
}

/* Copies `count` results to the caller's, from number `first` on. */
BVH_INLINE void results_deliver(const rsv_result *results, uint32_t count, rsv_result *array,
                                uint32_t size, uint32_t first)
{
    for (size_t i = 0; i < count; i++)
        SIZED_WRITE(rsv_result, array, size, first + i, &results[i]);
}

/* What a shape of the wave that ran last has met, and that shape, in the body's frame. */
typedef struct met_primitive {
    placed_body body;
    local_shape shape;
    bvh_convex primitive;
} met_primitive;

met_primitive rsv_find_primitive(const tracer *t, const raw_hit *found);

/* Describes such a hit by a point and a normal in that frame. */
void rsv_describe_separation(const tracer *t, const raw_hit *found, const met_primitive *met,
                             const bvh_separation *at, rsv_hit *hit);

/* Describes found[i], of the wave that ran last, in hits[i] for each i of `set`, and takes the
 * misses out of that. `found` reaches up to a multiple of eight. */
void rsv_describe(const tracer *t, const raw_hit *found, bvh_ray_set *set, rsv_hit *hits);

/* The same for that wave's own rays. */
BVH_INLINE void describe_wave(const tracer *t, ray_wave *wave, rsv_hit *hits)
{
    rsv_describe(t, t->hits, &wave->rays, hits);
}

#endif
