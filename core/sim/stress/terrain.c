#include "core/sim/stress/terrain.h"

#include <stdlib.h>

enum { MAX_EVENTS = 4 };

static void open_combat(sim_terrain *terrain)
{
    sim_scene *scene = &terrain->scene;
    rsv_weapon grenade = {.size = sizeof grenade};
    sim_scene_check(scene,
                    rsv_weapon_preset(&grenade, NULL, RSV_EXPLOSIVE_GRENADE, 1, &scene->refusal));
    grenade.lifetime = grenade.min_fuse = 0.001f;
    const rsv_combat_desc desc = {sizeof desc, 1, &grenade, .up = {0, 1, 0}};
    sim_scene_check(scene, rsv_combat_create(&desc, &terrain->combat, &scene->refusal));
    if (!scene->failed)
        terrain->state = sim_scene_allocate(scene, rsv_combat_state_size(terrain->combat), 1);
    const rsv_spawn_desc spawn = {sizeof spawn, .body = terrain->player, .health = 1e6f};
    if (!scene->failed)
        sim_scene_check(scene,
                        rsv_combat_spawn(terrain->combat, terrain->state, &spawn, &scene->refusal));
}

void sim_terrain_open(sim_terrain *terrain, float side, uint32_t cells)
{
    static const rsv_hitbox ball = {.bone = RSV_BONE_ROOT, .radius = 0.3f, .center = {0, 1.2f, 0}};
    *terrain = (sim_terrain){.volley.count = 1};
    sim_scene *scene = &terrain->scene;
    sim_scene_open(scene, (rsv_world_desc){.max_bodies = 2, .max_characters = 1});
    terrain->ground = sim_scene_add_terrain(scene, side, cells);
    terrain->player = sim_scene_add(scene, (rsv_body_desc){.hitboxes = &ball, .hitbox_count = 1});
    sim_scene_commit(scene);
    terrain->rules = sim_shot_rules(scene);
    terrain->rules.max_hand_distance = 2;
    open_combat(terrain);
}

bool sim_terrain_close(sim_terrain *terrain, sim_error *error)
{
    free(terrain->state);
    rsv_combat_destroy(terrain->combat);
    return sim_scene_close(&terrain->scene, error);
}

rsv_vec3 sim_terrain_draw_far_point(sim_terrain *terrain, float distance)
{
    const rsv_vec3 heading = sim_scene_draw_heading(&terrain->scene);
    float up = 0;
    float out = 0;
    rsv_sin_cos(sim_random_between(&terrain->scene.random, 0, RSV_PI / 2), &up, &out);
    return rsv_vec3_along(rsv_vec3_make(0, up * distance, 0), heading, out * distance);
}

void sim_terrain_aim(sim_terrain *terrain)
{
    rsv_shot *shot = &terrain->volley.shots[0];
    *shot = sim_shot_draw(&terrain->scene, rsv_vec3_make(0, 0, 0));
    shot->aim.y -= 0.1f;
    shot->shooter = terrain->player;
}

void sim_terrain_throw(sim_terrain *terrain, rsv_vec3 from)
{
    terrain->volley.shots[0] = (rsv_shot){from, from, from, {1, 0, 0}, .flags = RSV_SHOT_NOW};
    sim_volley_fire(&terrain->volley, &terrain->scene, NULL);
}

float sim_terrain_detonate(sim_terrain *terrain)
{
    sim_scene *scene = &terrain->scene;
    sim_volley *volley = &terrain->volley;
    const rsv_shot_batch shots = {RSV_SHOT_BATCH_SIZES, 1, volley->shots, volley->results,
                                  .hits = volley->hits};
    const rsv_shot_source source = {.player = RSV_NO_PLAYER};
    rsv_combat_event events[MAX_EVENTS];
    rsv_combat_report report = {.size = sizeof report};
    const rsv_resolve_batch batch = {RSV_RESOLVE_BATCH_SIZES,  .shots = &shots,  .sources = &source,
                                     .max_events = MAX_EVENTS, .events = events, .report = &report};
    if (!scene->failed)
        sim_scene_check(scene, rsv_combat_resolve(terrain->combat, terrain->state, scene->world,
                                                  scene->scratch, &batch, &scene->refusal));
    if (report.event_count == 0 || events[0].kind != RSV_EVENT_BLAST)
        sim_scene_fail(scene, "the grenade did not go off");
    float damage = 0;
    for (uint32_t i = 0; i < report.event_count; i++)
        if (events[i].kind == RSV_EVENT_DAMAGE)
            damage += events[i].amount;
    return damage;
}
