/* A tracker for a roaming crowd, driven as a server would drive it. Player i is viewer i and
 * target i. */
#ifndef SIM_VISIBILITY_WATCH_H
#define SIM_VISIBILITY_WATCH_H

#include <raysalvo/visibility.h>

#include "core/sim/crowd/stage.h"

/* In metres and seconds. Zero is read as zero, but for a range, an interval or a budget, which then
 * take the library's defaults. */
typedef struct sim_watch_desc {
    float latency, boom, range, interval;
    uint32_t budget;
} sim_watch_desc;

typedef struct sim_watch {
    sim_watch_desc desc;
    const sim_stage *stage; /* borrowed, as is the crowd */
    const sim_crowd *crowd;
    uint32_t players, words; /* the words of one viewer's set */
    rsv_tracker *tracker;
    rsv_viewer *viewers;
    rsv_target *targets;
    uint64_t *visible, *entered, *left;
    rsv_tracker_report report;
} sim_watch;

/* For a crowd that is seated on the stage. Free it even if this fails. */
bool sim_watch_create(sim_watch *watch, const sim_stage *stage, const sim_crowd *crowd,
                      const sim_watch_desc *desc, sim_error *error);

void sim_watch_free(sim_watch *watch);

/* The tracker's tick, on the engine's threads, once the crowd's is committed. */
bool sim_watch_tick(sim_watch *watch, sim_error *error);

static inline bool sim_set_has(const uint64_t *set, uint32_t member)
{
    return set[member / 64] >> member % 64 & 1;
}

/* Whether the target is another player, and within the viewer's range. */
bool sim_watch_is_pair(const sim_watch *watch, uint32_t viewer, uint32_t target);

/* From the viewer's eye to the target's chest, through characters: the cheapest question that can
 * be asked of a pair, and so the measure of the tracker's cost. */
rsv_line sim_watch_line(const sim_watch *watch, uint32_t viewer, uint32_t target);

#endif
