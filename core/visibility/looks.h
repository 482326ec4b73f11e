/* The looks that a tick has planned. */
#ifndef RSV_VISIBILITY_LOOKS_H
#define RSV_VISIBILITY_LOOKS_H

#include "core/query/scratch.h"
#include "core/visibility/state.h"

/* What all slices share: the spokes of the targets that are looked at. */
void rsv_tracker_surround_targets(rsv_tracker *tracker, const query_run *run);

/* Takes the looks of the viewers from `first` up to `end`. */
void rsv_tracker_look(rsv_tracker *tracker, const query_run *run, size_t first, size_t end);

#endif
