/* A body's life: adding, posing in batches, locating, removing, and the reuse of its slot. */
#include "tests/support/variants.h"

static query_answer look_ahead(const test_scene *scene, uint32_t tick, float fraction)
{
    return ask_closest(scene, ray_at(xyz(0, 0, 0), xyz(0, 0, 1), tick, fraction));
}

static rsv_world_info world_info(const test_scene *scene)
{
    rsv_world_info info = {.size = sizeof info};
    assert_ok(rsv_world_get_info(scene->world, &info, NULL));
    return info;
}

/* Is met at `z` by look_ahead. */
static rsv_body_id add_obstacle(test_scene *scene, bool is_mesh, float z)
{
    return is_mesh ? scene_add_backdrop(scene, z, 0) : scene_add_ball(scene, xyz(0, 0, z + 1), 1);
}

TEST(a_world_has_defaults_and_tells_its_state)
{
    test_scene scene = {0};
    assert_ok(rsv_world_create(NULL, &scene.world, NULL));
    rsv_world_info info = world_info(&scene);
    assert_int_equal(info.history, 32);
    assert_int_equal(info.max_bodies, 256 + 4096);
    assert_int_equal(info.isa, rsv_isa_best());
    assert_near(info.units_per_metre, 1, 0);
    assert_int_equal(info.oldest_tick | info.newest_tick | info.body_count, 0);
    scene_add_person(&scene, xyz(0, 0, 0));
    rsv_body_id lift = scene_add_backdrop(&scene, 5, 0);
    scene_commit(&scene, 100);
    scene_move(&scene, lift, xyz(0, 1, 0));
    scene_commit(&scene, 140);
    info = world_info(&scene);
    assert_int_equal(info.oldest_tick, 109);
    assert_int_equal(info.newest_tick, 140);
    assert_int_equal(info.body_count, 2);
    assert_int_equal(info.character_count, 1);
    assert_int_equal(info.mover_count, 1);
    assert_int_equal(rsv_world_now(scene.world).tick, 140);
    assert_near(rsv_world_now(scene.world).fraction, 0, 0);
    scene_close(&scene);
    scene = scene_open();
    assert_int_equal(world_info(&scene).isa, scene_isa() ? scene_isa() : rsv_isa_best());
    scene_close(&scene);
}

TEST(a_body_exists_from_its_first_commit_until_that_of_its_removal)
{
    for (uint32_t is_mesh = 0; is_mesh < 2; is_mesh++) {
        test_scene scene = scene_open();
        scene_commit(&scene, 0);
        rsv_body_id body = add_obstacle(&scene, is_mesh, 5);
        scene_commit(&scene, 2);
        scene_move(&scene, body, xyz(0, 0, 50));
        assert_ok(rsv_body_remove(scene.world, body, NULL));
        assert_hits(look_ahead(&scene, 2, 0), body, 5);
        scene_commit(&scene, 5);
        assert_misses(look_ahead(&scene, 1, 0.99f));
        assert_hits(look_ahead(&scene, 1, 1), body, 5);
        assert_hits(look_ahead(&scene, 4, 0.99f), body, 5);
        assert_misses(look_ahead(&scene, 4, 1));
        assert_int_equal(ask_location(&scene, body, (rsv_time){1, 0.5f}).present, 0);
        assert_int_equal(ask_location(&scene, body, (rsv_time){3, 0.5f}).present, 1);
        assert_int_equal(ask_location(&scene, body, (rsv_time){5, 0}).present, 0);
        scene_close(&scene);
    }
}

TEST(a_body_removed_before_its_first_commit_never_exists)
{
    for (uint32_t is_mesh = 0; is_mesh < 2; is_mesh++) {
        test_scene scene = scene_open_with((rsv_world_desc){.history = 2, .max_bodies = 4});
        for (uint32_t tick = 0; tick < 20; tick++) {
            assert_ok(rsv_body_remove(scene.world, add_obstacle(&scene, is_mesh, 5), NULL));
            scene_commit(&scene, tick);
            assert_misses(look_ahead(&scene, tick - 1, 0.5f));
            assert_misses(look_ahead(&scene, tick, 0));
        }
        scene_close(&scene);
    }
}

