/* A tick's viewers and targets, checked and compared with the last tick's. */
#ifndef RSV_VISIBILITY_PLAYERS_H
#define RSV_VISIBILITY_PLAYERS_H

#include "core/visibility/state.h"

/* Those that were in the last batch and are not in this one become absent. */
void rsv_tracker_take_players(rsv_tracker *tracker, const rsv_tracker_batch *batch);

#endif
