#include <string.h>

#include "client.h"

static rsv_mesh *wall_mesh(const rsv_backend *backend)
{
    static const float corners[] = {-50, -50, 20, -50, 90, 20, 90, -50, 20};
    static const uint32_t indices[] = {0, 1, 2};
    static const uint16_t material = WALL_MATERIAL;
    rsv_mesh_desc desc = {sizeof desc,         .vertex_count = 3,  .triangle_count = 1,
                          .vertices = corners, .indices = indices, .materials = &material,
                          .backend = backend};
    rsv_mesh *mesh;
    SUCCEEDS(rsv_mesh_create(&desc, &mesh, NULL));
    return mesh;
}

range range_open(const rsv_backend *backend)
{
    range scene = {.mesh = wall_mesh(backend)};
    rsv_world_desc world = {sizeof world, .history = 8, .max_bodies = 20};
    SUCCEEDS(rsv_world_create(&world, &scene.world, NULL));
    SUCCEEDS(rsv_scratch_create(NULL, &scene.scratch, NULL));

    rsv_body_desc wall = {RSV_BODY_DESC_SIZES, .mesh = scene.mesh};
    rsv_hitbox ball = {RSV_SHAPE_SPHERE, RSV_BONE_ROOT, .part = TARGET_PART, .radius = 0.5f};
    rsv_body_desc target = {RSV_BODY_DESC_SIZES, .hitboxes = &ball, .hitbox_count = 1,
                            .root = rsv_transform_at(2, 0, 10), .user = TARGET_USER};
    SUCCEEDS(rsv_body_add(scene.world, &wall, &scene.wall, NULL));
    SUCCEEDS(rsv_body_add(scene.world, &target, &scene.target, NULL));
    SUCCEEDS(rsv_world_commit(scene.world, 0, NULL));

    rsv_transform root = rsv_transform_at(0, 0, 10);
    rsv_pose_batch poses = {sizeof poses, .count = 1, .bodies = &scene.target, .roots = &root};
    SUCCEEDS(rsv_world_pose(scene.world, &poses, NULL));
    SUCCEEDS(rsv_world_commit(scene.world, 1, NULL));
    return scene;
}

void range_close(range *scene)
{
    rsv_scratch_destroy(scene->scratch);
    rsv_world_destroy(scene->world);
    rsv_mesh_destroy(scene->mesh);
}

rsv_shot range_shot(void)
{
    return (rsv_shot){
        .hand = {0, 0, -0.5f}, .camera = {0, 0, -2}, .aim = {0, 0, 1}, .view_time = {1, 0}};
}

void uses_the_base(void **state)
{
    (void)state;
    assert_int_equal(strncmp(rsv_version(), "1.", 2), 0);
    assert_string_equal(rsv_isa_name(RSV_ISA_SSE), "sse");
    assert_non_null(rsv_isa_name(rsv_isa_best()));
    assert_string_not_equal(rsv_status_text(RSV_FULL), rsv_status_text(RSV_OK));

    rsv_error error;
    assert_int_equal(rsv_error_set(&error, RSV_FULL, "%d seats", 3), RSV_FULL);
    assert_int_equal(error.status, RSV_FULL);
    assert_string_equal(error.message, "3 seats");
    assert_int_equal(rsv_error_check_size(&error, "size", 4, 8), RSV_BAD_SIZE);

    void *block;
    assert_int_equal(rsv_block_create(NULL, 100, "a game", &block, &error), RSV_OK);
    assert_int_equal((uintptr_t)block % 64, 0);
    rsv_block_destroy(block);

    float sine, cosine;
    uint64_t mode = rsv_float_mode_enter();
    rsv_sin_cos(30 * RSV_DEGREE, &sine, &cosine);
    rsv_float_mode_leave(mode);
    NEAR(sine, 0.5);
    NEAR(rsv_atan2(sine, cosine), 0.5236);
}

void uses_the_world(void **state)
{
    (void)state;
    range scene = range_open(NULL);
    rsv_mesh_info mesh = {.size = sizeof mesh};
    SUCCEEDS(rsv_mesh_get_info(scene.mesh, &mesh, NULL));
    assert_int_equal(mesh.triangle_count, 1);
    NEAR(mesh.upper.x, 90);

    rsv_world_info world = {.size = sizeof world};
    SUCCEEDS(rsv_world_get_info(scene.world, &world, NULL));
    assert_int_equal(world.history, 8);
    assert_int_equal(world.body_count, 2);
    assert_int_equal(world.character_count, 1);
    assert_int_equal(rsv_world_now(scene.world).tick, 1);

    SUCCEEDS(rsv_body_set_layers(scene.world, scene.target, 6, NULL));
    SUCCEEDS(rsv_body_set_team(scene.world, scene.target, 2, NULL));
    SUCCEEDS(rsv_body_remove(scene.world, scene.target, NULL));
    SUCCEEDS(rsv_world_commit(scene.world, 2, NULL));
    rsv_body_info body = {.size = sizeof body};
    SUCCEEDS(rsv_body_get_info(scene.world, scene.target, &body, NULL));
    assert_int_equal(body.kind, RSV_KIND_CHARACTER);
    assert_int_equal(body.layers, 6);
    assert_int_equal(body.team, 2);
    assert_int_equal(body.removed, 1);
    assert_int_equal(body.user, TARGET_USER);
    assert_int_equal(rsv_world_commit(scene.world, 2, NULL), RSV_BAD_TICK);
    range_close(&scene);
}
