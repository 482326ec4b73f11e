#include "core/sim/stress/split_level.h"

static const float terrain_cell = 1.5f;

static void draw_crate(sim_scene *scene, sim_shapes *shapes, float side)
{
    const rsv_vec3 spot = sim_scene_draw_spot(scene, side);
    const float width = sim_random_between(&scene->random, 0.3f, 2);
    const float height = sim_random_between(&scene->random, 0.3f, 2.7f);
    sim_shapes_box(shapes, rsv_vec3_make(spot.x, -0.5f, spot.z),
                   rsv_vec3_make(spot.x + width, height, spot.z + width));
}

void sim_split_level_open(sim_scene *scene, sim_split_level_desc desc)
{
    sim_scene_open(scene, (rsv_world_desc){.max_bodies = desc.meshes + 1, .max_characters = 1});
    sim_scene_add_terrain(scene, desc.side, (uint32_t)(desc.side / terrain_cell));
    uint32_t crate = 0;
    uint64_t triangles = 0;
    for (uint32_t mesh = 1; mesh <= desc.meshes; mesh++) {
        sim_level level;
        sim_shapes shapes = sim_shapes_begin(&level, 0, &scene->error);
        for (; crate < (uint64_t)desc.crates * mesh / desc.meshes; crate++)
            draw_crate(scene, &shapes, desc.side);
        const uint64_t first = triangles;
        triangles += level.triangle_count;
        sim_scene_add(scene,
                      (rsv_body_desc){.mesh = sim_scene_build_mesh(scene, &shapes), .user = first});
    }
    sim_scene_commit(scene);
}

void sim_split_level_aim(sim_scene *scene, sim_split_level_desc desc, sim_volley *volley)
{
    volley->count = SIM_VOLLEY_MAX_SHOTS;
    for (uint32_t i = 0; i < volley->count; i++)
        volley->shots[i] = sim_shot_draw(scene, sim_scene_draw_spot(scene, desc.side));
}
