#include "core/sim/stress/props.h"

#include <stdlib.h>
#include <string.h>

static const float centre_height = 0.8f;

void sim_props_open(sim_props *field, sim_props_desc desc)
{
    desc.spacing = desc.spacing > 0 ? desc.spacing : 6;
    *field = (sim_props){.desc = desc, .side = desc.spacing * sqrtf((float)desc.count)};
    sim_scene *scene = &field->scene;
    sim_scene_open(scene, (rsv_world_desc){.max_bodies = desc.count + desc.spare,
                                           .max_characters = 1,
                                           .isa = desc.isa});
    sim_level level;
    sim_shapes shapes = sim_shapes_begin(&level, 0, &scene->error);
    sim_shapes_box(&shapes, rsv_vec3_make(-0.5f, -0.5f, -0.5f), rsv_vec3_make(0.5f, 0.5f, 0.5f));
    field->crate = sim_scene_build_mesh(scene, &shapes);
    field->props = sim_scene_allocate(scene, desc.count, sizeof *field->props);
    sim_props_redraw(field, 0, desc.count);
}

void sim_props_open_copy(sim_props *field, const sim_props *original)
{
    sim_props_open(field, original->desc);
    if (field->props && original->props)
        memcpy(field->props, original->props, field->desc.count * sizeof *field->props);
}

bool sim_props_close(sim_props *field, sim_error *error)
{
    free(field->props);
    return sim_scene_close(&field->scene, error);
}

void sim_props_choose_indices(sim_props *field, bool shuffled)
{
    for (uint32_t i = 0; !field->scene.failed && i < field->desc.count; i++) {
        const uint32_t other = shuffled ? sim_random_below(&field->scene.random, i + 1) : i;
        field->props[i].index_plus_one = field->props[other].index_plus_one;
        field->props[other].index_plus_one = i + 1;
    }
}

static void add(sim_props *field, uint32_t number)
{
    sim_prop *prop = &field->props[number];
    prop->body =
        sim_scene_add(&field->scene, (rsv_body_desc){.mesh = field->crate,
                                                     .root = prop->root,
                                                     .scale = prop->scale,
                                                     .index_plus_one = prop->index_plus_one,
                                                     .user = number});
}

void sim_props_load(sim_props *field)
{
    for (uint32_t i = 0; !field->scene.failed && i < field->desc.count; i++)
        add(field, i);
    sim_scene_commit(&field->scene);
}

/* Tiles fill column after column, and start again when they have covered the field thrice. */
static rsv_vec3 draw_in_tile(sim_props *field)
{
    const uint32_t tile = field->drawn / field->desc.per_tile;
    const uint32_t rows =
        (uint32_t)ceilf(sqrtf((float)field->desc.count / (float)field->desc.per_tile));
    const uint32_t column = tile / rows % (3 * rows);
    const float side = field->desc.spacing * sqrtf((float)field->desc.per_tile);
    const float first = (side - field->side) / 2;
    const rsv_vec3 centre = {first + side * (float)column, 0, first + side * (float)(tile % rows)};
    return rsv_vec3_add(centre, sim_scene_draw_spot(&field->scene, side));
}

static rsv_vec3 draw_vector(sim_random *random, float least, float most)
{
    rsv_vec3 vector;
    vector.x = sim_random_between(random, least, most);
    vector.y = sim_random_between(random, least, most);
    vector.z = sim_random_between(random, least, most);
    return vector;
}

void sim_props_redraw(sim_props *field, uint32_t first, uint32_t count)
{
    sim_scene *scene = &field->scene;
    for (uint32_t i = 0; !scene->failed && i < count; i++, field->drawn++) {
        sim_prop *prop = &field->props[(first + i) % field->desc.count];
        prop->root.position =
            field->desc.per_tile ? draw_in_tile(field) : sim_scene_draw_spot(scene, field->side);
        prop->root.position.y = centre_height;
        const rsv_vec3 axis = draw_vector(&scene->random, -1, 1);
        prop->root.rotation = rsv_quat_unit((rsv_quat){axis.x, axis.y, axis.z, 0.5f});
        prop->scale = draw_vector(&scene->random, 0.4f, 1.6f);
    }
}

void sim_props_replace(sim_props *field, uint32_t first, uint32_t count)
{
    sim_scene *scene = &field->scene;
    for (uint32_t i = 0; !scene->failed && i < count; i++) {
        const rsv_body_id body = field->props[(first + i) % field->desc.count].body;
        sim_scene_check(scene, rsv_body_remove(scene->world, body, &scene->refusal));
    }
    for (uint32_t i = 0; !scene->failed && i < count; i++)
        add(field, (first + i) % field->desc.count);
    sim_scene_commit(scene);
}

void sim_props_stream(sim_props *field, uint32_t count, uint32_t times)
{
    for (uint32_t i = 0; i < times; i++) {
        const uint32_t oldest = field->drawn;
        sim_props_redraw(field, oldest, count);
        sim_props_replace(field, oldest, count);
    }
}

rsv_vec3 sim_props_draw_spot(sim_props *field)
{
    sim_scene *scene = &field->scene;
    rsv_vec3 spot = sim_scene_draw_spot(scene, 4 * field->desc.spacing);
    if (!scene->failed) {
        const sim_prop *near = &field->props[sim_random_below(&scene->random, field->desc.count)];
        spot.x += near->root.position.x;
        spot.z += near->root.position.z;
    }
    return spot;
}

rsv_ray sim_props_draw_ray(sim_props *field, float reach, float radius)
{
    rsv_vec3 origin = sim_props_draw_spot(field);
    origin.y = centre_height;
    return (rsv_ray){origin, reach, sim_scene_draw_heading(&field->scene), radius,
                     .time = {field->scene.tick, 0}};
}
