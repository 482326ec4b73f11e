#include "core/sim/stress/lobby.h"

#include <stdlib.h>

#include <raysalvo/rig.h>

enum {
    BONES = RSV_HUMANOID_BONE_COUNT,
    TEAM = 1,
    TERRAIN_SIDE = 400,
    TERRAIN_CELLS = 256,
    REWIND = 3
};

static void add_players(sim_lobby *lobby)
{
    sim_scene *scene = &lobby->scene;
    rsv_hitbox hitboxes[BONES];
    rsv_rig_bone skeleton[BONES];
    sim_scene_check(scene,
                    rsv_humanoid_hitboxes(NULL, hitboxes, sizeof *hitboxes, &scene->refusal));
    sim_scene_check(scene, rsv_humanoid_bones(NULL, skeleton, sizeof *skeleton, &scene->refusal));
    for (uint32_t i = 0; !scene->failed && i < lobby->desc.players; i++) {
        const float yaw = sim_random_between(&scene->random, -RSV_PI, RSV_PI);
        lobby->roots[i] = (rsv_transform){sim_scene_draw_spot(scene, lobby->desc.side),
                                          rsv_quat_about(rsv_vec3_make(0, 1, 0), yaw)};
        for (uint32_t bone = 0; bone < BONES; bone++)
            lobby->bones[i * BONES + bone] = skeleton[bone].rest;
        lobby->bodies[i] = sim_scene_add(scene, (rsv_body_desc){.hitboxes = hitboxes,
                                                                .hitbox_count = BONES,
                                                                .root = lobby->roots[i],
                                                                .team = TEAM});
    }
}

static void pose_and_commit(sim_lobby *lobby)
{
    sim_scene *scene = &lobby->scene;
    const rsv_pose_batch poses = {sizeof poses, lobby->desc.players, lobby->bodies,
                                  lobby->roots, lobby->bones,        .bone_count = BONES};
    if (!scene->failed)
        sim_scene_check(scene, rsv_world_pose(scene->world, &poses, &scene->refusal));
    sim_scene_commit(scene);
}

void sim_lobby_open(sim_lobby *lobby, sim_lobby_desc desc)
{
    *lobby = (sim_lobby){.desc = desc, .volley.count = desc.shots};
    sim_scene *scene = &lobby->scene;
    sim_scene_open(scene, (rsv_world_desc){.max_bodies = desc.players + 1,
                                           .max_characters = desc.players,
                                           .max_hitboxes = BONES});
    lobby->rules = sim_shot_rules(scene);
    if (!desc.friendly_fire)
        lobby->rules.switches &= ~(uint32_t)RSV_RULE_FRIENDLY_FIRE;
    lobby->bodies = sim_scene_allocate(scene, desc.players, sizeof *lobby->bodies);
    lobby->roots = sim_scene_allocate(scene, desc.players, sizeof *lobby->roots);
    lobby->bones = sim_scene_allocate(scene, desc.players, BONES * sizeof *lobby->bones);
    sim_scene_add_terrain(scene, TERRAIN_SIDE, TERRAIN_CELLS);
    add_players(lobby);
    for (uint32_t i = 0; i < SIM_SCENE_HISTORY; i++)
        pose_and_commit(lobby);
}

bool sim_lobby_close(sim_lobby *lobby, sim_error *error)
{
    free(lobby->bodies);
    free(lobby->roots);
    free(lobby->bones);
    return sim_scene_close(&lobby->scene, error);
}

void sim_lobby_aim(sim_lobby *lobby)
{
    sim_scene *scene = &lobby->scene;
    for (uint32_t i = 0; !scene->failed && i < lobby->volley.count; i++) {
        const uint32_t player = (scene->tick * lobby->volley.count + i) % lobby->desc.players;
        rsv_shot *shot = &lobby->volley.shots[i];
        *shot = sim_shot_draw(scene, lobby->roots[player].position);
        shot->shooter = lobby->bodies[player];
        shot->view_time = (rsv_time){scene->tick - REWIND, 0.5f};
        shot->flags = 0;
    }
}

void sim_lobby_tick(sim_lobby *lobby)
{
    pose_and_commit(lobby);
    sim_volley_fire(&lobby->volley, &lobby->scene, &lobby->rules);
}
