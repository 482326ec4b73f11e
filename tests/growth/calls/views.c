#include <stdlib.h>

#include "tests/growth/calls/calls.h"

enum { CLIPS = 5, CUES = 3, SLOTS = 3 };

static void place_cameras(const crowd *scene)
{
    rsv_camera *cameras = NEW_ARRAY(rsv_camera, COUNT);
    for (uint32_t i = 0; i < COUNT; i++)
        cameras[i] = (rsv_camera){.eye = chest_of(i),
                                  .aim = aim_of(i),
                                  .right = {1, 0, 0},
                                  .up = {0, 1, 0},
                                  .view = i % 4,
                                  .time = time_of(i)};
    const rsv_camera_batch *batch =
        NEW(rsv_camera_batch, RSV_CAMERA_BATCH_SIZES, .count = COUNT, .cameras = cameras,
            .results = NEW_ARRAY(rsv_camera_result, COUNT));
    SUCCEEDS(rsv_camera_place(scene->world, scene->scratch, batch, &last_error));
    REQUIRE(batch->results[3].status == RSV_BAD_ARGUMENT);
    REQUIRE(batch->results[4].extension > 0 && batch->results[4].extension < 1);
    PRINT_RECORDS(batch->results, COUNT);
}

static rsv_actors *create_actors(const rsv_allocator *allocator)
{
    rsv_clip *clips = NEW_ARRAY(rsv_clip, CLIPS);
    for (uint32_t i = 0; i < CLIPS; i++) {
        rsv_cue *cues = NEW_ARRAY(rsv_cue, CUES);
        for (uint32_t k = 0; k < CUES; k++)
            cues[k] = (rsv_cue){.time = 0.2f * (float)(k + 1), .kind = k, .id = 10 * i + k};
        clips[i] = (rsv_clip){.cues = cues,
                              .cue_count = CUES,
                              .third_person_length = (float)(i + 2),
                              .first_person_length = 2};
    }
    const rsv_actors_desc *desc = NEW(rsv_actors_desc, RSV_ACTORS_DESC_SIZES, .clip_count = CLIPS,
                                      .clips = clips, .track_count = SLOTS, .variable_count = SLOTS,
                                      .socket_count = SLOTS, .allocator = allocator);
    rsv_actors *actors;
    SUCCEEDS(rsv_actors_create(desc, &actors, &last_error));
    REQUIRE(rsv_actors_mismatches(actors, 0.1f, NULL, 0) == CLIPS - 1);
    return actors;
}

static void play_actors(const rsv_actors *actors)
{
    const size_t state_size = rsv_actors_state_size(actors);
    char *states = calloc(COUNT, state_size);
    for (uint32_t i = 0; i < COUNT; i++) {
        void *state = states + i * state_size;
        SUCCEEDS(rsv_actors_set_view(actors, state, i % 2, &last_error));
        SUCCEEDS(rsv_actors_play(actors, state, i % SLOTS, i % CLIPS, 1, &last_error));
        SUCCEEDS(rsv_actors_attach(actors, state, i % SLOTS, i, 1, &last_error));
    }
    uint32_t event_count;
    const rsv_actors_batch *batch =
        NEW(rsv_actors_batch, RSV_ACTORS_BATCH_SIZES, .count = COUNT, .max_events = COUNT * CUES,
            .seconds = 1, .states = states, .events = NEW_ARRAY(rsv_actor_event, COUNT * CUES),
            .event_count = &event_count);
    SUCCEEDS(rsv_actors_step(actors, batch, &last_error));
    REQUIRE(event_count == COUNT * CUES);
    PRINT_RECORDS(batch->events, event_count);

    rsv_actor_info *info =
        NEW(rsv_actor_info, RSV_ACTOR_INFO_SIZES, .tracks = NEW_ARRAY(rsv_track, SLOTS),
            .variables = NEW_ARRAY(float, SLOTS), .sockets = NEW_ARRAY(rsv_socket, SLOTS));
    for (uint32_t i = 0; i < COUNT; i++) {
        SUCCEEDS(rsv_actors_get_info(actors, states + i * state_size, i % 2, info, &last_error));
        REQUIRE(info->size == sizeof *info && info->present && info->visible);
        PRINT_RECORDS(info->tracks, SLOTS);
        PRINT_VALUES(info->variables, SLOTS);
        PRINT_RECORDS(info->sockets, SLOTS);
    }
    free(states);
}

void call_views(const crowd *scene)
{
    place_cameras(scene);
    rsv_actors *actors = create_actors(scene->allocator);
    play_actors(actors);
    rsv_actors_destroy(actors);
}
