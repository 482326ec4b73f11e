/* What a query passes through: layers, kinds, teams and named bodies. */
#include <string.h>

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

enum { ROW = 1024, LISTS = 200 };

/* List i names the first `fewest` + i balls of a row, backward, after an id that names none and
 * before one that it has named already. */
static void assert_long_lists_skip(uint32_t index_step, uint32_t fewest)
{
    test_scene scene = scene_open_with(
        (rsv_world_desc){.max_bodies = ROW * index_step, .max_characters = ROW, .history = 2});
    const rsv_hitbox ball = {.shape = RSV_SHAPE_SPHERE, .bone = RSV_BONE_ROOT, .radius = 0.25f};
    rsv_body_id row[ROW];
    for (uint32_t i = 0; i < ROW; i++)
        row[i] = scene_add(&scene, (rsv_body_desc){.hitboxes = &ball,
                                                   .hitbox_count = 1,
                                                   .root.position.z = (float)i + 1,
                                                   .index_plus_one = i * index_step + 1});
    scene_commit(&scene, 0);

    static rsv_body_id lists[LISTS][ROW];
    static rsv_ray rays[LISTS];
    static rsv_sphere spheres[LISTS];
    static rsv_line lines[LISTS];
    for (uint32_t i = 0; i < LISTS; i++) {
        /* The first ball has index 0, as an id that names none does. One list leaves it out. */
        const uint32_t named = fewest + i;
        for (uint32_t k = 0; k < named; k++)
            lists[i][1 + k] = row[named - 1 - k + (i == 0)];
        lists[i][1 + named] = lists[i][1];
        const rsv_filter filter = {.skip = lists[i], .skip_count = named + 2};
        rays[i] = (rsv_ray){.direction = {0, 0, 1}, .reach = INFINITY, .filter = filter};
        spheres[i] = (rsv_sphere){.radius = 2 * ROW, .filter = filter};
        lines[i] = (rsv_line){.to = {0, 0, (float)(named + i % 2)}, .filter = filter};
    }
    static rsv_result results[3][LISTS];
    static rsv_hit hits[2][LISTS];
    memset(results, 0xFF, sizeof results);
    const rsv_cast_batch casts = {RSV_CAST_BATCH_SIZES, .count = LISTS, .rays = rays,
                                  .results = results[0], .hits = hits[0]};
    const rsv_overlap_batch overlaps = {RSV_OVERLAP_BATCH_SIZES, .count = LISTS, .spheres = spheres,
                                        .results = results[1], .hits = hits[1]};
    const rsv_sight_batch sights = {RSV_SIGHT_BATCH_SIZES, .count = LISTS, .lines = lines,
                                    .results = results[2]};
    assert_ok(rsv_cast(scene.world, scene.scratch, &casts, NULL));
    assert_ok(rsv_overlap(scene.world, scene.scratch, &overlaps, NULL));
    assert_ok(rsv_sight(scene.world, scene.scratch, &sights, NULL));
    for (uint32_t i = 0; i < LISTS; i++) {
        for (uint32_t kind = 0; kind < 2; kind++) {
            assert_int_equal(results[kind][i].hit_count, 1);
            assert_int_equal(hits[kind][i].body.index, row[i == 0 ? 0 : fewest + i].index);
        }
        assert_int_equal(results[2][i].hit_count, i == 0 || i % 2);
    }
    scene_close(&scene);
}

TEST(each_query_of_a_batch_has_its_own_long_skip_list)
{
    assert_long_lists_skip(1, 20);
}

TEST(long_skip_lists_hold_in_a_world_of_many_more_bodies)
{
    assert_long_lists_skip(64, 20);
}

TEST(a_batch_may_skip_more_than_the_scratch_holds_at_once)
{
    assert_long_lists_skip(64, 600);
}

TEST(a_long_skip_list_is_checked_as_a_short_one_is)
{
    test_scene scene = scene_open();
    scene_add_backdrop(&scene, 3, 0);
    scene_commit(&scene, 0);
    const rsv_body_id ids[40] = {[39] = {UINT32_MAX, 1}};
    rsv_filter filter = {.skip_count = COUNT_OF(ids)};
    assert_status(cast_with(&scene, filter, 0, 0).result.status, RSV_BAD_ARGUMENT);
    filter.skip = ids;
    assert_status(cast_with(&scene, filter, 0, 0).result.status, RSV_STALE_ID);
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
        cmocka_unit_test(each_query_of_a_batch_has_its_own_long_skip_list),
        cmocka_unit_test(long_skip_lists_hold_in_a_world_of_many_more_bodies),
        cmocka_unit_test(a_batch_may_skip_more_than_the_scratch_holds_at_once),
        cmocka_unit_test(a_long_skip_list_is_checked_as_a_short_one_is),
    };
    return run_on_every_variant(tests);
}
