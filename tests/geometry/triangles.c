/* A ray and triangles: distances, sides, edges, planes and reach. */
#include <float.h>

#include "tests/support/triangles.h"
#include "tests/support/variants.h"

static const rsv_vec3 origin = {0, 0, 0}, ahead = {0, 0, 1};

static rsv_body_id commit_triangles(test_scene *scene, triangle_list *list)
{
    rsv_body_id body = scene_add_triangles(scene, list);
    scene_commit(scene, 0);
    triangles_free(list);
    return body;
}

TEST(a_hit_tells_everything_about_the_triangle)
{
    triangle_list list = {0};
    triangles_add(&list, xyz(5, 5, 1), xyz(6, 5, 1), xyz(5, 6, 1));
    list.material = 65535;
    triangles_add(&list, xyz(-4, -4, 2), xyz(0, 4, 5), xyz(4, -4, 8));
    test_scene scene = scene_open();
    const rsv_mesh *mesh = scene_mesh(&scene, triangles_desc(&list));
    rsv_body_id body = scene_add(&scene, (rsv_body_desc){.mesh = mesh, .user = UINT64_MAX - 1});
    scene_commit(&scene, 0);
    query_answer answer = ask_closest(&scene, ray_from(origin, ahead));
    const rsv_hit *hit = answer.hits;
    assert_hits(answer, body, 5);
    assert_vec3_near(hit->point, xyz(0, 0, 5), 1e-5);
    assert_vec3_near(hit->normal, xyz(0.6f, 0, -0.8f), 1e-6);
    assert_int_equal(hit->primitive, 1);
    assert_int_equal(hit->material, 65535);
    assert_int_equal(hit->user, UINT64_MAX - 1);
    assert_int_equal(hit->part | hit->flags | answer.result.flags, 0);
    assert_near(hit->exit_distance, hit->distance, 0);
    assert_near(hit->share, 1, 0);
    scene_close(&scene);
    triangles_free(&list);
}

TEST(a_triangle_stops_rays_from_behind_too)
{
    test_scene scene = scene_open();
    rsv_body_id wall = scene_add_backdrop(&scene, 5, 0);
    scene_commit(&scene, 0);
    query_answer answer = ask_closest(&scene, ray_from(xyz(1, 2, 7), xyz(0, 0, -1)));
    assert_hits(answer, wall, 2);
    assert_int_equal(answer.hits[0].flags, RSV_HIT_BACK_FACE);
    assert_vec3_near(answer.hits[0].normal, ahead, 1e-6);
    assert_misses(ask_closest(&scene, ray_from(xyz(1, 2, 7), ahead)));
    scene_close(&scene);
}

TEST(distances_are_world_units_whatever_the_directions_length)
{
    test_scene scene = scene_open();
    rsv_body_id wall = scene_add_backdrop(&scene, 8, 0);
    scene_commit(&scene, 0);
    const float lengths[] = {0x1p-140f, 1e-30f, 1e-3f, 1, 7, 1e20f, FLT_MAX / 8};
    for (uint32_t i = 0; i < COUNT_OF(lengths); i++) {
        rsv_ray ray = ray_from(origin, rsv_vec3_scale(xyz(3, 0, 4), lengths[i]));
        ray.reach = 10.01f;
        assert_hits(ask_closest(&scene, ray), wall, 10);
        ray.reach = 9.99f;
        assert_misses(ask_closest(&scene, ray));
    }
    scene_close(&scene);
}

TEST(the_end_of_the_reach_is_included)
{
    test_scene scene = scene_open();
    scene_add_backdrop(&scene, 8, 0);
    scene_commit(&scene, 0);
    generator random = {variant_seed(20)};
    for (uint32_t i = 0; i < 300; i++) {
        rsv_ray ray = ray_from(origin, random_point(&random, ahead, 0.7f));
        float distance = ask_closest(&scene, ray).hits[0].distance;
        for (rsv_cast_mode mode = RSV_CAST_CLOSEST; mode <= RSV_CAST_ALL; mode++) {
            ray.reach = distance;
            assert_int_equal(ask_cast(&scene, mode, ray).result.hit_count, 1);
            ray.reach = scene_backend() ? 0.999999f * distance : nextafterf(distance, 0);
            assert_misses(ask_cast(&scene, mode, ray));
        }
    }
    scene_close(&scene);
}

