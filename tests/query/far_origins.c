/* Rays that start so far out that floats are coarse there, which the library traces in legs. */
#include "tests/support/triangles.h"
#include "tests/support/variants.h"

enum { SIDE = 12, CELLS = SIDE * SIDE };

static const float distances[] = {2e4f, 4e4f, 1e6f, 3e7f, RSV_MAX_COORDINATE};

static rsv_vec3 cell_center(uint32_t cell, float z)
{
    const uint32_t column = cell % SIDE, row = cell / SIDE;
    return xyz((float)column, (float)row, z);
}

/* A metre apart: tiles of the level, props and characters, whose fronts are all at z = 0. */
static test_scene open_grid(rsv_body_id bodies[CELLS])
{
    test_scene scene = scene_open();
    const rsv_vec3 lower = xyz(-0.25f, -0.25f, 0), upper = xyz(0.25f, 0.25f, 0.5f);
    triangle_list tiles = {0};
    for (uint32_t cell = 0; cell < CELLS; cell += 3)
        triangles_add_box(&tiles, rsv_vec3_add(cell_center(cell, 0), lower),
                          rsv_vec3_add(cell_center(cell, 0), upper));
    const rsv_body_id level = scene_add_triangles(&scene, &tiles);
    triangles_free(&tiles);
    rsv_body_desc prop = {.mesh = scene_box_mesh(&scene, lower, upper, 0)};
    for (uint32_t cell = 0; cell < CELLS; cell += 3) {
        prop.root.position = cell_center(cell + 1, 0);
        bodies[cell] = level;
        bodies[cell + 1] = scene_add(&scene, prop);
        bodies[cell + 2] = scene_add_ball(&scene, cell_center(cell + 2, 0.25f), 0.25f);
    }
    scene_commit(&scene, 0);
    return scene;
}

static rsv_counters cast_closest(const test_scene *scene, const rsv_ray rays[CELLS],
                                 rsv_hit hits[CELLS])
{
    rsv_result results[CELLS];
    rsv_counters work = {.size = sizeof work};
    const rsv_cast_batch batch = {RSV_CAST_BATCH_SIZES, .count = CELLS, .rays = rays,
                                  .results = results,   .hits = hits,   .counters = &work};
    assert_ok(rsv_cast(scene->world, scene->scratch, &batch, NULL));
    for (uint32_t i = 0; i < CELLS; i++)
        assert_int_equal(results[i].hit_count, 1);
    return work;
}

TEST(a_small_target_is_hit_and_the_gap_beside_it_is_missed)
{
    rsv_body_id bodies[CELLS];
    test_scene scene = open_grid(bodies);
    for (uint32_t i = 0; i < COUNT_OF(distances); i++) {
        for (uint32_t cell = 0; cell < CELLS; cell += 5) {
            rsv_ray ray = ray_from(cell_center(cell, -distances[i]), xyz(0, 0, 1));
            assert_hits(ask_closest(&scene, ray), bodies[cell], (double)distances[i]);
            assert_hits(ask_all(&scene, ray), bodies[cell], (double)distances[i]);
            assert_int_equal(ask_cast(&scene, RSV_CAST_ANY, ray).result.hit_count, 1);
            ray.origin.x += 0.375f;
            for (rsv_cast_mode mode = RSV_CAST_CLOSEST; mode <= RSV_CAST_ALL; mode++)
                assert_misses(ask_cast(&scene, mode, ray));
            ray.radius = 0.25f;
            const query_answer swept = ask_closest(&scene, ray);
            assert_int_equal(swept.result.hit_count, 1);
            assert_body(swept.hits[0].body, bodies[cell]);
        }
    }
    scene_close(&scene);
}

