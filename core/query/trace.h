/* Rays through the whole world. Every query is made of waves of them. */
#ifndef RSV_QUERY_TRACE_H
#define RSV_QUERY_TRACE_H

#include "core/query/tracer.h"

/* A ray from further out goes in legs. In metres: twice as far as meshes are promised to be
 * watertight. */
#define FAR_ORIGIN 32768.0f

/* Gives each of a wave's rays, which have begun or resumed, its hit or its heap of them. With
 * TRACE_ANY, only a hit's body means anything, and it need not be the first. */
void rsv_trace(tracer *t, const ray_wave *wave, trace_mode mode);

#endif