TEST(a_ray_of_no_reach_meets_only_what_it_starts_on)
{
    test_scene scene = scene_open();
    rsv_body_id wall = scene_add_backdrop(&scene, 8, 0);
    scene_commit(&scene, 0);
    rsv_ray ray = {.origin = {1, 2, 7.5f}, .direction = ahead};
    assert_misses(ask_closest(&scene, ray));
    ray.origin.z = 8;
    assert_hits(ask_closest(&scene, ray), wall, 0);
    scene_close(&scene);
}

TEST(triangles_without_area_block_nothing)
{
    triangle_list list = {0};
    triangles_add(&list, xyz(0, 0, 1), xyz(0, 0, 1), xyz(0, 0, 1));
    triangles_add(&list, xyz(-1, 0, 2), xyz(1, 0, 2), xyz(1, 0, 2));
    triangles_add(&list, xyz(-1, -1, 3), xyz(1, 1, 3), xyz(3, 3, 3));
    triangles_add(&list, xyz(0, 0, 4), xyz(0, 0, 5), xyz(0, 0, 6));
    triangles_add(&list, xyz(-1, -1, 9), xyz(1, -1, 9), xyz(0, 1, 9));
    test_scene scene = scene_open();
    rsv_body_id body = commit_triangles(&scene, &list);
    rsv_ray ray = ray_from(origin, ahead);
    assert_hits(ask_closest(&scene, ray), body, 9);
    assert_int_equal(ask_all(&scene, ray).result.hit_count, 1);
    ray.radius = 0.5f;
    assert_hits(ask_closest(&scene, ray), body, 8.5);
    assert_misses(ask_overlap(&scene, (rsv_sphere){.center = {0, 0, 3}, .radius = 4}));
    scene_close(&scene);
}

TEST(a_triangle_of_a_micrometre_is_hit)
{
    triangle_list list = {0};
    triangles_add(&list, xyz(-1e-6f, -1e-6f, 2), xyz(1e-6f, -1e-6f, 2), xyz(0, 1e-6f, 2));
    test_scene scene = scene_open();
    rsv_body_id body = commit_triangles(&scene, &list);
    query_answer answer = ask_closest(&scene, ray_from(origin, ahead));
    assert_hits(answer, body, 2);
    assert_vec3_near(answer.hits[0].normal, xyz(0, 0, -1), 1e-6);
    assert_misses(ask_closest(&scene, ray_from(xyz(2e-6f, 0, 0), ahead)));
    scene_close(&scene);
}

TEST(edges_and_corners_belong_to_a_triangle)
{
    triangle_list list = {0};
    triangles_add(&list, xyz(0, 0, 3), xyz(2, 0, 3), xyz(0, 2, 3));
    test_scene scene = scene_open();
    rsv_body_id body = commit_triangles(&scene, &list);
    const rsv_vec3 on[] = {{0, 0, 0}, {2, 0, 0}, {0, 2, 0}, {1, 0, 0}, {0, 1, 0}, {1, 1, 0}};
    for (uint32_t i = 0; i < COUNT_OF(on); i++) {
        assert_hits(ask_closest(&scene, ray_from(on[i], ahead)), body, 3);
        assert_hits(ask_closest(&scene, ray_from(on[i], xyz(-0.0f, -0.0f, 1))), body, 3);
    }
    assert_misses(ask_closest(&scene, ray_from(xyz(1, 1.0001f, 0), ahead)));
    scene_close(&scene);
}

