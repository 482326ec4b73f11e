#include "core/sim/visibility/screens.h"

#include <raysalvo/view.h>

/* The tangents of half of 90 and of 52 degrees. */
static const float HALF_WIDTH = 1, HALF_HEIGHT = 0.4877f;

static const rsv_vec3 UP = {0, 1, 0};

static rsv_vec3 chest_of(const sim_bot *bot)
{
    return rsv_vec3_along(bot->position, UP, SIM_BOT_CHEST);
}

/* It looks the way that it faces, and up or down at its enemy. */
static rsv_camera camera_of(const sim_watch *watch, uint32_t viewer)
{
    const sim_bot *bots = watch->crowd->bots.bots;
    const sim_bot *bot = &bots[viewer];
    rsv_camera camera = {.eye = watch->viewers[viewer].eye,
                         .aim = bot->facing,
                         .right = rsv_vec3_cross(bot->facing, UP),
                         .view =
                             watch->desc.boom > 0 ? RSV_VIEW_THIRD_PERSON : RSV_VIEW_FIRST_PERSON,
                         .time = rsv_world_now(watch->stage->world)};
    if (bot->enemy != SIM_NO_ENEMY) {
        rsv_vec3 way = rsv_vec3_sub(chest_of(&bots[bot->enemy]), camera.eye);
        float run = sqrtf(way.x * way.x + way.z * way.z);
        camera.aim = rsv_vec3_unit(rsv_vec3_along(rsv_vec3_scale(bot->facing, run), UP, way.y));
    }
    camera.up = rsv_vec3_cross(camera.right, camera.aim);
    return camera;
}

static bool is_on_screen(const rsv_camera *camera, rsv_vec3 position, rsv_vec3 point)
{
    rsv_vec3 way = rsv_vec3_sub(point, position);
    float depth = rsv_vec3_dot(way, camera->aim);
    return fabsf(rsv_vec3_dot(way, camera->right)) <= depth * HALF_WIDTH &&
           fabsf(rsv_vec3_dot(way, camera->up)) <= depth * HALF_HEIGHT;
}

static void aim_lines(const sim_watch *watch, rsv_vec3 from, uint32_t target, rsv_line *lines)
{
    const sim_crowd *crowd = watch->crowd;
    rsv_transform root = crowd->roots[target];
    for (uint32_t i = 0; i < SIM_BONES; i++) {
        rsv_transform bone = crowd->bones[(size_t)target * SIM_BONES + i];
        rsv_vec3 center = rsv_transform_point(root, bone.position);
        rsv_vec3 axis = rsv_quat_rotate(root.rotation, rsv_quat_rotate(bone.rotation, UP));
        rsv_vec3 side = rsv_vec3_unit(rsv_vec3_cross(axis, rsv_vec3_sub(center, from)));
        rsv_vec3 reaches[2] = {rsv_vec3_scale(axis, SIM_CAPSULE_HALF_LENGTH + SIM_CAPSULE_RADIUS),
                               rsv_vec3_scale(side, SIM_CAPSULE_RADIUS)};
        for (uint32_t k = 0; k < 4; k++)
            lines[4 * i + k] =
                (rsv_line){from,
                           rsv_vec3_along(center, reaches[k / 2], k % 2 ? -1.0f : 1.0f),
                           rsv_world_now(watch->stage->world),
                           {.ignore_kinds = RSV_KIND_CHARACTER}};
    }
}

/* Moves the clear lines to the front, and leaves their number in *count. */
static rsv_status keep_clear(const sim_watch *watch, rsv_line *lines, uint32_t *count,
                             rsv_error *failure)
{
    rsv_result results[SIM_SCREEN_LINES];
    rsv_sight_batch batch = {RSV_SIGHT_BATCH_SIZES, .count = *count, .lines = lines,
                             .results = results};
    rsv_status status =
        rsv_sight(watch->stage->world, watch->stage->engine.scratches[0], &batch, failure);
    *count = 0;
    for (uint32_t i = 0; status == RSV_OK && i < batch.count; i++)
        if (results[i].hit_count == 0)
            lines[(*count)++] = lines[i];
    return status;
}

/* Nothing stops a bot's limbs, so one that swings through a wall does not count. */
static rsv_status find_showing(const sim_watch *watch, rsv_vec3 from, uint32_t target,
                               uint8_t *showing, rsv_error *failure)
{
    rsv_line lines[SIM_SCREEN_LINES];
    uint32_t count = SIM_SCREEN_LINES;
    aim_lines(watch, from, target, lines);
    rsv_status status = keep_clear(watch, lines, &count, failure);
    for (uint32_t i = 0; i < count; i++)
        lines[i].from = chest_of(&watch->crowd->bots.bots[target]);
    if (count > 0)
        status = keep_clear(watch, lines, &count, failure);
    *showing = count > 0 ? SIM_SHOWN : SIM_COVERED;
    return status;
}

bool sim_screen_find(const sim_watch *watch, uint32_t viewer, uint8_t *showings, sim_error *error)
{
    rsv_camera camera = camera_of(watch, viewer);
    rsv_camera_result placed;
    rsv_camera_batch batch = {RSV_CAMERA_BATCH_SIZES,
                              .count = 1,
                              .cameras = &camera,
                              .results = &placed,
                              .boom_right = watch->viewers[viewer].shoulder,
                              .boom_back = watch->desc.boom};
    rsv_error failure;
    rsv_status status =
        rsv_camera_place(watch->stage->world, watch->stage->engine.scratches[0], &batch, &failure);
    for (uint32_t target = 0; status == RSV_OK && target < watch->players; target++) {
        showings[target] = SIM_OFF_SCREEN;
        if (sim_watch_is_pair(watch, viewer, target) &&
            is_on_screen(&camera, placed.position, chest_of(&watch->crowd->bots.bots[target])))
            status = find_showing(watch, placed.position, target, &showings[target], &failure);
    }
    return status == RSV_OK || SIM_FAIL(error, "cannot judge a screen: %s", failure.message);
}
