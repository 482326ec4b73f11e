/* Hitboxes on a skinned, animated glTF character, in a game of centimetres with Z up.
 *
 *     example-skeleton athlete.gltf
 *
 * The athlete does a star jump, and a shot goes where its right forearm is at the top of that. */
#include <stdio.h>
#include <stdlib.h>

#include <raysalvo/raysalvo.h>

#include "animation.h"

enum { TICK_RATE = 30 };

/* A capsule from a joint to `end`, in that joint's frame. */
static const struct {
    const char *joint;
    rsv_vec3 end;
    float radius;
} limbs[] = {{"hips", {0, 0, 10}, 15},          {"spine2", {0, 0, 15}, 16},
             {"head", {0, 0, 10}, 10},          {"left_arm", {28, 0, 0}, 6},
             {"right_arm", {-28, 0, 0}, 6},     {"left_forearm", {26, 0, 0}, 5},
             {"right_forearm", {-26, 0, 0}, 5}, {"left_hand", {12, 0, 0}, 4},
             {"right_hand", {-12, 0, 0}, 4},    {"left_thigh", {0, 0, -42}, 8},
             {"right_thigh", {0, 0, -42}, 8},   {"left_shin", {0, 0, -42}, 6},
             {"right_shin", {0, 0, -42}, 6},    {"left_foot", {0, -16, -4}, 4},
             {"right_foot", {0, -16, -4}, 4}};

enum { LIMBS = sizeof limbs / sizeof *limbs };

static rsv_error error;

static void stop_if(const char *fault)
{
    if (fault) {
        fprintf(stderr, "%s\n", fault);
        exit(1);
    }
}

static void check(rsv_status status)
{
    stop_if(status ? error.message : NULL);
}

/* The glue is this function and the next. */
static rsv_body_id add_character(rsv_world *world, const skeleton *model)
{
    rsv_hitbox hitboxes[LIMBS];
    for (uint32_t i = 0; i < LIMBS; i++) {
        const int32_t joint = skeleton_find(model, limbs[i].joint);
        stop_if(joint < 0 ? "the skin lacks a joint that has a hitbox" : NULL);
        hitboxes[i] = (rsv_hitbox){.shape = RSV_SHAPE_CAPSULE,
                                   .bone = (uint32_t)joint,
                                   .radius = limbs[i].radius,
                                   .b = limbs[i].end};
    }
    const rsv_body_desc desc = {RSV_BODY_DESC_SIZES, .hitboxes = hitboxes, .hitbox_count = LIMBS};
    rsv_body_id body;
    check(rsv_body_add(world, &desc, &body, &error));
    return body;
}

static void pose_character(rsv_world *world, rsv_body_id body, rsv_transform root,
                           const skeleton *model)
{
    const rsv_pose_batch pose = {.size = sizeof pose,
                                 .count = 1,
                                 .bodies = &body,
                                 .roots = &root,
                                 .bone_count = model->count,
                                 .engine_bones = model->locals,
                                 .bone_format = RSV_BONES_4X4_ROWS,
                                 .bone_frame = RSV_FRAME_PARENT,
                                 .parents = model->parents};
    check(rsv_world_pose(world, &pose, &error));
}

static void shoot_as_of(const rsv_world *world, rsv_scratch *scratch, uint32_t tick)
{
    const rsv_vec3 eye = {-18, 0, 205};
    const rsv_shot shot = {
        .hand = eye, .muzzle = eye, .camera = eye, .aim = {0, 1, 0}, .view_time = {tick, 0}};
    rsv_shot_result result;
    rsv_hit hit;
    const rsv_shot_batch batch = {RSV_SHOT_BATCH_SIZES, .count = 1, .shots = &shot,
                                  .results = &result, .hits = &hit};
    check(rsv_shoot(world, scratch, &batch, &error));
    if (result.hit_count > 0)
        printf("tick %u: hit %s at %.1f cm\n", tick, limbs[hit.primitive].joint, hit.distance);
    else
        printf("tick %u: missed\n", tick);
}

int main(int argc, char **argv)
{
    static skeleton model;
    stop_if(argc == 2 ? skeleton_open(&model, argv[1]) : "usage: example-skeleton FILE.gltf");
    printf("%u joints, %d hitboxes\n", model.count, LIMBS);

    rsv_world *world;
    rsv_scratch *scratch;
    const rsv_world_desc desc = {.size = sizeof desc, .units_per_metre = 100};
    check(rsv_world_create(&desc, &world, &error));
    check(rsv_scratch_create(NULL, &scratch, &error));
    const rsv_body_id athlete = add_character(world, &model);

    for (uint32_t tick = 0; tick <= TICK_RATE; tick++) {
        skeleton_animate(&model, (double)tick / TICK_RATE);
        pose_character(world, athlete, rsv_transform_at(0, 500, 0), &model);
        check(rsv_world_commit(world, tick, &error));
    }
    shoot_as_of(world, scratch, TICK_RATE / 2);
    shoot_as_of(world, scratch, TICK_RATE);

    rsv_scratch_destroy(scratch);
    rsv_world_destroy(world);
    skeleton_close(&model);
    return 0;
}
