/* What a world refuses, how it says so, and that it carries on unharmed. */
#include "tests/support/variants.h"

static const rsv_hitbox ball = {.bone = RSV_BONE_ROOT, .radius = 1};

TEST(a_bad_world_is_refused_by_its_field)
{
    const struct {
        rsv_world_desc desc;
        rsv_status status;
        const char *words;
    } cases[] = {{{.history = RSV_MAX_HISTORY + 1}, RSV_OVER_LIMIT, "history"},
                 {{.max_bodies = RSV_MAX_BODIES + 1}, RSV_OVER_LIMIT, "max_bodies"},
                 {{.max_hitboxes = RSV_MAX_HITBOXES + 1}, RSV_OVER_LIMIT, "max_hitboxes"},
                 {{.units_per_metre = -1}, RSV_BAD_NUMBER, "units_per_metre"},
                 {{.units_per_metre = NAN}, RSV_BAD_NUMBER, "units_per_metre"},
                 {{.units_per_metre = INFINITY}, RSV_BAD_NUMBER, "units_per_metre"},
                 {{.isa = 99}, RSV_BAD_ARGUMENT, "isa"},
                 {{.size = 4}, RSV_BAD_SIZE, "size"}};
    for (uint32_t i = 0; i < COUNT_OF(cases); i++) {
        rsv_world_desc desc = cases[i].desc;
        rsv_error error = {0};
        rsv_world *world = (rsv_world *)(void *)&desc;
        desc.size += (uint32_t)sizeof desc;
        assert_refused(rsv_world_create(&desc, &world, &error), cases[i].status, error,
                       cases[i].words);
        assert_null(world);
    }
    rsv_world_destroy(NULL);
    rsv_scratch_destroy(NULL);
}

static void assert_body_refused(test_scene *scene, rsv_body_desc desc, rsv_status status,
                                const char *words)
{
    rsv_error error = {0};
    rsv_body_id body = {5, 5};
    desc.size = sizeof desc;
    desc.hitbox_size = sizeof(rsv_hitbox);
    assert_refused(rsv_body_add(scene->world, &desc, &body, &error), status, error, words);
    assert_body(body, NO_BODY);
}

TEST(a_bad_body_is_refused_by_its_field_and_takes_no_slot)
{
    test_scene scene = scene_open_with((rsv_world_desc){.max_bodies = 1});
    const rsv_mesh *mesh = scene_box_mesh(&scene, xyz(0, 0, 0), xyz(1, 1, 1), 0);
    const struct {
        rsv_body_desc desc;
        rsv_status status;
        const char *words;
    } cases[] = {
        {{0}, RSV_BAD_ARGUMENT, "mesh"},
        {{.mesh = mesh, .hitboxes = &ball, .hitbox_count = 1}, RSV_BAD_ARGUMENT, "hitboxes"},
        {{.hitbox_count = 1}, RSV_BAD_ARGUMENT, "hitboxes"},
        {{.mesh = mesh, .kind = RSV_KIND_CHARACTER}, RSV_BAD_ARGUMENT, "kind"},
        {{.mesh = mesh, .root.position.x = NAN}, RSV_BAD_NUMBER, "root"},
        {{.mesh = mesh, .root.rotation.x = INFINITY}, RSV_BAD_NUMBER, "root"},
        {{.mesh = mesh, .scale = {1, 0, 1}}, RSV_BAD_NUMBER, "scale"},
        {{.mesh = mesh, .scale = {1, 1, NAN}}, RSV_BAD_NUMBER, "scale"},
        {{.mesh = mesh, .scale = {1e30f, 1, 1}}, RSV_BAD_NUMBER, "scale"}};
    for (uint32_t i = 0; i < COUNT_OF(cases); i++)
        assert_body_refused(&scene, cases[i].desc, cases[i].status, cases[i].words);
    const rsv_body_desc good = {RSV_BODY_DESC_SIZES, .mesh = mesh};
    assert_ok(rsv_body_add(scene.world, &good, NULL, NULL));
    scene_close(&scene);
}

