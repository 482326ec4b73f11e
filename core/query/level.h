/* Rays against the level, which they meet as it is, and not as an instance. */
#ifndef RSV_QUERY_LEVEL_H
#define RSV_QUERY_LEVEL_H

#include "core/query/tracer.h"

/* Whether the wave that is starting can. */
bool rsv_meets_level_directly(const tracer *t);

void rsv_test_level_leaves(tracer *t, bvh_round leaves);

#endif
