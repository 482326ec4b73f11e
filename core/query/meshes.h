/* Rays against mesh bodies. A plain wave meets the level as it is. For every other mesh, a ray gets
 * a copy in the instance's frame, and those copies have a traversal of their own. */
#ifndef RSV_QUERY_MESHES_H
#define RSV_QUERY_MESHES_H

#include "core/query/tracer.h"

void rsv_test_level_leaves(tracer *t, bvh_round leaves);

/* Queues a pair, to be traced from `top` in its mesh's tree. */
void rsv_queue_instance(tracer *t, const bvh_body_pair *pair, bvh_link top);

/* Traces what is queued. */
void rsv_trace_instances(tracer *t);

#endif
