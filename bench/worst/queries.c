#include "bench/worst/queries.h"

#include "core/sim/stress/lobby.h"
#include "core/sim/stress/props.h"
#include "core/sim/stress/split_level.h"
#include "core/sim/stress/terrain.h"

enum { TERRAIN_SIDE = 200, FINE_CELLS = 800, FAR_CELLS = 500, BLAST_TERRAIN_SIDE = 100 };

bool worst_overlap(worst_run *run, sim_error *error)
{
    sim_terrain terrain;
    sim_terrain_open(&terrain, TERRAIN_SIDE, FINE_CELLS);
    sim_scene *scene = &terrain.scene;
    while (run->played < run->ticks) {
        rsv_sphere sphere = {sim_scene_draw_spot(scene, 60), (float)run->size,
                             .time = {scene->tick, 0}};
        sphere.center.y = 0.3f;
        rsv_result result;
        rsv_hit hits[2];
        worst_tick_begin(run);
        sim_scene_overlap(scene, (rsv_overlap_batch){RSV_OVERLAP_BATCH_SIZES, 1, 2, &sphere,
                                                     &result, .hits = hits});
        worst_tick_end(run);
    }
    return sim_terrain_close(&terrain, error);
}

bool worst_grenade(worst_run *run, sim_error *error)
{
    sim_terrain terrain;
    sim_terrain_open(&terrain, BLAST_TERRAIN_SIDE, run->size);
    while (run->played < run->ticks) {
        rsv_vec3 spot = sim_scene_draw_spot(&terrain.scene, 60);
        spot.y = 0.3f;
        sim_terrain_throw(&terrain, spot);
        worst_tick_begin(run);
        sim_terrain_detonate(&terrain);
        worst_tick_end(run);
    }
    return sim_terrain_close(&terrain, error);
}

bool worst_split_level(worst_run *run, sim_error *error)
{
    const sim_split_level_desc desc = {.crates = 5000, .meshes = run->size, .side = 400};
    sim_scene scene;
    sim_volley volley;
    sim_split_level_open(&scene, desc);
    while (run->played < run->ticks) {
        sim_split_level_aim(&scene, desc, &volley);
        worst_tick_begin(run);
        sim_volley_fire(&volley, &scene, NULL);
        worst_tick_end(run);
    }
    return sim_scene_close(&scene, error);
}

static bool play_lobby(worst_run *run, bool friendly_fire, sim_error *error)
{
    sim_lobby lobby;
    sim_lobby_open(&lobby, (sim_lobby_desc){1000, 167, (float)run->size, friendly_fire});
    while (run->played < run->ticks) {
        sim_lobby_aim(&lobby);
        worst_tick_begin(run);
        sim_lobby_tick(&lobby);
        worst_tick_end(run);
    }
    return sim_lobby_close(&lobby, error);
}

bool worst_lobby(worst_run *run, sim_error *error)
{
    return play_lobby(run, true, error);
}

bool worst_lobby_without_friendly_fire(worst_run *run, sim_error *error)
{
    return play_lobby(run, false, error);
}

bool worst_far_hand(worst_run *run, sim_error *error)
{
    sim_terrain terrain;
    sim_terrain_open(&terrain, TERRAIN_SIDE, FAR_CELLS);
    while (run->played < run->ticks) {
        sim_terrain_aim(&terrain);
        if (run->size > 0)
            terrain.volley.shots[0].hand = sim_terrain_draw_far_point(&terrain, (float)run->size);
        worst_tick_begin(run);
        sim_volley_fire(&terrain.volley, &terrain.scene, &terrain.rules);
        worst_tick_end(run);
    }
    return sim_terrain_close(&terrain, error);
}

bool worst_far_sight(worst_run *run, sim_error *error)
{
    sim_terrain terrain;
    sim_terrain_open(&terrain, TERRAIN_SIDE, FAR_CELLS);
    while (run->played < run->ticks) {
        const rsv_line line = {sim_terrain_draw_far_point(&terrain, (float)run->size),
                               {0, 1.7f, 0},
                               .time = {terrain.scene.tick, 0}};
        worst_tick_begin(run);
        sim_scene_see(&terrain.scene, line);
        worst_tick_end(run);
    }
    return sim_terrain_close(&terrain, error);
}

bool worst_all_hits(worst_run *run, sim_error *error)
{
    enum { MAX_HITS = 1024 };
    sim_props field;
    sim_props_open(&field, (sim_props_desc){100000, .spacing = 1.5f});
    sim_props_load(&field);
    while (run->played < run->ticks) {
        rsv_ray ray = sim_props_draw_ray(&field, 100, (float)run->size / 100);
        /* Toward the middle, so that it stays in the field. */
        ray.direction = rsv_vec3_make(-ray.origin.x, 0, -ray.origin.z);
        rsv_result result = {0};
        rsv_hit hits[MAX_HITS];
        worst_tick_begin(run);
        sim_scene_cast(&field.scene, (rsv_cast_batch){RSV_CAST_BATCH_SIZES, 1, RSV_CAST_ALL, &ray,
                                                      &result, hits, .max_hits = MAX_HITS});
        worst_tick_end_share(run, 1.0 / result.hit_count);
    }
    return sim_props_close(&field, error);
}