/* Zero times infinity in a box test would lose these. */
TEST(a_ray_along_a_face_of_a_box_stops_at_its_rim)
{
    test_scene scene = scene_open();
    rsv_body_id box = scene_add_box(&scene, xyz(0, 0, 0), xyz(1, 1, 1), 0);
    scene_commit(&scene, 0);
    for (uint32_t i = 0; i < 9; i++) {
        uint32_t row = i / 3;
        float u = 0.5f * (float)(i % 3), v = 0.5f * (float)row;
        assert_hits(ask_closest(&scene, ray_from(xyz(-2, u, v), xyz(1, 0, 0))), box, 2);
        assert_hits(ask_closest(&scene, ray_from(xyz(u, 3, v), xyz(0, -1, -0.0f))), box, 2);
        assert_hits(ask_closest(&scene, ray_from(xyz(u, v, -2), xyz(-0.0f, 0, 1))), box, 2);
    }
    scene_close(&scene);
}

TEST(a_ray_in_a_triangles_plane_reports_no_point_far_from_it)
{
    if (scene_backend())
        skip();
    generator random = {variant_seed(21)};
    for (uint32_t round = 0; round < 40; round++) {
        triangle_list list = {0};
        triangles_add_soup(&list, &random, origin, 50, 1, 1);
        rsv_vec3 a = list.corners[0];
        rsv_vec3 u = rsv_vec3_sub(list.corners[1], a), v = rsv_vec3_sub(list.corners[2], a);
        test_scene scene = scene_open_with((rsv_world_desc){.max_bodies = 1});
        commit_triangles(&scene, &list);
        for (uint32_t i = 0; i < 300; i++) {
            rsv_vec3 start = random_point(&random, origin, 300);
            rsv_vec3 mark = random_point(&random, origin, 1);
            rsv_vec3 from = rsv_vec3_along(rsv_vec3_along(a, u, start.x), v, start.y);
            rsv_vec3 to = rsv_vec3_along(rsv_vec3_along(a, u, mark.x), v, mark.y);
            query_answer answer = ask_closest(&scene, ray_from(from, rsv_vec3_sub(to, from)));
            if (answer.result.hit_count)
                assert_vec3_near(answer.hits[0].point, a, 1.75);
        }
        scene_close(&scene);
    }
}

TEST(ties_go_to_the_lowest_body_and_then_the_lowest_triangle)
{
    triangle_list list = {0};
    triangles_add(&list, xyz(5, 5, 4), xyz(6, 5, 4), xyz(5, 6, 4));
    for (uint32_t i = 0; i < 40; i++)
        triangles_add(&list, xyz(-1, -1, 4), xyz(1, -1, 4), xyz(0, 1, 4));
    test_scene scene = scene_open();
    const rsv_mesh *mesh = scene_mesh(&scene, triangles_desc(&list));
    rsv_body_id lowest = {UINT32_MAX, 0};
    for (uint32_t i = 0; i < 20; i++) {
        rsv_body_id body = scene_add(&scene, (rsv_body_desc){.mesh = mesh});
        lowest = body.index < lowest.index ? body : lowest;
    }
    scene_commit(&scene, 0);
    query_answer answer = ask_closest(&scene, ray_from(origin, ahead));
    assert_hits(answer, lowest, 4);
    assert_true(answer.hits[0].primitive == 1 || scene_backend());
    scene_close(&scene);
    triangles_free(&list);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_hit_tells_everything_about_the_triangle),
        cmocka_unit_test(a_triangle_stops_rays_from_behind_too),
        cmocka_unit_test(distances_are_world_units_whatever_the_directions_length),
        cmocka_unit_test(the_end_of_the_reach_is_included),
        cmocka_unit_test(a_ray_of_no_reach_meets_only_what_it_starts_on),
        cmocka_unit_test(triangles_without_area_block_nothing),
        cmocka_unit_test(a_triangle_of_a_micrometre_is_hit),
        cmocka_unit_test(edges_and_corners_belong_to_a_triangle),
        cmocka_unit_test(a_ray_along_a_face_of_a_box_stops_at_its_rim),
        cmocka_unit_test(a_ray_in_a_triangles_plane_reports_no_point_far_from_it),
        cmocka_unit_test(ties_go_to_the_lowest_body_and_then_the_lowest_triangle),
    };
    return run_on_every_variant(tests);
}
