/* Rays against mesh bodies as instances. A ray gets a copy in the instance's frame, and those
 * copies have a traversal of their own. */
#ifndef RSV_QUERY_MESHES_H
#define RSV_QUERY_MESHES_H

#include "core/query/tracer.h"

/* Queues a ray and a body, to be traced from `top` in its mesh's tree. `line` takes the place of
 * the ray's own, unless it is NULL. */
void rsv_queue_instance(tracer *t, size_t ray, const body_state *from, const body_state *to,
                        bvh_link top, const bvh_ray_line *line);

/* Traces what is queued. */
void rsv_trace_instances(tracer *t);

#endif