TEST(near_and_far_rays_share_a_batch_and_test_about_as_much)
{
    rsv_body_id bodies[CELLS];
    rsv_ray rays[CELLS];
    rsv_hit near[CELLS], mixed[CELLS];
    test_scene scene = open_grid(bodies);
    for (uint32_t cell = 0; cell < CELLS; cell++)
        rays[cell] = ray_from(cell_center(cell, -10), xyz(0, 0, 1));
    const rsv_counters usual = cast_closest(&scene, rays, near);
    for (uint32_t cell = 0; cell < CELLS; cell += 2)
        rays[cell].origin.z = -distances[cell % COUNT_OF(distances)];
    const rsv_counters work = cast_closest(&scene, rays, mixed);
    for (uint32_t cell = 0; cell < CELLS; cell++) {
        assert_body(mixed[cell].body, bodies[cell]);
        assert_near(mixed[cell].distance, -rays[cell].origin.z, -2e-7f * rays[cell].origin.z);
        if (cell % 2)
            assert_memory_equal(&mixed[cell], &near[cell], sizeof(rsv_hit));
    }
    assert_between(work.triangles + work.hitboxes, 1, 2 * (usual.triangles + usual.hitboxes));
    scene_close(&scene);
}

/* A leg ends a sixteenth as far out as it starts, and runs a little into the next. */
TEST(walls_where_the_legs_join_are_each_listed_once)
{
    const float start = 0x1p28f, around[] = {1 + 0x1p-10f, 1, 1 - 0x1p-13f, 1 - 0x1p-10f};
    enum { JOINTS = 2, WALLS = JOINTS * COUNT_OF(around) };
    rsv_body_id walls[WALLS];
    float depths[WALLS];
    test_scene scene = scene_open();
    for (uint32_t i = 0; i < WALLS; i++) {
        depths[i] = start / (i < COUNT_OF(around) ? 16 : 256) * around[i % COUNT_OF(around)];
        walls[i] = scene_add_backdrop(&scene, -depths[i], 0);
    }
    scene_commit(&scene, 0);
    rsv_ray ray = ray_from(xyz(3, 1, -start), xyz(0, 0, 1));
    const query_answer all = ask_all(&scene, ray);
    assert_int_equal(all.result.hit_count, WALLS);
    for (uint32_t i = 0; i < WALLS; i++) {
        assert_body(all.hits[i].body, walls[i]);
        ray.filter = (rsv_filter){.skip = walls, .skip_count = i};
        assert_hits(ask_closest(&scene, ray), walls[i], (double)(start - depths[i]));
    }
    scene_close(&scene);
}

TEST(a_hitbox_that_a_leg_starts_in_is_listed_once_by_its_entry)
{
    const float start = 0x1p20f, joint = start / 16;
    test_scene scene = scene_open();
    const rsv_body_id ball = scene_add_ball(&scene, xyz(0, 0, -joint), 100);
    scene_commit(&scene, 0);
    const query_answer all = ask_all(&scene, ray_from(xyz(0, 0, -start), xyz(0, 0, 1)));
    assert_int_equal(all.result.hit_count, 1);
    assert_hits(all, ball, (double)(start - joint - 100));
    assert_near(all.hits[0].exit_distance, start - joint + 100, 0.25);
    scene_close(&scene);
}

/* The first leg meets only the nearer ball, and the second only the further. */
TEST(a_character_across_two_legs_is_listed_once)
{
    const float start = 0x1p20f, joint = start / 16;
    const rsv_hitbox balls[] = {{.bone = RSV_BONE_ROOT, .radius = 1, .center = {0, 0, 40}},
                                {.bone = RSV_BONE_ROOT, .radius = 1, .center = {0, 0, -40}}};
    test_scene scene = scene_open();
    const rsv_body_id body = scene_add(
        &scene,
        (rsv_body_desc){.hitboxes = balls, .hitbox_count = 2, .root.position = {0, 0, -joint}});
    scene_commit(&scene, 0);
    const query_answer all = ask_all(&scene, ray_from(xyz(0, 0, -start), xyz(0, 0, 1)));
    assert_int_equal(all.result.hit_count, 1);
    assert_hits(all, body, (double)(start - joint - 41));
    scene_close(&scene);
}

