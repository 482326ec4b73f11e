/* Rays through the whole world. Every query is made of waves of them. */
#ifndef RSV_QUERY_TRACE_H
#define RSV_QUERY_TRACE_H

#include "core/query/tracer.h"

/* Gives each of a wave's rays, which have begun or resumed, its hit or its heap of them. With
 * TRACE_ANY, only a hit's body means anything, and it need not be the first. */
void rsv_trace(tracer *t, const ray_wave *wave, trace_mode mode);

#endif
