/* What a client sees: the snapshots, blended at a time a little behind the newest. */
#ifndef VIEW_H
#define VIEW_H

#include <stdbool.h>

#include "protocol.h"

/* A power of two, so that tick % VIEW_SNAPSHOTS does not jump where the tick wraps. */
enum { VIEW_SNAPSHOTS = 16 };

/* Starts all zero. Times are microseconds on the client's own clock. */
struct view {
    bool started;
    uint32_t first_tick;
    int64_t first_arrival;
    uint32_t newest_tick;
    uint32_t player; /* whose view it is */
    snapshot_message snapshots[VIEW_SNAPSHOTS];
    bool filled[VIEW_SNAPSHOTS];
};

void view_add(struct view *view, const snapshot_message *snapshot, int64_t now);

/* The server's time that is on screen now, and the players then. False if a snapshot is missing. */
bool view_show(const struct view *view, int64_t now, rsv_time *time, player_poses *poses);

#endif
