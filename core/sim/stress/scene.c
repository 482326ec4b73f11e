#include "core/sim/stress/scene.h"

#include <stdlib.h>

#include "core/sim/common/array.h"
#include "core/sim/common/sine.h"

void sim_scene_open(sim_scene *scene, rsv_world_desc desc)
{
    *scene = (sim_scene){.random = {1}};
    desc.size = sizeof desc;
    desc.history = SIM_SCENE_HISTORY;
    sim_scene_check(scene, rsv_world_create(&desc, &scene->world, &scene->refusal));
    sim_scene_check(scene, rsv_scratch_create(NULL, &scene->scratch, &scene->refusal));
}

bool sim_scene_close(sim_scene *scene, sim_error *error)
{
    rsv_scratch_destroy(scene->scratch);
    rsv_world_destroy(scene->world);
    for (size_t i = 0; i < scene->mesh_count; i++)
        rsv_mesh_destroy(scene->meshes[i]);
    free(scene->meshes);
    if (scene->failed)
        *error = scene->error;
    return !scene->failed;
}

void sim_scene_fail(sim_scene *scene, const char *cause)
{
    if (!scene->failed)
        sim_error_set(&scene->error, "%s", cause);
    scene->failed = true;
}

void sim_scene_check(sim_scene *scene, rsv_status status)
{
    if (status != RSV_OK)
        sim_scene_fail(scene, scene->refusal.message);
}

void *sim_scene_allocate(sim_scene *scene, size_t count, size_t item_size)
{
    void *items = sim_array_create(count, item_size);
    if (!items)
        sim_scene_fail(scene, rsv_status_text(RSV_OUT_OF_MEMORY));
    return items;
}

const rsv_mesh *sim_scene_build_mesh(sim_scene *scene, sim_shapes *shapes)
{
    scene->failed |= !sim_shapes_end(shapes);
    rsv_mesh **meshes = sim_array_reserve(scene->meshes, &scene->mesh_capacity,
                                          scene->mesh_count + 1, sizeof(rsv_mesh *));
    if (meshes)
        scene->meshes = meshes;
    else
        sim_scene_fail(scene, rsv_status_text(RSV_OUT_OF_MEMORY));
    rsv_mesh *mesh = NULL;
    if (!scene->failed) {
        const rsv_mesh_desc desc = sim_level_mesh_desc(shapes->level);
        sim_scene_check(scene, rsv_mesh_create(&desc, &mesh, &scene->refusal));
        scene->meshes[scene->mesh_count++] = mesh;
    }
    sim_level_free(shapes->level);
    return mesh;
}

rsv_body_id sim_scene_add(sim_scene *scene, rsv_body_desc desc)
{
    desc.size = sizeof desc;
    desc.hitbox_size = sizeof(rsv_hitbox);
    rsv_body_id body = {0};
    if (!scene->failed)
        sim_scene_check(scene, rsv_body_add(scene->world, &desc, &body, &scene->refusal));
    return body;
}

static float rolling(float x, float z)
{
    return 0.2f * (sim_sine(x / 3) * sim_sine(z / 3) - 1);
}

rsv_body_id sim_scene_add_terrain(sim_scene *scene, float side, uint32_t cells)
{
    sim_level level;
    sim_shapes shapes = sim_shapes_begin(&level, 0, &scene->error);
    sim_shapes_ground(&shapes, side, cells, rolling);
    return sim_scene_add(scene, (rsv_body_desc){.mesh = sim_scene_build_mesh(scene, &shapes)});
}

void sim_scene_commit(sim_scene *scene)
{
    if (!scene->failed)
        sim_scene_check(scene, rsv_world_commit(scene->world, ++scene->tick, &scene->refusal));
}

rsv_vec3 sim_scene_draw_spot(sim_scene *scene, float side)
{
    rsv_vec3 spot = {0};
    spot.x = sim_random_between(&scene->random, -side / 2, side / 2);
    spot.z = sim_random_between(&scene->random, -side / 2, side / 2);
    return spot;
}

rsv_vec3 sim_scene_draw_heading(sim_scene *scene)
{
    rsv_vec3 heading = {0};
    rsv_sin_cos(sim_random_between(&scene->random, -RSV_PI, RSV_PI), &heading.x, &heading.z);
    return heading;
}

void sim_scene_cast(sim_scene *scene, rsv_cast_batch batch)
{
    batch.counters = scene->counters;
    if (!scene->failed)
        sim_scene_check(scene, rsv_cast(scene->world, scene->scratch, &batch, &scene->refusal));
}

void sim_scene_overlap(sim_scene *scene, rsv_overlap_batch batch)
{
    batch.counters = scene->counters;
    if (!scene->failed)
        sim_scene_check(scene, rsv_overlap(scene->world, scene->scratch, &batch, &scene->refusal));
}

bool sim_scene_see(sim_scene *scene, rsv_line line)
{
    rsv_result result = {0};
    const rsv_sight_batch batch = {RSV_SIGHT_BATCH_SIZES, 1, &line, &result, scene->counters};
    if (!scene->failed)
        sim_scene_check(scene, rsv_sight(scene->world, scene->scratch, &batch, &scene->refusal));
    if (result.status != RSV_OK)
        sim_scene_fail(scene, rsv_status_text(result.status));
    return result.hit_count == 0;
}
