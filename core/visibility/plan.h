/* Which pairs a tick looks at. */
#ifndef RSV_VISIBILITY_PLAN_H
#define RSV_VISIBILITY_PLAN_H

#include "core/visibility/state.h"

/* Gives each of the tracker's viewers its ROW_DUE and its counts of looks. */
void rsv_tracker_plan(rsv_tracker *tracker, uint32_t budget);

/* Has a viewer forget all that it knows, and was sent. */
void rsv_tracker_drop_viewer(rsv_tracker *tracker, size_t viewer);

#endif