static void assert_stale(test_scene *scene, rsv_body_id body)
{
    rsv_body_info info = {.size = sizeof info};
    assert_status(rsv_body_get_info(scene->world, body, &info, NULL), RSV_STALE_ID);
    assert_status(rsv_body_remove(scene->world, body, NULL), RSV_STALE_ID);
    assert_status(rsv_body_set_layers(scene->world, body, 1, NULL), RSV_STALE_ID);
    assert_status(rsv_body_set_team(scene->world, body, 1, NULL), RSV_STALE_ID);
    assert_status(ask_location(scene, body, rsv_world_now(scene->world)).status, RSV_STALE_ID);
}

TEST(a_slot_is_held_through_the_history_and_its_next_body_inherits_no_past)
{
    for (uint32_t kinds = 0; kinds < 4; kinds++) {
        test_scene scene = scene_open_with((rsv_world_desc){.history = 3, .max_bodies = 1});
        rsv_body_id old = add_obstacle(&scene, kinds & 1, 5);
        scene_commit(&scene, 0);
        assert_ok(rsv_body_remove(scene.world, old, NULL));
        scene_commit(&scene, 1);
        scene_commit(&scene, 2);
        rsv_body_info info = {.size = sizeof info};
        assert_ok(rsv_body_get_info(scene.world, old, &info, NULL));
        assert_int_equal(info.removed, 1);
        assert_hits(look_ahead(&scene, 0, 0.5f), old, 5);
        scene_commit(&scene, 3);
        assert_stale(&scene, old);
        rsv_body_id heir = add_obstacle(&scene, kinds & 2, 9);
        assert_int_equal(heir.index, old.index);
        assert_int_not_equal(heir.generation, old.generation);
        assert_stale(&scene, old);
        scene_commit(&scene, 4);
        assert_misses(look_ahead(&scene, 2, 0));
        assert_misses(look_ahead(&scene, 3, 0.99f));
        assert_hits(look_ahead(&scene, 4, 0), heir, 9);
        assert_stale(&scene, NO_BODY);
        scene_close(&scene);
    }
}

TEST(info_gives_back_what_a_body_was_given)
{
    test_scene scene = scene_open();
    rsv_hitbox hitboxes[] = {{.bone = 6, .radius = 1}, {.bone = RSV_BONE_ROOT, .radius = 1}};
    rsv_body_id body = scene_add(
        &scene, (rsv_body_desc){
                    .hitboxes = hitboxes, .hitbox_count = 2, .team = 3, .layers = 5, .user = 8});
    rsv_body_info info = {.size = sizeof info};
    assert_ok(rsv_body_set_layers(scene.world, body, 6, NULL));
    assert_ok(rsv_body_get_info(scene.world, body, &info, NULL));
    const rsv_body_info expected = {sizeof info,     RSV_KIND_CHARACTER, .hitbox_count = 2,
                                    .bone_count = 7, .scale = {1, 1, 1}, .team = 3,
                                    .layers = 6,     .user = 8};
    assert_memory_equal(&info, &expected, sizeof info);
    const rsv_mesh *mesh = scene_box_mesh(&scene, xyz(0, 0, 0), xyz(1, 1, 1), 0);
    body = scene_add(&scene, (rsv_body_desc){.mesh = mesh, .scale = {2, -3, 4}});
    assert_ok(rsv_body_get_info(scene.world, body, &info, NULL));
    assert_int_equal(info.kind, RSV_KIND_SCENERY);
    assert_ptr_equal(info.mesh, mesh);
    assert_vec3_near(info.scale, xyz(2, -3, 4), 0);
    scene_close(&scene);
}

TEST(hitboxes_are_copied_and_outlive_the_body_that_first_had_them)
{
    test_scene scene = scene_open_with((rsv_world_desc){.history = 1, .max_characters = 2});
    rsv_body_id first = scene_add_ball(&scene, xyz(50, 0, 0), 1);
    rsv_body_id twin = scene_add_ball(&scene, xyz(0, 0, 10), 1);
    for (uint32_t tick = 0; tick < 20; tick += 2) {
        scene_commit(&scene, tick);
        assert_hits(look_ahead(&scene, tick, 0), twin, 9);
        assert_ok(rsv_body_remove(scene.world, first, NULL));
        scene_commit(&scene, tick + 1);
        first = scene_add_ball(&scene, xyz(50, 0, 0), (float)(2 + tick));
    }
    scene_close(&scene);
}

