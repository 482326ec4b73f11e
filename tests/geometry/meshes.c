/* Making a mesh: what it takes, what it tells, and what it refuses. */
#include <string.h>

#include "tests/support/triangles.h"
#include "tests/support/variants.h"

static rsv_mesh_info info_of(const rsv_mesh *mesh)
{
    rsv_mesh_info info = {.size = sizeof info};
    assert_ok(rsv_mesh_get_info(mesh, &info, NULL));
    return info;
}

TEST(info_counts_triangles_and_bounds_those_with_area)
{
    triangle_list list = {0};
    triangles_add_box(&list, xyz(-1, 2, 3), xyz(4, 5, 6));
    triangles_add(&list, xyz(50, 0, 0), xyz(60, 0, 0), xyz(70, 0, 0));
    test_scene scene = scene_open();
    rsv_mesh_info info = info_of(scene_mesh(&scene, triangles_desc(&list)));
    assert_int_equal(info.triangle_count, 13);
    assert_int_equal(info.degenerate_count, 1);
    assert_vec3_near(info.lower, xyz(-1, 2, 3), 0);
    assert_vec3_near(info.upper, xyz(4, 5, 6), 0);
    info = info_of(scene_box_mesh(&scene, xyz(1, 1, 1), xyz(1, 1, 1), 0));
    assert_int_equal(info.degenerate_count, 12);
    assert_vec3_near(info.lower, xyz(0, 0, 0), 0);
    assert_vec3_near(info.upper, xyz(0, 0, 0), 0);
    scene_close(&scene);
    triangles_free(&list);
}

TEST(vertices_are_read_through_a_stride_and_copied)
{
    float vertices[][4] = {{-1, -1, 4, NAN}, {NAN, NAN, NAN, NAN}, {0, 1, 4, NAN}, {1, -1, 4, NAN}};
    uint32_t indices[] = {0, 2, 3};
    test_scene scene = scene_open();
    const rsv_mesh *mesh = scene_mesh(&scene, (rsv_mesh_desc){.vertices = vertices,
                                                              .vertex_count = 4,
                                                              .vertex_stride = sizeof vertices[0],
                                                              .indices = indices,
                                                              .triangle_count = 1});
    memset(vertices, 0xff, sizeof vertices);
    memset(indices, 0xff, sizeof indices);
    rsv_body_id body = scene_add(&scene, (rsv_body_desc){.mesh = mesh});
    scene_commit(&scene, 0);
    query_answer answer = ask_closest(&scene, ray_from(xyz(0, 0, 0), xyz(0, 0, 1)));
    assert_hits(answer, body, 4);
    assert_int_equal(answer.hits[0].material, 0);
    scene_close(&scene);
}

static void assert_mesh_refused(rsv_mesh_desc desc, rsv_status status, const char *words)
{
    rsv_error error = {0};
    rsv_mesh *mesh = (rsv_mesh *)(void *)&desc;
    assert_refused(rsv_mesh_create(&desc, &mesh, &error), status, error, words);
    assert_null(mesh);
    assert_status(rsv_mesh_create(&desc, &mesh, NULL), status);
}

TEST(a_bad_triangle_is_refused_by_its_number)
{
    triangle_list list = {0};
    triangles_add_box(&list, xyz(0, 0, 0), xyz(1, 1, 1));
    const float bad[] = {NAN, INFINITY, -INFINITY, 2 * RSV_MAX_COORDINATE};
    for (uint32_t i = 0; i < COUNT_OF(bad); i++) {
        list.corners[3 * 11 + 2].z = bad[i];
        assert_mesh_refused(triangles_desc(&list), RSV_BAD_NUMBER, "triangle 11");
    }
    list.indices[3 * 7 + 1] = 36;
    assert_mesh_refused(triangles_desc(&list), RSV_BAD_ARGUMENT, "triangle 7");
    triangles_free(&list);
}

TEST(a_bad_descriptor_is_refused_by_its_field)
{
    triangle_list list = {0};
    triangles_add_box(&list, xyz(0, 0, 0), xyz(1, 1, 1));
    const rsv_mesh_desc good = triangles_desc(&list);
    rsv_mesh_desc desc = good;
    desc.size = 0;
    assert_mesh_refused(desc, RSV_BAD_SIZE, "size");
    desc = good;
    desc.vertices = NULL;
    assert_mesh_refused(desc, RSV_BAD_ARGUMENT, "vertices");
    desc = good;
    desc.indices = NULL;
    assert_mesh_refused(desc, RSV_BAD_ARGUMENT, "indices");
    desc = good;
    desc.vertex_stride = 8;
    assert_mesh_refused(desc, RSV_BAD_ARGUMENT, "vertex_stride");
    desc = good;
    desc.triangle_count = RSV_MAX_TRIANGLES + 1;
    assert_mesh_refused(desc, RSV_OVER_LIMIT, "triangle");
    rsv_mesh *mesh;
    assert_status(rsv_mesh_create(NULL, &mesh, NULL), RSV_BAD_ARGUMENT);
    assert_status(rsv_mesh_create(&good, NULL, NULL), RSV_BAD_ARGUMENT);
    rsv_mesh_destroy(NULL);
    triangles_free(&list);
}

static void run_backward(void *user, uint32_t count, void (*job)(void *context, uint32_t index),
                         void *context)
{
    *(uint32_t *)user += count;
    while (count > 0)
        job(context, --count);
}

TEST(a_build_that_is_shared_out_gives_the_same_answers)
{
    generator random = {variant_seed(24)};
    triangle_list list = {0};
    triangles_add_soup(&list, &random, xyz(0, 0, 0), 30, 1, 20000);
    test_scene plain = scene_open(), shared = scene_open();
    scene_add_triangles(&plain, &list);
    uint32_t jobs = 0;
    rsv_mesh_desc desc = triangles_desc(&list);
    desc.parallel_for = run_backward;
    desc.parallel_user = &jobs;
    scene_add(&shared, (rsv_body_desc){.mesh = scene_mesh(&shared, desc)});
    assert_true(jobs > 1 || scene_backend());
    scene_commit(&plain, 0);
    scene_commit(&shared, 0);
    for (uint32_t i = 0; i < 500; i++) {
        rsv_ray ray = ray_from(xyz(1, 2, 3), random_direction(&random));
        query_answer expected = ask_all(&plain, ray), actual = ask_all(&shared, ray);
        assert_int_equal(actual.result.hit_count, expected.result.hit_count);
        assert_memory_equal(actual.hits, expected.hits, actual.result.hit_count * sizeof(rsv_hit));
    }
    scene_close(&plain);
    scene_close(&shared);
    triangles_free(&list);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(info_counts_triangles_and_bounds_those_with_area),
        cmocka_unit_test(vertices_are_read_through_a_stride_and_copied),
        cmocka_unit_test(a_bad_triangle_is_refused_by_its_number),
        cmocka_unit_test(a_bad_descriptor_is_refused_by_its_field),
        cmocka_unit_test(a_build_that_is_shared_out_gives_the_same_answers),
    };
    return run_on_every_variant(tests);
}
