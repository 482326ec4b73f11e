#include <stdio.h>
#include <stdlib.h>

#include "tests/growth/calls/calls.h"

enum { KEYS = 4, WEAPONS = 3, STEPS = 2, BAD = 100 };

static rsv_rig_weapon *make_weapons(void)
{
    rsv_rig_weapon *weapons = NEW_ARRAY(rsv_rig_weapon, WEAPONS);
    for (uint32_t i = 0; i < WEAPONS; i++)
        weapons[i] = (rsv_rig_weapon){.offset = 0.3f + 0.05f * (float)i,
                                      .muzzle = {0, 0.05f, 0.2f * (float)(i + 1)}};
    return weapons;
}

static rsv_rig_key *make_keys(const rsv_rig_bone *skeleton, float first_angle)
{
    rsv_rig_key *keys = NEW_ARRAY(rsv_rig_key, KEYS);
    for (uint32_t i = 0; i < KEYS; i++) {
        rsv_transform *pose = NEW_ARRAY(rsv_transform, BONES);
        for (uint32_t bone = 0; bone < BONES; bone++)
            pose[bone] = skeleton[bone].rest;
        /* Enough to tell the keys apart, and too little to part a joint. */
        pose[RSV_HUMANOID_HEAD].rotation.x += 0.005f * (float)i;
        keys[i] = (rsv_rig_key){.pose = pose, .angle = first_angle + (float)i};
    }
    return keys;
}

static void step(const rsv_rig_desc *desc)
{
    rsv_rig *rig;
    SUCCEEDS(rsv_rig_create(desc, &rig, &last_error));
    rsv_rig_input *inputs = NEW_ARRAY(rsv_rig_input, COUNT);
    for (uint32_t i = 0; i < COUNT; i++)
        inputs[i] = (rsv_rig_input){.root = {.position = feet_of(i)},
                                    .aim = rsv_spread(aim_of(i), 1, i, 0),
                                    .flags = i % 16,
                                    .weapon = i == BAD ? WEAPONS : i % WEAPONS};
    const rsv_rig_batch *batch =
        NEW(rsv_rig_batch, RSV_RIG_BATCH_SIZES, .count = COUNT, .seconds = 0.1f, .inputs = inputs,
            .states = calloc(COUNT, rsv_rig_state_size(rig)),
            .results = NEW_ARRAY(rsv_rig_result, COUNT), .roots = NEW_ARRAY(rsv_transform, COUNT),
            .bones = NEW_ARRAY(rsv_transform, COUNT * BONES));
    for (uint32_t i = 0; i < STEPS; i++)
        SUCCEEDS(rsv_rig_step(rig, batch, &last_error));
    REQUIRE(batch->results[BAD].status != RSV_OK && batch->results[COUNT - 1].raised > 0);
    PRINT_RECORDS(batch->results, COUNT);
    PRINT_VALUES(batch->roots, COUNT);
    PRINT_VALUES(batch->bones, COUNT * BONES);
    free(batch->states);
    rsv_rig_destroy(rig);
}

/* The ready humanoid with the caller's weapons, then with its keys too, then with its bones. */
void call_rig(const rsv_allocator *allocator)
{
    rsv_rig_desc *desc = NEW(rsv_rig_desc, RSV_RIG_DESC_SIZES, .weapons = make_weapons(),
                             .weapon_count = WEAPONS, .allocator = allocator);
    step(desc);

    rsv_rig_bone *skeleton = NEW_ARRAY(rsv_rig_bone, BONES);
    SUCCEEDS(rsv_humanoid_bones(desc, skeleton, sizeof *skeleton, &last_error));
    for (uint32_t i = 0; i < BONES; i++) {
        puts(skeleton[i].name);
        skeleton[i].name = NULL;
    }
    PRINT_RECORDS(skeleton, BONES);
    desc->keys = make_keys(skeleton, -1);
    desc->still_keys = make_keys(skeleton, -1.5f);
    desc->key_count = desc->still_key_count = KEYS;
    step(desc);

    desc->bones = skeleton;
    desc->bone_count = BONES;
    desc->waist = RSV_HUMANOID_BELLY;
    desc->hand = RSV_HUMANOID_RIGHT_HAND;
    desc->center_bone = RSV_HUMANOID_CHEST;
    desc->eye_bone = RSV_HUMANOID_HEAD;
    step(desc);
}