TEST(bones_are_read_through_both_strides)
{
    static struct {
        struct {
            rsv_transform transform;
            float scale[3];
        } bones[4];
        float health;
    } players[2];
    test_scene scene = scene_open();
    rsv_body_id bodies[2];
    rsv_transform roots[2];
    for (uint32_t i = 0; i < 2; i++) {
        bodies[i] = scene_add_hitbox(&scene, xyz(0, 0, 0), (rsv_hitbox){.bone = 2, .radius = 1});
        roots[i] = rsv_transform_at(0, (float)i, 0);
        for (uint32_t j = 0; j < 4; j++)
            players[i].bones[j].transform = rsv_transform_at((float)(10 * i + j), 0, 0);
    }
    rsv_pose_batch batch = {sizeof batch,
                            2,
                            bodies,
                            roots,
                            &players[0].bones[0].transform,
                            4,
                            .bone_stride = sizeof players[0].bones[0],
                            .body_stride = sizeof players[0]};
    assert_ok(rsv_world_pose(scene.world, &batch, NULL));
    scene_commit(&scene, 0);
    assert_vec3_near(ask_location(&scene, bodies[0], (rsv_time){0, 0}).middle, xyz(2, 0, 0), 1e-6);
    assert_vec3_near(ask_location(&scene, bodies[1], (rsv_time){0, 0}).middle, xyz(12, 1, 0), 1e-6);
    scene_close(&scene);
}

TEST(locating_defaults_to_now_and_flags_hitboxes_that_do_not_fit)
{
    test_scene scene = scene_open();
    const rsv_body_desc crate = {.mesh = scene_box_mesh(&scene, xyz(0, 0, 0), xyz(2, 4, 6), 0),
                                 .root = {{10, 0, 0}, {0, 0, 3, 0}},
                                 .scale = {1, 1, -2}};
    const rsv_body_id bodies[] = {
        scene_add_person(&scene, xyz(0, 0, 0)), {9, 9}, scene_add(&scene, crate)};
    scene_commit(&scene, 0);
    scene_move(&scene, bodies[0], xyz(3, 0, 0));
    scene_commit(&scene, 1);
    rsv_location locations[3];
    rsv_hitbox hitboxes[3];
    rsv_locate_batch batch = {RSV_LOCATE_BATCH_SIZES, .count = 3,           .bodies = bodies,
                              .locations = locations, .hitboxes = hitboxes, .max_hitboxes = 1};
    assert_ok(rsv_locate(scene.world, &batch, NULL));
    assert_int_equal(locations[0].time.tick, 1);
    assert_int_equal(locations[0].flags, RSV_RESULT_TRUNCATED);
    assert_int_equal(locations[0].hitbox_count, 1);
    assert_vec3_near(hitboxes[0].center, xyz(3, 1.875f, 0), 1e-6);
    assert_vec3_near(locations[0].middle, xyz(3, 1.375f, 0), 1e-6);
    assert_status(locations[1].status, RSV_STALE_ID);
    assert_int_equal(locations[2].flags | locations[2].hitbox_count, 0);
    assert_near(fabsf(locations[2].root.rotation.z), 1, 1e-6);
    assert_vec3_near(locations[2].middle, xyz(9, -2, -6), 1e-5);
    assert_status(ask_location(&scene, bodies[0], (rsv_time){0, NAN}).status, RSV_BAD_NUMBER);
    batch.flags = RSV_LOCATE_ROOT_ONLY;
    assert_ok(rsv_locate(scene.world, &batch, NULL));
    assert_int_equal(locations[0].hitbox_count, 0);
    assert_vec3_near(locations[0].root.position, xyz(3, 0, 0), 0);
    scene_close(&scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_world_has_defaults_and_tells_its_state),
        cmocka_unit_test(a_body_exists_from_its_first_commit_until_that_of_its_removal),
        cmocka_unit_test(a_body_removed_before_its_first_commit_never_exists),
        cmocka_unit_test(a_slot_is_held_through_the_history_and_its_next_body_inherits_no_past),
        cmocka_unit_test(info_gives_back_what_a_body_was_given),
        cmocka_unit_test(hitboxes_are_copied_and_outlive_the_body_that_first_had_them),
        cmocka_unit_test(bones_are_read_through_both_strides),
        cmocka_unit_test(locating_defaults_to_now_and_flags_hitboxes_that_do_not_fit),
    };
    return run_on_every_variant(tests);
}
