/* The broad phase: which bodies a wave's traces come near, as those bodies were at the time. */
#ifndef RSV_QUERY_MEET_H
#define RSV_QUERY_MEET_H

#include "core/query/trace.h"

/* No trace is in it twice. */
typedef struct meeting_list {
    uint32_t count;
    bvh_meeting meetings[BVH_LANES];
} meeting_list;

/* The narrow phase. It may bring a trace's end nearer, which spares the bodies beyond, or put it
 * before its start, which spares all. */
typedef void meet_function(const query_run *run, const meeting_list *list, void *context);

typedef struct meet_handlers {
    meet_function *meshes, *figures;
    /* A shorter way for a body of the ground, or NULL. It leaves in the wave those that it
     * declines. */
    void (*ground)(const query_run *run, const body_record *body, bvh_wave *traces, void *context);
    void *context;
} meet_handlers;

/* Finishes a scope, once its filter and its times are set. */
void rsv_meet_survey_ground(const rsv_world *world, query_scope *scope);

/* Hands each trace every body that it may touch and does not filter out, once. */
void rsv_meet_bodies(const query_run *run, const bvh_wave *traces, const meet_handlers *handlers);

#endif
