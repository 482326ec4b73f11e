#include "core/visibility/sets.h"

/* The entry of a team that is not 0, or the free one where it belongs. */
static team_entry *find_team(const rsv_tracker *tracker, uint32_t team)
{
    uint32_t place = (uint32_t)((uint64_t)team * 0x9E3779B9u) >> (32 - tracker->team_bits);
    while (tracker->teams[place].team != 0 && tracker->teams[place].team != team)
        place = (place + 1) & ((1u << tracker->team_bits) - 1);
    return &tracker->teams[place];
}

static void see_unreached(rsv_tracker *tracker, size_t viewer)
{
    uint64_t *due = viewer_row(tracker, viewer, ROW_DUE);
    FOR_EACH_MEMBER (target, w, tracker->words, due[w]) {
        pair_see(tracker, viewer, target);
        row_drop(due, target);
        tracker->report.looks--;
        tracker->report.unreached++;
    }
}

static void share_sight(rsv_tracker *tracker, uint32_t viewer)
{
    const uint32_t team = tracker->viewers[viewer].given.team;
    team_entry *entry = find_team(tracker, team);
    const bool is_first = entry->team == 0;
    if (is_first)
        *entry = (team_entry){team, viewer};
    uint64_t *shared = viewer_row(tracker, entry->first_viewer, ROW_TEAM);
    for (size_t w = 0; w < tracker->words; w++)
        shared[w] = (is_first ? 0 : shared[w]) | viewer_row(tracker, viewer, ROW_SEEN)[w];
}

static void gather_teams(rsv_tracker *tracker)
{
    memset(tracker->teams, 0, sizeof *tracker->teams << tracker->team_bits);
    for (uint32_t v = 0; v < tracker->viewer_count; v++)
        if (tracker->viewers[v].is == PRESENT && tracker->viewers[v].given.team != 0)
            share_sight(tracker, v);
    FOR_EACH_MEMBER (target, w, tracker->words, target_row(tracker, ALL_PRESENT)[w]) {
        const uint32_t team = tracker->targets[target].given.team;
        const team_entry *entry = team != 0 ? find_team(tracker, team) : NULL;
        if (entry && entry->team != 0)
            row_add(viewer_row(tracker, entry->first_viewer, ROW_TEAM), target);
    }
}

/* Of a viewer that is not absent. It lacks only the targets that are in doubt. */
static const uint64_t *row_to_send(const rsv_tracker *tracker, size_t v)
{
    const viewer_state *viewer = &tracker->viewers[v];
    if (viewer->is == IN_DOUBT)
        return target_row(tracker, ALL_PRESENT);
    if (viewer->given.team == 0)
        return viewer_row(tracker, v, ROW_SEEN);
    return viewer_row(tracker, find_team(tracker, viewer->given.team)->first_viewer, ROW_TEAM);
}

static void give_rows(rsv_tracker *tracker, size_t v, const rsv_tracker_sets *sets)
{
    const uint64_t *own = tracker->viewers[v].is == ABSENT ? NULL : row_to_send(tracker, v);
    uint64_t *sent = viewer_row(tracker, v, ROW_SENT);
    for (size_t w = 0, at = v * sets->row_words; w < sets->row_words; w++, at++) {
        uint64_t now = 0, before = 0, kept = 0;
        if (w < tracker->words) {
            now = own ? own[w] | target_row(tracker, ALL_IN_DOUBT)[w] : 0;
            before = sent[w];
            kept = now & before & ~target_row(tracker, ALL_REPLACED)[w];
            sent[w] = now;
        }
        if (sets->visible)
            sets->visible[at] = now;
        if (sets->entered)
            sets->entered[at] = now & ~kept;
        if (sets->left)
            sets->left[at] = before & ~kept;
    }
}

void rsv_tracker_give_sets(rsv_tracker *tracker, const rsv_tracker_sets *sets)
{
    for (size_t v = 0; v < tracker->viewer_count; v++) {
        see_unreached(tracker, v);
        tracker->report.rays += tracker->viewers[v].rays;
    }
    gather_teams(tracker);
    for (size_t v = 0; v < tracker->viewer_count; v++)
        give_rows(tracker, v, sets);
}
