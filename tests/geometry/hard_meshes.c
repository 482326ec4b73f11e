/* Meshes that break tree builders: too few triangles, all in one place, or of every size. */
#include "tests/support/triangles.h"
#include "tests/support/variants.h"

static const rsv_vec3 origin = {0, 0, 0}, ahead = {0, 0, 1};

static void assert_meets_nothing(const test_scene *scene)
{
    for (rsv_cast_mode mode = RSV_CAST_CLOSEST; mode <= RSV_CAST_ALL; mode++) {
        rsv_ray ray = ray_from(origin, ahead);
        assert_misses(ask_cast(scene, mode, ray));
        ray.radius = 10;
        assert_misses(ask_cast(scene, mode, ray));
    }
    assert_misses(ask_overlap(scene, (rsv_sphere){.radius = 1e6f}));
    assert_int_equal(ask_sight(scene, (rsv_line){.to = ahead}).hit_count, 0);
    assert_shot(ask_shot(scene, NULL, shoulder_shot()), RSV_VERDICT_CAMERA, RSV_BLOCKED_NONE,
                NO_BODY);
}

TEST(an_empty_world_and_an_empty_mesh_block_nothing)
{
    test_scene scene = scene_open();
    scene_commit(&scene, 0);
    assert_meets_nothing(&scene);
    scene_close(&scene);
    scene = scene_open();
    scene_add(&scene, (rsv_body_desc){.mesh = scene_mesh(&scene, (rsv_mesh_desc){0})});
    scene_add_box(&scene, ahead, ahead, 0);
    scene_commit(&scene, 0);
    assert_meets_nothing(&scene);
    scene_close(&scene);
}

/* Facing -z, around (x, 0, z). */
static void add_target(triangle_list *list, float x, float z, float size)
{
    triangles_add(list, xyz(x - size, -size, z), xyz(x, size, z), xyz(x + size, -size, z));
}

static test_scene open_with(const triangle_list *list)
{
    test_scene scene = scene_open_with((rsv_world_desc){.max_bodies = 1});
    scene_add_triangles(&scene, list);
    scene_commit(&scene, 0);
    rsv_mesh_info info = {.size = sizeof info};
    assert_ok(rsv_mesh_get_info(scene.meshes[0], &info, NULL));
    assert_between(info.depth, 0, 64);
    return scene;
}

static void assert_target_is_hit(const test_scene *scene, float x, uint32_t triangle, float z)
{
    query_answer answer = ask_closest(scene, ray_from(xyz(x, 0, 0), ahead));
    assert_int_equal(answer.result.hit_count, 1);
    assert_int_equal(answer.hits[0].primitive, triangle);
    assert_near(answer.hits[0].distance, z, 1e-6f * z);
}

TEST(every_count_from_0_to_70_triangles_answers_rightly)
{
    triangle_list list = {0};
    for (uint32_t count = 0; count <= 70; count++) {
        test_scene scene = open_with(&list);
        for (uint32_t i = 0; i < count; i++)
            assert_target_is_hit(&scene, (float)i, i, (float)(1 + i % 3));
        assert_misses(ask_closest(&scene, ray_from(xyz((float)count, 0, 0), ahead)));
        assert_misses(ask_closest(&scene, ray_from(xyz(0.5f, 0, 0), ahead)));
        scene_close(&scene);
        add_target(&list, (float)count, (float)(1 + count % 3), 0.25f);
    }
    triangles_free(&list);
}