TEST(a_bad_hitbox_is_refused_by_its_number)
{
    const struct {
        rsv_hitbox hitbox;
        rsv_status status;
    } cases[] = {{{.shape = 3, .radius = 1}, RSV_BAD_ARGUMENT},
                 {{.radius = -1}, RSV_BAD_NUMBER},
                 {{.radius = NAN}, RSV_BAD_NUMBER},
                 {{.radius = 1, .center.y = INFINITY}, RSV_BAD_NUMBER},
                 {{.radius = 1, .bone = RSV_MAX_BONES}, RSV_OVER_LIMIT},
                 {{RSV_SHAPE_CAPSULE, .radius = 1, .b.z = NAN}, RSV_BAD_NUMBER},
                 {{RSV_SHAPE_BOX, .half = {1, -1, 1}}, RSV_BAD_NUMBER},
                 {{RSV_SHAPE_BOX, .half = {1, 1, 1}, .rotation.w = NAN}, RSV_BAD_NUMBER}};
    test_scene scene = scene_open();
    for (uint32_t i = 0; i < COUNT_OF(cases); i++) {
        const rsv_hitbox hitboxes[] = {ball, ball, cases[i].hitbox};
        assert_body_refused(&scene, (rsv_body_desc){.hitboxes = hitboxes, .hitbox_count = 3},
                            cases[i].status, "hitbox 2");
    }
    scene_close(&scene);
}

TEST(fields_of_other_shapes_are_not_read)
{
    test_scene scene = scene_open();
    rsv_hitbox sphere = {.radius = 1, .a.x = NAN, .b.x = NAN, .half.x = NAN, .rotation.x = NAN};
    rsv_hitbox box = {RSV_SHAPE_BOX, .radius = NAN, .a.x = NAN, .half = {1, 1, 1}};
    rsv_body_id first = scene_add_hitbox(&scene, xyz(0, 0, 5), sphere);
    rsv_body_id second = scene_add_hitbox(&scene, xyz(0, 0, 9), box);
    scene_commit(&scene, 0);
    assert_hits(ask_closest(&scene, ray_from(xyz(0, 0, 0), xyz(0, 0, 1))), first, 4);
    assert_hits(ask_closest(&scene, ray_from(xyz(0.9f, 0.9f, 0), xyz(0, 0, 1))), second, 8);
    scene_close(&scene);
}

TEST(a_capacity_that_is_used_up_is_named)
{
    test_scene scene = scene_open_with(
        (rsv_world_desc){.max_bodies = 3, .max_characters = 1, .max_hitboxes = 1, .max_movers = 1});
    const rsv_hitbox two[] = {ball, ball};
    assert_body_refused(&scene, (rsv_body_desc){.hitboxes = two, .hitbox_count = 2}, RSV_FULL,
                        "max_hitboxes");
    scene_add_ball(&scene, xyz(0, 0, 0), 1);
    assert_body_refused(&scene, (rsv_body_desc){.hitboxes = two, .hitbox_count = 1}, RSV_FULL,
                        "max_characters");
    const rsv_body_id walls[] = {scene_add_backdrop(&scene, 5, 0),
                                 scene_add_backdrop(&scene, 9, 0)};
    assert_body_refused(&scene, (rsv_body_desc){.mesh = scene.meshes[0]}, RSV_FULL, "max_bodies");
    scene_commit(&scene, 0);
    rsv_error error = {0};
    const rsv_transform roots[] = {rsv_transform_at(0, 0, 20), rsv_transform_at(0, 0, 20)};
    rsv_pose_batch batch = {.size = sizeof batch, .count = 2, .bodies = walls, .roots = roots};
    assert_refused(rsv_world_pose(scene.world, &batch, &error), RSV_FULL, error, "max_movers");
    scene_commit(&scene, 1);
    query_answer answer = ask_all(&scene, ray_at(xyz(5, 0, 0), xyz(0, 0, 1), 1, 0));
    assert_hits(answer, walls[1], 9);
    assert_near(answer.hits[1].distance, 25, 1e-5);
    scene_close(&scene);
}

TEST(a_bad_pose_leaves_its_body_as_it_was_and_the_others_posed)
{
    enum { COUNT = 9 };
    const rsv_status expected[COUNT] = {RSV_OK,         RSV_BAD_NUMBER,   RSV_NO_DIRECTION,
                                        RSV_BAD_NUMBER, RSV_NO_DIRECTION, RSV_BAD_ARGUMENT,
                                        RSV_BAD_NUMBER, RSV_STALE_ID,     RSV_OK};
    test_scene scene = scene_open();
    rsv_body_id bodies[COUNT], named[COUNT];
    rsv_transform roots[COUNT], bones[2 * COUNT];
    for (size_t i = 0; i < COUNT; i++) {
        const rsv_hitbox hitboxes[] = {{.radius = 1}, {.bone = i == 5 ? 2 : 1, .radius = 1}};
        named[i] = bodies[i] =
            scene_add(&scene, (rsv_body_desc){.hitboxes = hitboxes, .hitbox_count = 2});
        roots[i] = bones[2 * i] = bones[2 * i + 1] = rsv_transform_at(1, 0, 0);
    }
    scene_commit(&scene, 0);
    roots[1].position.y = NAN;
    roots[2].rotation.w = 0;
    bones[2 * 3 + 1].rotation.x = NAN;
    bones[2 * 4 + 1].rotation.w = 0;
    bones[2 * 6 + 1].position.z = 1e30f;
    named[7].generation++;
    rsv_status statuses[COUNT];
    rsv_error error = {0};
    rsv_pose_batch batch = {sizeof batch, COUNT, named, roots, bones, 2, .statuses = statuses};
    assert_refused(rsv_world_pose(scene.world, &batch, &error), RSV_BAD_NUMBER, error, "pose 1");
    scene_commit(&scene, 1);
    for (uint32_t i = 0; i < COUNT; i++) {
        assert_status(statuses[i], expected[i]);
        assert_vec3_near(ask_location(&scene, bodies[i], (rsv_time){1, 0}).middle,
                         xyz(expected[i] == RSV_OK ? 2 : 0, 0, 0), 1e-6);
    }
    scene_close(&scene);
}

