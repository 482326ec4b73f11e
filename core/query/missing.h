/* Queries that reach bones which are on demand.
 *
 * Which bounds a ray passes on its way depends on the order of the traversal. So that only puts the
 * ray in doubt, and a second traversal, over its final length, says which poses it needs. */
#ifndef RSV_QUERY_MISSING_H
#define RSV_QUERY_MISSING_H

#include "core/query/tracer.h"

/* The RSV_RESULT_ bits of a query that needs the bones of two states. */
BVH_INLINE uint32_t bone_flags(const body_state *from, const body_state *to)
{
    return (from->bones == BONES_MISSING || to->bones == BONES_MISSING ? RSV_RESULT_BONES_MISSING
                                                                       : 0u) |
           (from->bones == BONES_OUT_OF_BOUNDS || to->bones == BONES_OUT_OF_BOUNDS
                ? RSV_RESULT_OUT_OF_BOUNDS
                : 0u);
}

/* Whether a ray is to be tested against the hitboxes between two states. */
bool rsv_check_bones(tracer *t, const altered_ray *ray, const rewound_time *when,
                     const body_state *from, const body_state *to);

/* Flags a query that needs two states' bones, and notes those that are missing. */
void rsv_need_bones(tracer *t, uint32_t *flags, const rewound_time *when, const body_state *from,
                    const body_state *to);

#endif
