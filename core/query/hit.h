/* From what a trace met to the record that the caller gets. */
#ifndef RSV_QUERY_HIT_H
#define RSV_QUERY_HIT_H

#include "core/query/trace.h"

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
void rsv_hit_insert(const rsv_hit *hit, rsv_hit *list, uint32_t room, rsv_result *result);

#endif
