/* One past each limit of <raysalvo/base.h> is refused by name. "Quickly" is tested as "before any
 * memory is asked for", and with arrays far shorter than the counts claim. */
#include "tests/support/allocator.h"
#include "tests/support/ask.h"
#include "tests/support/check.h"

static const float too_far = 1.001f * RSV_MAX_COORDINATE;

TEST(mesh_of_too_many_triangles_is_refused_unread)
{
    counting_allocator memory;
    counting_allocator_init(&memory);
    const rsv_vec3 vertices[3] = {{0, 0, 0}, {1, 0, 0}, {0, 1, 0}};
    const uint32_t indices[3] = {0, 1, 2};
    const uint32_t counts[] = {RSV_MAX_TRIANGLES + 1, UINT32_MAX / 3 + 1, UINT32_MAX};
    for (uint32_t i = 0; i < COUNT_OF(counts); i++) {
        const rsv_mesh_desc desc = {sizeof desc,          3,
                                    .vertices = vertices, .triangle_count = counts[i],
                                    .indices = indices,   .allocator = &memory.allocator};
        rsv_mesh *mesh = NULL;
        rsv_error error;
        assert_refused(rsv_mesh_create(&desc, &mesh, &error), RSV_OVER_LIMIT, error, "triangle");
        assert_null(mesh);
    }
    assert_int_equal(memory.calls, 0);
}

static void assert_world_is_over_limit(rsv_world_desc desc, const char *field)
{
    counting_allocator memory;
    counting_allocator_init(&memory);
    desc.size = sizeof desc;
    desc.allocator = &memory.allocator;
    rsv_world *world = NULL;
    rsv_error error;
    assert_refused(rsv_world_create(&desc, &world, &error), RSV_OVER_LIMIT, error, field);
    assert_null(world);
    assert_int_equal(memory.calls, 0);
}

TEST(world_past_a_limit_is_refused_by_the_field)
{
    for (int huge = 0; huge <= 1; huge++) {
        const uint32_t bodies = huge ? UINT32_MAX : RSV_MAX_BODIES + 1;
        const uint32_t history = huge ? UINT32_MAX : RSV_MAX_HISTORY + 1;
        const uint32_t hitboxes = huge ? UINT32_MAX : RSV_MAX_HITBOXES + 1;
        assert_world_is_over_limit((rsv_world_desc){.history = history}, "history");
        assert_world_is_over_limit((rsv_world_desc){.max_bodies = bodies}, "max_bodies");
        assert_world_is_over_limit((rsv_world_desc){.max_characters = bodies}, "max_characters");
        assert_world_is_over_limit((rsv_world_desc){.max_movers = bodies}, "max_movers");
        assert_world_is_over_limit((rsv_world_desc){.max_hitboxes = hitboxes}, "max_hitboxes");
    }
}

TEST(longest_history_reaches_all_the_way_back)
{
    test_scene scene = scene_open_with(
        (rsv_world_desc){.history = RSV_MAX_HISTORY, .max_bodies = 1, .max_hitboxes = 1});
    const rsv_body_id ball = scene_add_ball(&scene, xyz(0, 0, 0), 0.5f);
    for (uint32_t tick = 1; tick <= RSV_MAX_HISTORY; tick++) {
        scene_move(&scene, ball, xyz((float)tick, 0, 10));
        scene_commit(&scene, tick);
    }
    const query_answer answer = ask_closest(&scene, ray_at(xyz(1, 0, 0), xyz(0, 0, 1), 1, 0));
    assert_int_equal(answer.result.flags, 0);
    assert_int_equal(answer.result.hit_count, 1);
    scene_close(&scene);
}

TEST(character_takes_the_most_hitboxes_and_bones_and_no_more)
{
    test_scene scene =
        scene_open_with((rsv_world_desc){.max_bodies = 2, .max_hitboxes = RSV_MAX_HITBOXES});
    rsv_hitbox hitboxes[RSV_MAX_HITBOXES + 1];
    for (uint32_t i = 0; i < COUNT_OF(hitboxes); i++)
        hitboxes[i] =
            (rsv_hitbox){.bone = RSV_MAX_BONES - 1, .radius = 0.25f, .center.x = (float)i};
    rsv_body_desc desc = {RSV_BODY_DESC_SIZES, .hitboxes = hitboxes,
                          .hitbox_count = RSV_MAX_HITBOXES};
    scene_add(&scene, desc);

    rsv_error error;
    desc.hitbox_count++;
    assert_refused(rsv_body_add(scene.world, &desc, NULL, &error), RSV_OVER_LIMIT, error, "hitbox");
    desc.hitbox_count = 1;
    hitboxes[0].bone = RSV_MAX_BONES;
    assert_refused(rsv_body_add(scene.world, &desc, NULL, &error), RSV_OVER_LIMIT, error, "bone");

    scene_commit(&scene, 0);
    const query_answer answer =
        ask_closest(&scene, ray_from(xyz(RSV_MAX_HITBOXES - 1, 0, -5), xyz(0, 0, 1)));
    assert_int_equal(answer.result.hit_count, 1);
    assert_int_equal(answer.hits[0].primitive, RSV_MAX_HITBOXES - 1);
    scene_close(&scene);
}

TEST(coordinates_reach_their_limit_and_no_further)
{
    test_scene scene = scene_open();
    const float edge = RSV_MAX_COORDINATE;
    const rsv_body_id box = scene_add_box(&scene, xyz(-edge, -edge, 0), xyz(edge, edge, edge), 0);
    scene_commit(&scene, 0);
    const query_answer answer = ask_closest(&scene, ray_from(xyz(1, 2, -edge), xyz(0, 0, 1)));
    assert_int_equal(answer.result.hit_count, 1);
    assert_near(answer.hits[0].distance, edge, 1e-6f * edge);

    rsv_error error;
    const rsv_vec3 vertices[] = {{0, 0, 0}, {1, 0, 0}, {0, too_far, 0}};
    const rsv_mesh_desc mesh_desc = {sizeof mesh_desc, 3, .triangle_count = 1, .vertices = vertices,
                                     .indices = (const uint32_t[]){0, 1, 2}};
    rsv_mesh *mesh = NULL;
    assert_refused(rsv_mesh_create(&mesh_desc, &mesh, &error), RSV_BAD_NUMBER, error, "triangle 0");

    const rsv_transform root = rsv_transform_at(too_far, 0, 0);
    const rsv_body_desc body = {RSV_BODY_DESC_SIZES, .mesh = scene.meshes[0], .root = root};
    assert_refused(rsv_body_add(scene.world, &body, NULL, &error), RSV_BAD_NUMBER, error, "root");
    const rsv_pose_batch pose = {sizeof pose, 1, &box, .roots = &root};
    assert_refused(rsv_world_pose(scene.world, &pose, &error), RSV_BAD_NUMBER, error, "root");

    assert_status(ask_closest(&scene, ray_from(root.position, xyz(-1, 0, 0))).result.status,
                  RSV_BAD_NUMBER);
    assert_status(ask_shot(&scene, NULL, (rsv_shot){.camera.z = too_far, .aim.x = 1}).result.status,
                  RSV_BAD_NUMBER);
    scene_close(&scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(mesh_of_too_many_triangles_is_refused_unread),
        cmocka_unit_test(world_past_a_limit_is_refused_by_the_field),
        cmocka_unit_test(longest_history_reaches_all_the_way_back),
        cmocka_unit_test(character_takes_the_most_hitboxes_and_bones_and_no_more),
        cmocka_unit_test(coordinates_reach_their_limit_and_no_further),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
