/* What comes after a shot's traces: which hits stand, and the result. */
#ifndef RSV_SHOT_REPORT_H
#define RSV_SHOT_REPORT_H

#include "core/shot/volley.h"

/* Finishes the live lanes' results. Lane i's hits go to list i of `lists`. The `simple` ones have a
 * straight tracer from the muzzle to the camera's one hit, with nothing in the way. */
void rsv_report_shots(const volley *v, const uint8_t simple[VOLLEY_GROUPS], hit_list lists);

/* Of a live lane. They start as zeros. */
void rsv_report_traces(const volley *v, size_t lane, rsv_shot_trace traces[RSV_TRACE_COUNT]);

#endif
