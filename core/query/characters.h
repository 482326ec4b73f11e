/* Rays and shapes against bodies of hitboxes. */
#ifndef RSV_QUERY_CHARACTERS_H
#define RSV_QUERY_CHARACTERS_H

#include "core/query/tracer.h"

/* Queues a ray and a body at a time. `line` takes the place of the ray's own, unless it is NULL.
 * The tracer's characters have room for one more. */
void rsv_queue_character(tracer *t, size_t ray, const rewound_time *when, const body_state *from,
                         const body_state *to, const bvh_ray_line *line);

/* Tests what is queued, and the tracer's characters. */
void rsv_test_characters(tracer *t);

#endif