TEST(a_bad_pose_leaves_an_earlier_pose_of_the_same_tick)
{
    test_scene scene = scene_open();
    rsv_body_id body = scene_add_hitbox(&scene, xyz(0, 0, 0), (rsv_hitbox){.radius = 1});
    scene_commit(&scene, 0);
    const rsv_transform good = rsv_transform_at(1, 0, 0), bad = rsv_transform_at(7, NAN, 0);
    scene_pose(&scene, body, good, &good, 1, 0);
    rsv_pose_batch batch = {sizeof batch, 1, &body, &good, &bad, .bone_count = 1};
    assert_status(rsv_world_pose(scene.world, &batch, NULL), RSV_BAD_NUMBER);
    scene_commit(&scene, 1);
    assert_vec3_near(ask_location(&scene, body, (rsv_time){1, 0}).middle, xyz(2, 0, 0), 1e-6);
    scene_close(&scene);
}

TEST(a_commit_must_move_time_forward_and_a_refused_one_loses_nothing)
{
    test_scene scene = scene_open();
    rsv_body_id body = scene_add_ball(&scene, xyz(0, 0, 0), 1);
    scene_commit(&scene, 10);
    scene_move(&scene, body, xyz(4, 0, 0));
    const uint32_t ticks[] = {10, 9, 0x8000000au};
    for (uint32_t i = 0; i < COUNT_OF(ticks); i++) {
        rsv_error error = {0};
        assert_refused(rsv_world_commit(scene.world, ticks[i], &error), RSV_BAD_TICK, error, "10");
    }
    scene_commit(&scene, 11);
    assert_vec3_near(ask_location(&scene, body, (rsv_time){10, 0.5f}).middle, xyz(2, 0, 0), 1e-6);
    scene_close(&scene);
}

TEST(a_removed_body_cannot_be_posed_or_removed_again)
{
    test_scene scene = scene_open();
    rsv_body_id body = scene_add_ball(&scene, xyz(0, 0, 0), 1);
    scene_commit(&scene, 0);
    assert_ok(rsv_body_remove(scene.world, body, NULL));
    rsv_transform root = rsv_transform_at(0, 0, 0);
    rsv_pose_batch batch = {.size = sizeof batch, .count = 1, .bodies = &body, .roots = &root};
    for (uint32_t tick = 1; tick < 3; tick++) {
        assert_status(rsv_world_pose(scene.world, &batch, NULL), RSV_STALE_ID);
        assert_status(rsv_body_remove(scene.world, body, NULL), RSV_STALE_ID);
        scene_commit(&scene, tick);
        assert_int_equal(ask_location(&scene, body, (rsv_time){tick, 0}).present, 0);
    }
    scene_close(&scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bad_world_is_refused_by_its_field),
        cmocka_unit_test(a_bad_body_is_refused_by_its_field_and_takes_no_slot),
        cmocka_unit_test(a_bad_hitbox_is_refused_by_its_number),
        cmocka_unit_test(fields_of_other_shapes_are_not_read),
        cmocka_unit_test(a_capacity_that_is_used_up_is_named),
        cmocka_unit_test(a_bad_pose_leaves_its_body_as_it_was_and_the_others_posed),
        cmocka_unit_test(a_bad_pose_leaves_an_earlier_pose_of_the_same_tick),
        cmocka_unit_test(a_commit_must_move_time_forward_and_a_refused_one_loses_nothing),
        cmocka_unit_test(a_removed_body_cannot_be_posed_or_removed_again),
    };
    return run_on_every_isa(tests);
}