TEST(a_sweep_lists_a_mesh_that_spans_its_legs_once)
{
    test_scene scene = scene_open();
    const rsv_body_id tunnel = scene_add_box(&scene, xyz(-9, -9, -5e5f), xyz(9, 9, 0), 0);
    scene_commit(&scene, 0);
    rsv_ray ray = ray_from(xyz(1, 2, -1e6f), xyz(0, 0, 1));
    ray.radius = 1;
    const query_answer all = ask_all(&scene, ray);
    assert_int_equal(all.result.hit_count, 1);
    assert_hits(all, tunnel, 5e5 - 1);
    scene_close(&scene);
}

TEST(a_far_ray_ends_at_its_reach_and_sees_nothing_behind_it)
{
    test_scene scene = scene_open();
    const rsv_body_id wall = scene_add_backdrop(&scene, 0, 0);
    scene_commit(&scene, 0);
    for (uint32_t i = 0; i < COUNT_OF(distances); i++) {
        rsv_ray ray = ray_from(xyz(3, 1, -distances[i]), xyz(0, 0, 1));
        ray.reach = distances[i];
        assert_hits(ask_closest(&scene, ray), wall, (double)distances[i]);
        ray.reach = scene_backend() ? distances[i] * (1 - 1e-6f) : nextafterf(distances[i], 0);
        assert_misses(ask_closest(&scene, ray));
        assert_misses(ask_closest(&scene, ray_from(ray.origin, xyz(0, 0, -1))));
    }
    scene_close(&scene);
}

/* A direction in floats is good to 1e-7 of the distance, so the target grows with that. */
TEST(a_ray_from_any_side_enters_and_leaves_a_closed_mesh)
{
    generator random = {variant_seed(1)};
    for (uint32_t i = 0; i < COUNT_OF(distances); i++) {
        const float distance = 0.99f * distances[i], radius = distance * 1e-4f;
        triangle_list blob = {0};
        triangles_add_blob(&blob, &random, xyz(0, 0, 0), radius, 8);
        test_scene scene = scene_open();
        scene_add_triangles(&scene, &blob);
        scene_commit(&scene, 0);
        for (uint32_t k = 0; k < 50; k++) {
            const rsv_vec3 direction = random_direction(&random);
            const rsv_ray ray = ray_from(rsv_vec3_scale(direction, -distance), direction);
            const query_answer all = ask_all(&scene, ray);
            assert_int_equal(all.result.hit_count, 2);
            assert_between(distance - all.hits[0].distance, 0.7f * radius, 1.21f * radius);
            assert_between(all.hits[1].distance - distance, 0.7f * radius, 1.21f * radius);
            assert_int_equal(all.hits[1].flags, RSV_HIT_BACK_FACE);
            assert_near(ask_closest(&scene, ray).hits[0].distance, all.hits[0].distance, 0);
        }
        scene_close(&scene);
        triangles_free(&blob);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_small_target_is_hit_and_the_gap_beside_it_is_missed),
        cmocka_unit_test(near_and_far_rays_share_a_batch_and_test_about_as_much),
        cmocka_unit_test(walls_where_the_legs_join_are_each_listed_once),
        cmocka_unit_test(a_hitbox_that_a_leg_starts_in_is_listed_once_by_its_entry),
        cmocka_unit_test(a_character_across_two_legs_is_listed_once),
        cmocka_unit_test(a_sweep_lists_a_mesh_that_spans_its_legs_once),
        cmocka_unit_test(a_far_ray_ends_at_its_reach_and_sees_nothing_behind_it),
        cmocka_unit_test(a_ray_from_any_side_enters_and_leaves_a_closed_mesh),
    };
    return run_on_every_variant(tests);
}
