#include "view.h"

#include <raysalvo/toolkit.h>

/* Three ticks, so that the next snapshot is at hand even when it comes late. */
enum { INTERPOLATION_DELAY = 50000 };

void view_add(struct view *view, const snapshot_message *snapshot, int64_t now)
{
    if (!view->started) {
        view->started = true;
        view->first_tick = snapshot->tick;
        view->first_arrival = now;
        view->player = snapshot->you;
    }
    view->newest_tick = snapshot->tick;
    view->snapshots[snapshot->tick % VIEW_SNAPSHOTS] = *snapshot;
    view->filled[snapshot->tick % VIEW_SNAPSHOTS] = true;
}

/* Only the fraction is ever a float: after a day, float seconds are half a tick apart. */
static rsv_time time_after(uint32_t tick, int64_t microseconds)
{
    const int64_t millionths = microseconds * TICKS_PER_SECOND;
    return (rsv_time){tick + (uint32_t)(millionths / MICROSECONDS_PER_SECOND),
                      (float)(millionths % MICROSECONDS_PER_SECOND) / MICROSECONDS_PER_SECOND};
}

static const player_poses *poses_at(const struct view *view, uint32_t tick)
{
    const uint32_t slot = tick % VIEW_SNAPSHOTS;
    const bool held = view->filled[slot] && view->snapshots[slot].tick == tick;
    return held ? &view->snapshots[slot].poses : NULL;
}

bool view_show(const struct view *view, int64_t now, rsv_time *time, player_poses *poses)
{
    const int64_t elapsed = now - view->first_arrival - INTERPOLATION_DELAY;
    if (!view->started || elapsed < 0)
        return false;
    *time = time_after(view->first_tick, elapsed);

    const player_poses *from = poses_at(view, time->tick);
    const player_poses *to = poses_at(view, time->tick + 1);
    if (!from || !to)
        return false;
    *poses = (player_poses){.known = from->known & to->known};
    for (uint32_t i = 0; i < PLAYER_COUNT; i++) {
        if (!(poses->known >> i & 1))
            continue;
        poses->roots[i] = rsv_transform_blend(from->roots[i], to->roots[i], time->fraction);
        poses->torsos[i] = rsv_transform_blend(from->torsos[i], to->torsos[i], time->fraction);
    }
    return true;
}
