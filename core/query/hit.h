/* From what a trace met to the record that the caller gets. */
#ifndef RSV_QUERY_HIT_H
#define RSV_QUERY_HIT_H

#include "core/base/sized.h"
#include "core/query/trace.h"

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

/* Leaves in a wave the traces that have met something, kind by kind so that branches on that are
 * predictable, and makes their contacts' normals unit vectors in the world. */
void rsv_hit_collect(const rsv_world *world, bvh_wave *traces);

/* The trace has been collected. */
void rsv_hit_describe(const rsv_world *world, const trace *t, rsv_hit *hit);

/* The point of a trace's triangle or hitbox that is nearest to the point `along` its ray; the hit's
 * distance is between those two. */
void rsv_hit_describe_nearest(const rsv_world *world, const trace *t, float along, rsv_hit *hit);

/* Whether a ray's hit on a mesh is only another triangle of the crossing that `earlier` stands
 * for. */
bool rsv_hit_repeats(const rsv_world *world, const trace *t, const rsv_hit *earlier);

/* Puts a hit into a list that is in order of distance, then body. A full list keeps the nearest. */
void rsv_hit_insert(const rsv_hit *hit, hit_list list, rsv_result *result);

#endif
