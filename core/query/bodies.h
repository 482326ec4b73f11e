/* The leaves of the trees of bodies: each is rewound, filtered, and handed on by what it is made
 * of. */
#ifndef RSV_QUERY_BODIES_H
#define RSV_QUERY_BODIES_H

#include "core/query/tracer.h"

void rsv_test_body_leaves(tracer *t, bvh_round leaves);

/* A tree_kind's filter_nodes. */
void rsv_filter_body_nodes(tracer *t);

/* Tests each ray against its scope's carrier and its fellow riders, which no tree has in the right
 * place. */
void rsv_test_carriers(tracer *t, const ray_wave *wave);

#endif
