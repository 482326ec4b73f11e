/* Instances of meshes: scaled, mirrored, very many, and built or destroyed in mid-match. */
#include "tests/support/variants.h"

static const rsv_vec3 ahead = {0, 0, 1}, down = {0, -1, 0};

TEST(an_instance_is_scaled_then_turned_then_moved)
{
    test_scene scene = scene_open();
    const rsv_mesh *mesh = scene_box_mesh(&scene, xyz(0, -1, -1), xyz(1, 1, 1), 0);
    rsv_body_id body =
        scene_add(&scene, (rsv_body_desc){.mesh = mesh,
                                          .root = {{0, 0, 10}, turn_about(down, -90)},
                                          .scale = {4, 1, 0.5f}});
    scene_commit(&scene, 0);
    query_answer answer = ask_all(&scene, ray_from(xyz(0.4f, 0, 0), ahead));
    assert_hits(answer, body, 6);
    assert_near(answer.hits[0].exit_distance, 10, 1e-5);
    assert_misses(ask_closest(&scene, ray_from(xyz(0.6f, 0, 0), ahead)));
    scene_close(&scene);
}

TEST(a_stretched_slope_has_the_stretched_normal)
{
    test_scene scene = scene_open(), source = scene_open();
    scene_add_sheet(&source, xyz(0, 0, 0), xyz(0, 1, 0), xyz(1, 0, 1), 0);
    rsv_body_id slope =
        scene_add(&scene, (rsv_body_desc){.mesh = source.meshes[0], .scale = {4, 1, 3}});
    scene_commit(&scene, 0);
    query_answer answer = ask_closest(&scene, ray_from(xyz(2, 0, -5), ahead));
    assert_hits(answer, slope, 6.5);
    assert_vec3_near(answer.hits[0].normal, xyz(0.6f, 0, -0.8f), 1e-6);
    scene_close(&scene);
    scene_close(&source);
}

TEST(a_mirrored_wall_keeps_its_outside_and_its_thickness)
{
    for (uint32_t mirrors = 0; mirrors < 8; mirrors++) {
        test_scene scene = scene_open();
        const rsv_mesh *mesh = scene_box_mesh(&scene, xyz(-1, -1, 1), xyz(1, 1, 2), 0);
        rsv_vec3 scale = xyz(mirrors & 1 ? -1 : 1, mirrors & 2 ? -1 : 1, mirrors & 4 ? -2 : 2);
        rsv_body_id wall = scene_add(&scene, (rsv_body_desc){.mesh = mesh, .scale = scale});
        scene_commit(&scene, 0);
        query_answer answer = ask_all(&scene, ray_from(xyz(0.5f, 0.25f, -10), ahead));
        assert_hits(answer, wall, mirrors & 4 ? 6 : 12);
        assert_near(answer.hits[0].exit_distance - answer.hits[0].distance, 2, 1e-5);
        assert_vec3_near(answer.hits[0].normal, xyz(0, 0, -1), 1e-6);
        assert_int_equal(answer.hits[0].flags, 0);
        assert_int_equal(answer.hits[1].flags, RSV_HIT_BACK_FACE);
        scene_close(&scene);
    }
}

static rsv_vec3 place_of(uint32_t prop)
{
    uint32_t row = prop / 300;
    return xyz(2 * (float)(prop % 300), 0, 2 * (float)row);
}

static rsv_ray ray_onto(uint32_t prop, uint32_t tick)
{
    return ray_at(rsv_vec3_along(place_of(prop), down, -3), down, tick, 0);
}

static rsv_body_id add_crate(test_scene *scene, uint32_t prop)
{
    if (scene->mesh_count == 0)
        scene_box_mesh(scene, xyz(-0.5f, 0, -0.25f), xyz(0.5f, 1, 0.75f), 0);
    return scene_add(scene,
                     (rsv_body_desc){.mesh = scene->meshes[0], .root.position = place_of(prop)});
}

