/* A target runs past. A shot reaches the server late, and hits it where the shooter saw it. */
#include <stdio.h>
#include <stdlib.h>

#include <raysalvo/raysalvo.h>

static rsv_error error;

static void check(rsv_status status)
{
    if (status != RSV_OK) {
        fprintf(stderr, "%s\n", error.message);
        exit(1);
    }
}

int main(void)
{
    rsv_world *world;
    rsv_scratch *scratch;
    check(rsv_world_create(NULL, &world, &error));
    check(rsv_scratch_create(NULL, &scratch, &error));

    rsv_hitbox head = {.shape = RSV_SHAPE_SPHERE, .bone = RSV_BONE_ROOT, .radius = 0.15f};
    rsv_body_desc body = {RSV_BODY_DESC_SIZES, .hitboxes = &head, .hitbox_count = 1};
    rsv_body_id target;
    check(rsv_body_add(world, &body, &target, &error));

    for (uint32_t tick = 0; tick <= 10; tick++) {
        rsv_transform root = rsv_transform_at(0.1f * (float)tick, 1.7f, 20);
        rsv_pose_batch pose = {.size = sizeof pose, .count = 1, .bodies = &target, .roots = &root};
        check(rsv_world_pose(world, &pose, &error));
        check(rsv_world_commit(world, tick, &error));
    }

    /* The target is now at x = 1. The shooter aims at x = 0.45, where it was at tick 4.5.
     * The view time rewinds the world to that. Left at zero it would mean tick 0; for no lag
     * compensation, set .flags = RSV_SHOT_NOW instead. */
    rsv_shot shot = {.hand = {0.2f, 1.5f, 0.2f},
                     .muzzle = {0.2f, 1.5f, 0.8f},
                     .camera = {0.45f, 1.7f, -2},
                     .aim = {0, 0, 1},
                     .view_time = {.tick = 4, .fraction = 0.5f}};
    rsv_shot_result result;
    rsv_hit hit;
    rsv_shot_batch batch = {RSV_SHOT_BATCH_SIZES, .count = 1, .shots = &shot, .results = &result,
                            .hits = &hit};
    check(rsv_shoot(world, scratch, &batch, &error));
    if (result.hit_count > 0)
        printf("hit at (%.2f, %.2f, %.2f)\n", hit.point.x, hit.point.y, hit.point.z);

    rsv_scratch_destroy(scratch);
    rsv_world_destroy(world);
    return result.hit_count > 0 ? 0 : 1;
}
