#include <stdlib.h>

#include "client.h"

enum { BONES = RSV_HUMANOID_BONE_COUNT };

void uses_the_rig(void **state)
{
    (void)state;
    rsv_rig_desc desc = {RSV_RIG_DESC_SIZES};
    rsv_hitbox hitboxes[BONES];
    rsv_rig_bone skeleton[BONES];
    SUCCEEDS(rsv_humanoid_hitboxes(&desc, hitboxes, sizeof *hitboxes, NULL));
    SUCCEEDS(rsv_humanoid_bones(&desc, skeleton, sizeof *skeleton, NULL));
    assert_int_equal(hitboxes[RSV_HUMANOID_HEAD].part, RSV_HUMANOID_PART_HEAD);
    assert_int_equal(skeleton[RSV_HUMANOID_RIGHT_HAND].parent, RSV_HUMANOID_RIGHT_FOREARM);

    rsv_rig *rig;
    SUCCEEDS(rsv_rig_create(&desc, &rig, NULL));
    rsv_rig_input inputs[2] = {
        {.aim = {0, 0, 2}},
        {.root = rsv_transform_at(5, 0, 0), .aim = {0, 0, 2}, .flags = RSV_RIG_FIRING}};
    rsv_rig_result results[2];
    rsv_transform roots[2], bones[2 * BONES];
    rsv_rig_batch batch = {RSV_RIG_BATCH_SIZES,
                           .count = 2,
                           .seconds = 0.01f,
                           .inputs = inputs,
                           .states = calloc(2, rsv_rig_state_size(rig)),
                           .results = results,
                           .roots = roots,
                           .bones = bones};
    SUCCEEDS(rsv_rig_step(rig, &batch, NULL));
    NEAR(results[0].raised, 0);
    NEAR(results[1].raised, 1);
    NEAR(results[1].aim.z, 1);
    NEAR(roots[1].position.x, 5);
    assert_true(results[1].muzzle.z > results[1].hand.z);
    free(batch.states);
    rsv_rig_destroy(rig);
}

static void places_cameras(void)
{
    range scene = range_open(NULL);
    rsv_camera cameras[2] = {
        {{0, 0, 19}, {0, 0, -1}, {1, 0, 0}, {0, 1, 0}, RSV_VIEW_FIRST_PERSON, {1, 0}},
        {{0, 0, 19}, {0, 0, -1}, {1, 0, 0}, {0, 1, 0}, RSV_VIEW_THIRD_PERSON, {1, 0}}};
    rsv_camera_result results[2];
    rsv_camera_batch batch = {RSV_CAMERA_BATCH_SIZES, .count = 2,     .cameras = cameras,
                              .results = results,     .boom_back = 2, .radius = 0.25f};
    SUCCEEDS(rsv_camera_place(scene.world, scene.scratch, &batch, NULL));
    NEAR(results[0].position.z, 19);
    NEAR(results[1].position.z, 19.75);
    range_close(&scene);
}

static void shows(const rsv_actors *actors, const void *block)
{
    rsv_track tracks[2];
    float variables[2];
    rsv_socket sockets[2];
    rsv_actor_info info = {RSV_ACTOR_INFO_SIZES, .tracks = tracks, .variables = variables,
                           .sockets = sockets};
    SUCCEEDS(rsv_actors_get_info(actors, block, RSV_VIEW_FIRST_PERSON, &info, NULL));
    assert_int_equal(info.visible, 1);
    assert_int_equal(tracks[0].clip, RSV_NOTHING);
    NEAR(tracks[1].time, 0.5);
    NEAR(variables[1], 0.25);
    assert_int_equal(sockets[1].item, 9);
    assert_int_equal(sockets[1].lit, 1);
}

void uses_the_views(void **state)
{
    (void)state;
    places_cameras();

    rsv_cue flash = {.time = 0.5f, .kind = RSV_CUE_EFFECT, .id = 42};
    rsv_clip clips[2] = {
        {.third_person_length = 1, .first_person_length = 1},
        {.cues = &flash, .cue_count = 1, .third_person_length = 2, .first_person_length = 1}};
    rsv_actors_desc desc = {RSV_ACTORS_DESC_SIZES, .clip_count = 2,     .clips = clips,
                            .track_count = 2,      .variable_count = 2, .socket_count = 2};
    rsv_actors *actors;
    SUCCEEDS(rsv_actors_create(&desc, &actors, NULL));
    uint32_t mismatch, event_count;
    assert_int_equal(rsv_actors_mismatches(actors, 0.1f, &mismatch, 1), 1);
    assert_int_equal(mismatch, 1);

    void *block = calloc(1, rsv_actors_state_size(actors));
    SUCCEEDS(rsv_actors_set_view(actors, block, RSV_VIEW_FIRST_PERSON, NULL));
    SUCCEEDS(rsv_actors_play(actors, block, 1, 1, 1, NULL));
    SUCCEEDS(rsv_actors_set_variable(actors, block, 1, 0.25f, NULL));
    SUCCEEDS(rsv_actors_attach(actors, block, 1, 9, 1, NULL));
    rsv_actor_event event;
    rsv_actors_batch batch = {RSV_ACTORS_BATCH_SIZES,
                              .count = 1,
                              .max_events = 1,
                              .seconds = 1,
                              .states = block,
                              .events = &event,
                              .event_count = &event_count};
    SUCCEEDS(rsv_actors_step(actors, &batch, NULL));
    assert_int_equal(event_count, 1);
    assert_int_equal(event.id, 42);
    assert_int_equal(event.actor, RSV_VIEW_FIRST_PERSON);
    shows(actors, block);
    free(block);
    rsv_actors_destroy(actors);
}