/* The count of nodes shows that a ray does not look at every prop. */
TEST(a_hundred_thousand_props_take_no_room_among_the_movers)
{
    enum { PROPS = 100000 };
    static rsv_body_id props[PROPS];
    test_scene scene = scene_open_with((rsv_world_desc){.max_bodies = PROPS, .max_movers = 1});
    for (uint32_t i = 0; i < PROPS; i++)
        props[i] = add_crate(&scene, i);
    for (uint32_t tick = 0; tick < 100; tick++)
        scene_commit(&scene, tick);
    for (uint32_t i = 0; i < PROPS; i += 97)
        assert_hits(ask_closest(&scene, ray_onto(i, 90)), props[i], 2);
    rsv_ray ray = ray_onto(PROPS / 2, 90);
    rsv_result result;
    rsv_counters counters = {.size = sizeof counters};
    rsv_cast_batch batch = {RSV_CAST_BATCH_SIZES, .count = 1,         .mode = RSV_CAST_ANY,
                            .rays = &ray,         .results = &result, .counters = &counters};
    assert_ok(rsv_cast(scene.world, scene.scratch, &batch, NULL));
    assert_between(counters.nodes, 1, 100);
    scene_close(&scene);
}

TEST(props_built_and_destroyed_in_mid_match_are_met_in_their_time)
{
    enum { TICKS = 60, EACH_TICK = 40, LIFE = 25, HISTORY = 10 };
    static rsv_body_id props[TICKS * EACH_TICK];
    test_scene scene = scene_open_with((rsv_world_desc){
        .history = HISTORY, .max_bodies = (LIFE + HISTORY + 1) * EACH_TICK, .max_movers = 1});
    for (uint32_t tick = 0; tick < TICKS; tick++) {
        for (uint32_t i = tick * EACH_TICK; i < (tick + 1) * EACH_TICK; i++) {
            props[i] = add_crate(&scene, i);
            if (tick >= LIFE)
                assert_ok(rsv_body_remove(scene.world, props[i - LIFE * EACH_TICK], NULL));
        }
        scene_commit(&scene, tick);
        for (uint32_t i = tick % 7; i < (tick + 1) * EACH_TICK; i += 7) {
            uint32_t born = i / EACH_TICK, then = tick - (tick < HISTORY ? 0 : i % HISTORY);
            if (then >= born && then < born + LIFE)
                assert_hits(ask_closest(&scene, ray_onto(i, then)), props[i], 2);
            else
                assert_misses(ask_closest(&scene, ray_onto(i, then)));
        }
    }
    scene_close(&scene);
}

TEST(a_mover_that_comes_to_rest_makes_room_for_the_next)
{
    test_scene scene = scene_open_with((rsv_world_desc){.history = 3, .max_movers = 1});
    rsv_body_id crates[20];
    uint32_t tick = 0;
    for (uint32_t i = 0; i < COUNT_OF(crates); i++)
        crates[i] = add_crate(&scene, i);
    scene_commit(&scene, tick);
    for (uint32_t i = 0; i < COUNT_OF(crates); i++) {
        scene_move(&scene, crates[i], place_of(100 + i));
        for (uint32_t j = 0; j < 4; j++)
            scene_commit(&scene, ++tick);
    }
    for (uint32_t i = 0; i < COUNT_OF(crates); i++) {
        assert_misses(ask_closest(&scene, ray_onto(i, tick - 2)));
        assert_hits(ask_closest(&scene, ray_onto(100 + i, tick - 2)), crates[i], 2);
    }
    scene_close(&scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_instance_is_scaled_then_turned_then_moved),
        cmocka_unit_test(a_stretched_slope_has_the_stretched_normal),
        cmocka_unit_test(a_mirrored_wall_keeps_its_outside_and_its_thickness),
        cmocka_unit_test(a_hundred_thousand_props_take_no_room_among_the_movers),
        cmocka_unit_test(props_built_and_destroyed_in_mid_match_are_met_in_their_time),
        cmocka_unit_test(a_mover_that_comes_to_rest_makes_room_for_the_next),
    };
    return run_on_every_variant(tests);
}
