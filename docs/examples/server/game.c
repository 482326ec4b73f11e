#include "game.h"

#include <raysalvo/toolkit.h>

enum { PART_LEGS, PART_TRUNK, PART_HEAD, PART_COUNT };
enum { BONE_TORSO, BONE_COUNT };
enum { LAYER_UNKNOWN = 1 };

static const rsv_hitbox hitboxes[PART_COUNT] = {
    {RSV_SHAPE_CAPSULE, RSV_BONE_ROOT, PART_LEGS, .radius = 0.2f, .a.y = 0.2f, .b.y = 0.8f},
    {RSV_SHAPE_CAPSULE, BONE_TORSO, PART_TRUNK, .radius = 0.2f, .a.y = 0.1f, .b.y = 0.4f},
    {RSV_SHAPE_SPHERE, BONE_TORSO, PART_HEAD, .radius = 0.12f, .center.y = 0.7f},
};

/* A floor, and a wall in the middle of it. */
static bool build_level(struct game *game, rsv_error *error)
{
    static const rsv_vec3 corners[] = {{-30, 0, -30}, {-30, 0, 30}, {30, 0, 30}, {30, 0, -30},
                                       {-10, 0, 0},   {10, 0, 0},   {10, 9, 0},  {-10, 9, 0}};
    static const uint32_t indices[] = {0, 1, 2, 0, 2, 3, 4, 5, 6, 4, 6, 7};
    const rsv_mesh_desc mesh = {.size = sizeof mesh,
                                .vertex_count = 8,
                                .triangle_count = 4,
                                .vertices = corners,
                                .indices = indices};
    return rsv_mesh_create(&mesh, &game->level, error) == RSV_OK;
}

bool game_open(struct game *game, uint32_t history, rsv_error *error)
{
    const rsv_world_desc world = {
        .size = sizeof world, .history = history, .max_characters = PLAYER_COUNT};
    if (!build_level(game, error) || rsv_world_create(&world, &game->world, error) != RSV_OK)
        return false;

    const rsv_body_desc level = {RSV_BODY_DESC_SIZES, .mesh = game->level};
    if (rsv_body_add(game->world, &level, NULL, error) != RSV_OK)
        return false;

    for (uint32_t i = 0; i < PLAYER_COUNT; i++) {
        const rsv_body_desc player = {RSV_BODY_DESC_SIZES, .hitboxes = hitboxes,
                                      .hitbox_count = PART_COUNT, .user = i};
        if (rsv_body_add(game->world, &player, &game->players[i], error) != RSV_OK)
            return false;
    }
    return true;
}

void game_close(struct game *game)
{
    rsv_world_destroy(game->world);
    rsv_mesh_destroy(game->level);
}

player_poses game_move(uint32_t tick)
{
    /* The period divides 2^32, so the motion is smooth where the tick wraps. */
    const float phase = (float)(tick % 128) * (2.0f * RSV_PI / 128.0f);
    player_poses poses = {.known = (1u << PLAYER_COUNT) - 1};
    for (uint32_t i = 0; i < PLAYER_COUNT; i++) {
        const float sway = sinf(phase + 2.0f * (float)i);
        const float angle = (float)i * (2.0f * RSV_PI / PLAYER_COUNT) + 0.2f * sway;
        const float lean = 0.3f * sway;
        poses.roots[i] = (rsv_transform){{12.0f * sinf(angle), 0, 12.0f * cosf(angle)},
                                         rsv_quat_about((rsv_vec3){0, 1, 0}, angle)};
        poses.torsos[i] = (rsv_transform){{0, 1, 0}, rsv_quat_about((rsv_vec3){0, 0, 1}, lean)};
    }
    return poses;
}

bool game_commit(struct game *game, uint32_t tick, const player_poses *poses, rsv_error *error)
{
    rsv_body_id bodies[PLAYER_COUNT];
    rsv_transform roots[PLAYER_COUNT], torsos[PLAYER_COUNT];
    uint32_t count = 0;
    for (uint32_t i = 0; i < PLAYER_COUNT; i++) {
        const bool is_known = poses->known >> i & 1;
        if (rsv_body_set_layers(game->world, game->players[i], is_known ? 0 : LAYER_UNKNOWN,
                                error) != RSV_OK)
            return false;
        bodies[count] = game->players[i];
        roots[count] = poses->roots[i];
        torsos[count] = poses->torsos[i];
        count += is_known;
    }
    const rsv_pose_batch batch = {.size = sizeof batch,
                                  .count = count,
                                  .bodies = bodies,
                                  .roots = roots,
                                  .bones = torsos,
                                  .bone_count = BONE_COUNT};
    return rsv_world_pose(game->world, &batch, error) == RSV_OK &&
           rsv_world_commit(game->world, tick, error) == RSV_OK;
}

rsv_shot game_shot(const struct game *game, uint32_t shooter, const fire_message *fire)
{
    return (rsv_shot){.hand = fire->hand,
                      .muzzle = fire->muzzle,
                      .camera = fire->camera,
                      .aim = fire->aim,
                      .view_time = fire->view_time,
                      .shooter = game->players[shooter],
                      .ignore_layers = LAYER_UNKNOWN};
}

uint32_t game_victim(const rsv_shot_result *result, const rsv_hit *hit)
{
    if (result->hit_count == 0 || !(hit->flags & RSV_HIT_CHARACTER))
        return NOBODY;
    return (uint32_t)hit->user;
}
