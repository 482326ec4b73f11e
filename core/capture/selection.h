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
    bool has_riders;               /* on the shot's carrier, at the ticks around the view time */
    capture_memory *memory;
} capture_selection;

/* NULL if the body was not there. */
static inline const body_state *state_at(const rsv_world *world, const body_record *body,
                                         uint32_t age)
{
    const snapshot *held = world_snapshot_at(world, age);
    const body_state *state = NULL;
    body_states_at(world, body, &(rewound_time){held, held, 0}, &state, &state);
    return state;
}

/* Whether a body rides on the shot's carrier: at one of the ticks around the view time, at any of
 * them, and whether any body does. `body` may be NULL for the second. */
bool rsv_capture_rides_at(const capture_selection *selection, const body_record *body,
                          uint32_t age);
bool rsv_capture_is_rider(const capture_selection *selection, const body_record *body);
bool rsv_capture_has_riders(const capture_selection *selection);

/* Marks as candidates the bodies that the shot names, and all that may be in the region at the
 * ticks around the view time. Returns how many bytes the marks take. */
size_t rsv_capture_find_candidates(const capture_selection *selection);

/* The "bodies" of the scenario, in the order of their indices, which breaks ties. */
void rsv_capture_bodies(const capture_selection *selection, capture_writer *writer);

/* The name that those give a body that the shot names, even if its id is stale. */
void rsv_capture_reference(const capture_selection *selection, capture_writer *writer,
                           const char *key, rsv_body_id body);

/* A body's "mesh": its triangles or solids that lie in the region at that time. */
void rsv_capture_mesh(const capture_selection *selection, capture_writer *writer,
                      const body_record *body, const rewound_time *when);

/* The "sphere", "capsule" or "box" of a hitbox or a solid. */
void rsv_capture_shape(capture_writer *writer, const rsv_hitbox *hitbox);

/* A "position", and a "rotation" if there is one. */
void rsv_capture_transform(capture_writer *writer, const rsv_transform *transform);

/* A list of hitboxes, and a pose's "bones" for it. Unless it `keeps_numbers`, each hitbox that is
 * on a bone gets one of its own. */
void rsv_capture_hitboxes(capture_writer *writer, const char *key, const bvh_hitbox_set *set,
                          bool keeps_numbers);
void rsv_capture_bones(capture_writer *writer, const bvh_pose *pose, bool keeps_numbers);

/* A body's hitboxes and its "poses" over those ticks, and its removal. */
void rsv_capture_poses(const capture_selection *selection, capture_writer *writer,
                       const body_record *body, age_range ages);

/* The "queries": the shot, its rules and its result. */
void rsv_capture_query(const capture_selection *selection, capture_writer *writer);

#endif