TEST(a_hundred_thousand_copies_of_a_triangle_are_one_hit_on_the_first)
{
    triangle_list list = {0};
    for (uint32_t i = 0; i < 100000; i++)
        add_target(&list, 0, 5, 1);
    test_scene scene = open_with(&list);
    rsv_ray ray = ray_from(origin, ahead);
    const query_answer answers[] = {ask_closest(&scene, ray), ask_all(&scene, ray)};
    for (uint32_t i = 0; i < COUNT_OF(answers); i++) {
        assert_int_equal(answers[i].result.hit_count, 1);
        assert_near(answers[i].hits[0].distance, 5, 1e-5);
        assert_true(answers[i].hits[0].primitive == 0 || scene_backend());
    }
    ray.radius = 1;
    assert_near(ask_closest(&scene, ray).hits[0].distance, 4, 1e-5);
    assert_misses(ask_closest(&scene, ray_from(xyz(0.9f, 0.9f, 0), ahead)));
    scene_close(&scene);
    triangles_free(&list);
}

/* Each split of such a mesh peels off a few triangles, so an unbounded builder goes very deep. */
TEST(sizes_that_halve_a_hundred_times_are_each_hit)
{
    triangle_list list = {0};
    for (int i = 0; i <= 100; i++)
        add_target(&list, ldexpf(4, 24 - i), ldexpf(1, 24 - i), ldexpf(1, 24 - i));
    test_scene scene = open_with(&list);
    /* Embree misses triangles from about 2^-50 down. */
    int last = scene_backend() ? 70 : 100;
    for (int i = 0; i <= last; i++)
        assert_target_is_hit(&scene, ldexpf(4, 24 - i), (uint32_t)i, ldexpf(1, 24 - i));
    scene_close(&scene);
    triangles_free(&list);
}

TEST(a_stack_of_triangles_that_halve_around_one_ray_gives_the_nearest)
{
    triangle_list list = {0};
    for (int i = 0; i < 40; i++)
        add_target(&list, 0, (float)(40 - i), ldexpf(1, 20 - i));
    test_scene scene = open_with(&list);
    for (int i = 0; i < 40; i++)
        assert_target_is_hit(&scene, ldexpf(0.375f, 20 - i), (uint32_t)i, (float)(40 - i));
    scene_close(&scene);
    triangles_free(&list);
}

TEST(long_slivers_through_one_point_are_told_apart)
{
    enum { SLIVERS = 2000 };
    triangle_list list = {0};
    for (uint32_t i = 0; i < SLIVERS; i++) {
        float y = (float)i / 8;
        triangles_add(&list, xyz(-500, -y, 3), xyz(500, y - 0.03f, 3), xyz(500, y + 0.03f, 3));
    }
    test_scene scene = open_with(&list);
    for (uint32_t i = 0; i < SLIVERS; i += 7) {
        query_answer answer = ask_all(&scene, ray_from(xyz(400, 0.1f * (float)i, 0), ahead));
        assert_int_equal(answer.result.hit_count, 1);
        assert_int_equal(answer.hits[0].primitive, i);
    }
    scene_close(&scene);
    triangles_free(&list);
}

TEST(a_speck_is_found_beside_a_triangle_at_the_limit_of_coordinates)
{
    triangle_list list = {0};
    add_target(&list, 0, RSV_MAX_COORDINATE, RSV_MAX_COORDINATE);
    for (uint32_t i = 0; i < 30; i++)
        add_target(&list, (float)i, 2, 0.001f);
    test_scene scene = open_with(&list);
    assert_target_is_hit(&scene, 17, 18, 2);
    assert_target_is_hit(&scene, 17.5f, 0, RSV_MAX_COORDINATE);
    scene_close(&scene);
    triangles_free(&list);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_empty_world_and_an_empty_mesh_block_nothing),
        cmocka_unit_test(every_count_from_0_to_70_triangles_answers_rightly),
        cmocka_unit_test(a_hundred_thousand_copies_of_a_triangle_are_one_hit_on_the_first),
        cmocka_unit_test(sizes_that_halve_a_hundred_times_are_each_hit),
        cmocka_unit_test(a_stack_of_triangles_that_halve_around_one_ray_gives_the_nearest),
        cmocka_unit_test(long_slivers_through_one_point_are_told_apart),
        cmocka_unit_test(a_speck_is_found_beside_a_triangle_at_the_limit_of_coordinates),
    };
    return run_on_every_variant(tests);
}
