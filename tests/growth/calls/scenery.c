/* Heightfields, solids, baked meshes, swept shapes and swapped hitboxes. As in visibility.c, it
 * prints nothing and checks the answers itself. */
#include <math.h>
#include <string.h>

#include "tests/growth/calls/calls.h"

#if RELEASED_HEADERS

void call_scenery(const crowd *scene)
{
    (void)scene;
}

#else

/* Solid i is a ball that floats over flat ground at x = SPACING * i. */
enum { SPACING = 4, BALL_HEIGHT = 3 };

static bool is_near(float value, float expected)
{
    return fabsf(value - expected) < 1e-3f;
}

static _Alignas(64) char baked[4096];

static rsv_status append(void *used, const void *bytes, size_t length)
{
    REQUIRE(length <= sizeof baked - *(size_t *)used);
    memcpy(baked + *(size_t *)used, bytes, length);
    *(size_t *)used += length;
    return RSV_OK;
}

static rsv_mesh *bake_and_open(rsv_mesh *mesh, const rsv_allocator *allocator)
{
    size_t used = 0;
    SUCCEEDS(rsv_mesh_bake(
        mesh, NEW(rsv_bake_desc, .size = sizeof(rsv_bake_desc), .write = append, .user = &used),
        &last_error));
    rsv_mesh_destroy(mesh);
    const rsv_open_desc *desc = NEW(rsv_open_desc, .size = sizeof *desc, .bytes = baked,
                                    .length = used, .allocator = allocator);
    SUCCEEDS(rsv_mesh_open(desc, &mesh, &last_error));
    return mesh;
}

static rsv_mesh *build_ground(const rsv_allocator *allocator)
{
    static const float heights[4] = {0};
    const rsv_heightfield_desc *desc = NEW(rsv_heightfield_desc, .size = sizeof *desc, .columns = 2,
                                           .rows = 2, .spacing_x = SPACING * COUNT, .spacing_z = 10,
                                           .heights = heights, .allocator = allocator);
    rsv_mesh *mesh;
    SUCCEEDS(rsv_mesh_create_heightfield(desc, &mesh, &last_error));
    return bake_and_open(mesh, allocator);
}

static rsv_mesh *build_balls(const rsv_allocator *allocator)
{
    rsv_solid *solids = NEW_ARRAY(rsv_solid, COUNT);
    for (uint32_t i = 0; i < COUNT; i++)
        solids[i] = (rsv_solid){.radius = 1, .center = {(float)(SPACING * i), BALL_HEIGHT, 5}};
    const rsv_solids_desc *desc = NEW(rsv_solids_desc, RSV_SOLIDS_DESC_SIZES, .count = COUNT,
                                      .solids = solids, .allocator = allocator);
    rsv_mesh *mesh;
    SUCCEEDS(rsv_mesh_create_solids(desc, &mesh, &last_error));
    return mesh;
}

static float half_height_of(uint32_t shape)
{
    return 0.25f * (float)(1 + shape % 4);
}

/* Boxes fall on the balls and between them, and stand where they touch a ball's top. */
static void drop_boxes(const rsv_world *world, rsv_scratch *scratch)
{
    rsv_query_shape *shapes = NEW_ARRAY(rsv_query_shape, COUNT);
    rsv_ray *rays = NEW_ARRAY(rsv_ray, COUNT);
    rsv_sphere *spheres = NEW_ARRAY(rsv_sphere, COUNT);
    for (uint32_t i = 0; i < COUNT; i++) {
        const float x = (float)(SPACING * i);
        shapes[i] = (rsv_query_shape){.half = {0.5f, half_height_of(i), 0.5f}};
        rays[i] = (rsv_ray){
            .origin = {x + (i % 2 ? 2.0f : 0), 10, 5}, .direction = {0, -1, 0}, .reach = 20};
        spheres[i] = (rsv_sphere){.center = {x, BALL_HEIGHT + 1.6f, 5}};
    }
    rsv_result *results = NEW_ARRAY(rsv_result, COUNT);
    rsv_hit *hits = NEW_ARRAY(rsv_hit, COUNT);
    SUCCEEDS(rsv_cast(world, scratch,
                      NEW(rsv_cast_batch, RSV_CAST_BATCH_SIZES, .count = COUNT, .rays = rays,
                          .results = results, .hits = hits, .shapes = shapes,
                          .shape_size = sizeof *shapes),
                      &last_error));
    for (uint32_t i = 0; i < COUNT; i++) {
        const float top = i % 2 ? 0.0f : BALL_HEIGHT + 1.0f;
        REQUIRE(results[i].hit_count == 1);
        REQUIRE(is_near(hits[i].distance, 10 - top - half_height_of(i)));
    }
    SUCCEEDS(rsv_overlap(world, scratch,
                         NEW(rsv_overlap_batch, RSV_OVERLAP_BATCH_SIZES, .count = COUNT,
                             .max_hits = 1, .spheres = spheres, .results = results, .hits = hits,
                             .shapes = shapes, .shape_size = sizeof *shapes),
                         &last_error));
    for (uint32_t i = 0; i < COUNT; i++)
        REQUIRE(results[i].hit_count == (half_height_of(i) > 0.6f ? 1u : 0u));
}

static void swap_hitboxes(rsv_world *world)
{
    rsv_hitbox *hitboxes = NEW_ARRAY(rsv_hitbox, MAX_HITS);
    for (uint32_t i = 0; i < MAX_HITS; i++)
        hitboxes[i] = (rsv_hitbox){.radius = (float)(1 + i)};
    rsv_body_id body;
    SUCCEEDS(rsv_body_add(
        world, NEW(rsv_body_desc, RSV_BODY_DESC_SIZES, .hitboxes = hitboxes, .hitbox_count = 1),
        &body, &last_error));
    SUCCEEDS(rsv_world_commit(world, 1, &last_error));
    SUCCEEDS(rsv_body_set_hitboxes(world, body, hitboxes, sizeof *hitboxes, MAX_HITS, &last_error));
    SUCCEEDS(rsv_world_commit(world, 2, &last_error));
    const rsv_locate_batch *batch =
        NEW(rsv_locate_batch, RSV_LOCATE_BATCH_SIZES, .count = 1, .bodies = &body,
            .times = &(rsv_time){2, 0}, .locations = NEW_ARRAY(rsv_location, 1),
            .hitboxes = NEW_ARRAY(rsv_hitbox, MAX_HITS), .max_hitboxes = MAX_HITS);
    SUCCEEDS(rsv_locate(world, batch, &last_error));
    REQUIRE(is_near(batch->hitboxes[MAX_HITS - 1].radius, MAX_HITS));
}

void call_scenery(const crowd *scene)
{
    rsv_mesh *meshes[] = {build_ground(scene->allocator), build_balls(scene->allocator)};
    const rsv_world_desc *desc =
        NEW(rsv_world_desc, .size = sizeof *desc, .allocator = scene->allocator);
    rsv_world *world;
    SUCCEEDS(rsv_world_create(desc, &world, &last_error));
    for (size_t i = 0; i < 2; i++)
        SUCCEEDS(rsv_body_add(world, NEW(rsv_body_desc, RSV_BODY_DESC_SIZES, .mesh = meshes[i]),
                              NULL, &last_error));
    SUCCEEDS(rsv_world_commit(world, 0, &last_error));
    drop_boxes(world, scene->scratch);
    swap_hitboxes(world);
    rsv_world_destroy(world);
    for (size_t i = 0; i < 2; i++)
        rsv_mesh_destroy(meshes[i]);
}

#endif
