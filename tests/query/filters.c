/* What a query passes through: layers, kinds, teams and named bodies. */
#include "tests/support/variants.h"

static query_answer cast_with(const test_scene *scene, rsv_filter filter, uint32_t tick,
                              float fraction)
{
    rsv_ray ray = ray_at(xyz(0, 0, 0), xyz(0, 0, 1), tick, fraction);
    ray.filter = filter;
    return ask_closest(scene, ray);
}

TEST(each_of_the_64_layers_can_be_ignored)
{
    test_scene scene = scene_open();
    const rsv_mesh *mesh = scene_box_mesh(&scene, xyz(-1, -1, 1), xyz(1, 1, 1.5f), 0);
    rsv_body_id walls[65];
    for (uint32_t i = 0; i < COUNT_OF(walls); i++)
        walls[i] = scene_add(&scene, (rsv_body_desc){.mesh = mesh,
                                                     .root.position.z = (float)i,
                                                     .layers = i < 64 ? (uint64_t)1 << i : 0});
    scene_commit(&scene, 0);
    rsv_filter filter = {0};
    for (uint32_t i = 0; i < COUNT_OF(walls); i++) {
        assert_hits(cast_with(&scene, filter, 0, 0), walls[i], i + 1);
        filter.ignore_layers = filter.ignore_layers << 1 | 1;
    }
    scene_close(&scene);
}

TEST(layers_are_rewound_and_change_at_their_commit)
{
    test_scene scene = scene_open();
    const rsv_body_id bodies[] = {scene_add_backdrop(&scene, 3, 0),
                                  scene_add_ball(&scene, xyz(0, 0, 6), 1)};
    const rsv_filter filter = {.ignore_layers = 4};
    scene_commit(&scene, 10);
    for (uint32_t i = 0; i < 2; i++) {
        assert_ok(rsv_body_set_layers(scene.world, bodies[i], 6, NULL));
        assert_hits(cast_with(&scene, filter, 10 + i, 0), bodies[i], 3 + 2 * i);
        scene_commit(&scene, 11 + i);
    }
    assert_hits(cast_with(&scene, filter, 10, 0.99f), bodies[0], 3);
    assert_hits(cast_with(&scene, filter, 10, 1), bodies[1], 5);
    assert_hits(cast_with(&scene, filter, 11, 0.99f), bodies[1], 5);
    assert_misses(cast_with(&scene, filter, 12, 0));
    scene_close(&scene);
}

TEST(kinds_can_be_ignored)
{
    test_scene scene = scene_open();
    scene_add_backdrop(&scene, 3, 0);
    rsv_body_id ball = scene_add_ball(&scene, xyz(0, 0, 6), 1);
    scene_commit(&scene, 0);
    assert_hits(cast_with(&scene, (rsv_filter){.ignore_kinds = RSV_KIND_SCENERY}, 0, 0), ball, 5);
    rsv_filter both = {.ignore_kinds = RSV_KIND_SCENERY | RSV_KIND_CHARACTER};
    assert_misses(cast_with(&scene, both, 0, 0));
    scene_close(&scene);
}

TEST(a_team_is_ignored_at_once_for_the_past_too_but_not_its_scenery)
{
    test_scene scene = scene_open();
    rsv_body_id ball = scene_add_ball(&scene, xyz(0, 0, 3), 1);
    rsv_body_id wall = scene_add_backdrop(&scene, 9, 0);
    scene_commit(&scene, 0);
    scene_commit(&scene, 1);
    const rsv_filter filter = {.ignore_team = 0x10007};
    assert_ok(rsv_body_set_team(scene.world, ball, 7, NULL));
    assert_hits(cast_with(&scene, filter, 0, 0), ball, 2);
    assert_ok(rsv_body_set_team(scene.world, ball, filter.ignore_team, NULL));
    assert_ok(rsv_body_set_team(scene.world, wall, filter.ignore_team, NULL));
    assert_hits(cast_with(&scene, filter, 0, 0), wall, 9);
    scene_close(&scene);
}

TEST(any_number_of_bodies_can_be_skipped)
{
    test_scene scene = scene_open();
    rsv_body_id bodies[41] = {{0, 0}};
    for (uint32_t i = 1; i < COUNT_OF(bodies); i++)
        bodies[i] = i % 2 ? scene_add_backdrop(&scene, (float)i, 0)
                          : scene_add_ball(&scene, xyz(0, 0, (float)i + 0.25f), 0.25f);
    scene_commit(&scene, 0);
    for (uint32_t i = 1; i < COUNT_OF(bodies); i++)
        assert_hits(cast_with(&scene, (rsv_filter){.skip = bodies, .skip_count = i}, 0, 0),
                    bodies[i], i);
    scene_close(&scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_of_the_64_layers_can_be_ignored),
        cmocka_unit_test(layers_are_rewound_and_change_at_their_commit),
        cmocka_unit_test(kinds_can_be_ignored),
        cmocka_unit_test(a_team_is_ignored_at_once_for_the_past_too_but_not_its_scenery),
        cmocka_unit_test(any_number_of_bodies_can_be_skipped),
    };
    return run_on_every_variant(tests);
}
