/* A mesh's memory, with its tree and its materials. */
#include "tests/support/check.h"
#include "tests/support/triangles.h"

static const rsv_vec3 origin = {0, 0, 0};

static void assert_within_limit(triangle_list *list)
{
    const rsv_mesh_desc desc = triangles_desc(list);
    rsv_mesh *mesh;
    rsv_mesh_info info = {.size = sizeof info};
    assert_ok(rsv_mesh_create(&desc, &mesh, NULL));
    assert_ok(rsv_mesh_get_info(mesh, &info, NULL));
    assert_between((double)info.bytes / list->count, 36, 100);
    rsv_mesh_destroy(mesh);
    triangles_free(list);
}

TEST(a_closed_surface_takes_at_most_100_bytes_a_triangle)
{
    generator random = {1};
    triangle_list list = {0};
    triangles_add_blob(&list, &random, origin, 50, 60);
    assert_within_limit(&list);
}

TEST(so_do_specks_that_lie_far_apart)
{
    generator random = {2};
    triangle_list list = {0};
    triangles_add_soup(&list, &random, origin, 1000, 0.1f, 20000);
    assert_within_limit(&list);
}

/* A box's twelve triangles fill a leaf and a half. */
TEST(so_do_crates_of_every_size)
{
    generator random = {3};
    triangle_list list = {0};
    for (int i = 0; i < 2000; i++) {
        const rsv_vec3 lower = random_point(&random, origin, 200);
        const float side = ldexpf(0.25f, i % 7);
        triangles_add_box(&list, lower, rsv_vec3_add(lower, xyz(side, side, side)));
    }
    assert_within_limit(&list);
}

/* A tuft of grass is two crossed cards. */
TEST(so_do_tufts_of_four_triangles)
{
    generator random = {4};
    triangle_list list = {0};
    for (int i = 0; i < 5000; i++) {
        rsv_vec3 tuft = random_point(&random, origin, 200);
        tuft.y = 0;
        triangles_add_soup(&list, &random, tuft, 0.1f, 0.3f, 4);
    }
    assert_within_limit(&list);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_closed_surface_takes_at_most_100_bytes_a_triangle),
        cmocka_unit_test(so_do_specks_that_lie_far_apart),
        cmocka_unit_test(so_do_crates_of_every_size),
        cmocka_unit_test(so_do_tufts_of_four_triangles),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
