/* What a capture is to keep, and the parts that write it. */
#ifndef RSV_CAPTURE_SELECTION_H
#define RSV_CAPTURE_SELECTION_H

#include "core/capture/page.h"
#include "core/capture/writer.h"

/* Ticks, by how long before the newest they are. Both ends are included. */
typedef struct age_range {
    uint32_t oldest, newest;
} age_range;

/* In the scratch, once the shot is resolved. */
typedef struct capture_memory {
    uint8_t candidates[RSV_MAX_BODIES / 8]; /* a bit for each body */
    triangle_page page;
} capture_memory;

typedef struct capture_selection {
    const rsv_world *world;
    const rsv_shot *shot;
    rsv_shot_rules rules;
    uint32_t max_hits;
    rsv_shot_result result;
    rsv_hit hits[RSV_MAX_SHOT_SURFACES];
    rsv_shot_trace traces[RSV_TRACE_COUNT];
    const rsv_visibility_query *visibility; /* if that is what is captured, and not the shot */
    rsv_visibility_result sighting;

    capture_region region;
    rewound_time view, own;        /* `own` is for the shooter and its carrier */
    age_range view_ages, own_ages; /* the ticks whose poses are kept */
    capture_memory *memory;
} capture_selection;

/* Marks as candidates the bodies that the shot names, and all that may be in the region at the
 * ticks around the view time. Returns how many bytes the marks take. */
size_t rsv_capture_find_candidates(const capture_selection *selection);

/* The "bodies" of the scenario, in the order of their indices, which breaks ties. */
void rsv_capture_bodies(const capture_selection *selection, capture_writer *writer);

/* The name that those give a body that the shot names, even if its id is stale. */
void rsv_capture_reference(const capture_selection *selection, capture_writer *writer,
                           const char *key, rsv_body_id body);

/* A body's "mesh": its triangles that lie in the region at that time. */
void rsv_capture_mesh(const capture_selection *selection, capture_writer *writer,
                      const body_record *body, const rewound_time *when);

/* A body's "poses" over those ticks, and its removal. */
void rsv_capture_poses(const capture_selection *selection, capture_writer *writer,
                       const body_record *body, age_range ages);

/* The "queries": the shot, its rules and its result. */
void rsv_capture_query(const capture_selection *selection, capture_writer *writer);

#endif
