/* Lists of all hits: order, merging, exits and truncation. */
#include "tests/support/triangles.h"
#include "tests/support/variants.h"

static const rsv_vec3 origin = {0, 0, 0}, ahead = {0, 0, 1};

static void add_slab(triangle_list *list, float from, float to)
{
    triangles_add_box(list, xyz(-1, -1, from), xyz(1, 1, to));
}

/* Each hit is a distance and an exit distance. */
static void assert_list(const test_scene *scene, rsv_ray ray, const float (*hits)[2],
                        uint32_t count)
{
    query_answer answer = ask_all(scene, ray);
    assert_int_equal(answer.result.hit_count, count);
    assert_int_equal(answer.result.flags, 0);
    for (uint32_t i = 0; i < count; i++) {
        assert_near(answer.hits[i].distance, hits[i][0], 1e-5);
        assert_near(answer.hits[i].exit_distance, hits[i][1], 1e-5);
    }
}

/* The ray runs through the diagonals that the faces' triangles share. */
TEST(one_query_gives_each_walls_thickness)
{
    test_scene scene = scene_open();
    scene_add_box(&scene, xyz(-1, -1, 6), xyz(1, 1, 8), 0);
    scene_add_ball(&scene, xyz(0, 0, 4), 0.5f);
    scene_add_box(&scene, xyz(-1, -1, 2), xyz(1, 1, 2.25f), 0);
    scene_add_backdrop(&scene, 7, 0);
    scene_commit(&scene, 0);
    const float hits[][2] = {{2, 2.25f}, {2.25f, 2.25f}, {3.5f, 4.5f}, {6, 8}, {7, 7}, {8, 8}};
    assert_list(&scene, ray_from(origin, ahead), hits, COUNT_OF(hits));
    const float from_within[][2] = {{0.5f, 0.5f}, {1.5f, 1.5f}};
    assert_list(&scene, ray_from(xyz(0, 0, 6.5f), ahead), from_within, COUNT_OF(from_within));
    scene_close(&scene);
}

TEST(walls_of_one_body_nest_like_brackets)
{
    triangle_list list = {0};
    add_slab(&list, 1, 6);
    add_slab(&list, 2, 3);
    add_slab(&list, 4, 5);
    test_scene scene = scene_open();
    scene_add_triangles(&scene, &list);
    scene_commit(&scene, 0);
    const float hits[][2] = {{1, 6}, {2, 3}, {3, 3}, {4, 5}, {5, 5}, {6, 6}};
    assert_list(&scene, ray_from(xyz(0.5f, 0.25f, 0), ahead), hits, COUNT_OF(hits));
    scene_close(&scene);
    triangles_free(&list);
}

TEST(a_wall_is_closed_only_by_its_own_body)
{
    test_scene scene = scene_open();
    scene_add_box(&scene, xyz(-1, -1, 1), xyz(1, 1, 3), 0);
    scene_add_box(&scene, xyz(-1, -1, 2), xyz(1, 1, 4), 0);
    scene_commit(&scene, 0);
    const float hits[][2] = {{1, 3}, {2, 4}, {3, 3}, {4, 4}};
    assert_list(&scene, ray_from(origin, ahead), hits, COUNT_OF(hits));
    scene_close(&scene);
}

TEST(a_wall_of_a_millimetre_has_two_faces)
{
    test_scene scene = scene_open();
    scene_add_box(&scene, xyz(-1, -1, 20), xyz(1, 1, 20.001f), 0);
    scene_commit(&scene, 0);
    const float hits[][2] = {{20, 20.001f}, {20.001f, 20.001f}};
    assert_list(&scene, ray_from(origin, ahead), hits, COUNT_OF(hits));
    scene_close(&scene);
}

TEST(the_hub_of_a_fan_is_one_hit_on_its_lowest_triangle)
{
    enum { BLADES = 23 };
    generator random = {variant_seed(23)};
    rsv_vec3 hub = xyz(0.3f, -0.7f, 11.1f), rim[BLADES];
    for (uint32_t i = 0; i < BLADES; i++) {
        rsv_sin_cos(2 * RSV_PI * (float)i / BLADES, &rim[i].x, &rim[i].y);
        rim[i] = rsv_vec3_add(hub, xyz(rim[i].x, rim[i].y, 0.2f));
    }
    triangle_list list = {0};
    for (uint32_t i = 0; i < BLADES; i++)
        triangles_add(&list, hub, rim[i], rim[(i + 1) % BLADES]);
    test_scene scene = scene_open();
    scene_add_triangles(&scene, &list);
    scene_commit(&scene, 0);
    query_answer answer = ask_all(&scene, ray_from(xyz(hub.x, hub.y, 0), ahead));
    assert_int_equal(answer.result.hit_count, 1);
    /* Embree breaks ties its own way, and lets some rays through at corners. */
    assert_true(answer.hits[0].primitive == 0 || scene_backend());
    uint32_t least = scene_backend() ? 0 : 1;
    for (uint32_t i = 0; i < 2000; i++) {
        rsv_vec3 from = random_point(&random, origin, 4);
        rsv_vec3 mark = rsv_vec3_along(hub, rsv_vec3_sub(rim[i % BLADES], hub), i % 2 ? 0.5f : 0);
        answer = ask_all(&scene, ray_from(from, rsv_vec3_sub(mark, from)));
        assert_between(answer.result.hit_count, least, 1);
    }
    scene_close(&scene);
    triangles_free(&list);
}

TEST(bodies_in_one_place_are_all_listed_by_index)
{
    test_scene scene = scene_open();
    for (uint32_t i = 0; i < 10; i++) {
        scene_add_backdrop(&scene, 4, 0);
        scene_add_ball(&scene, xyz(1, 2, 9), 1);
    }
    scene_commit(&scene, 0);
    query_answer answer = ask_all(&scene, ray_from(xyz(1, 2, 0), ahead));
    assert_int_equal(answer.result.hit_count, 20);
    for (uint32_t i = 0; i < 20; i++) {
        assert_near(answer.hits[i].distance, i < 10 ? 4 : 8, 1e-5);
        assert_true(i % 10 == 0 || answer.hits[i - 1].body.index < answer.hits[i].body.index);
    }
    scene_close(&scene);
}

TEST(a_character_is_listed_once_by_its_nearest_hitbox)
{
    test_scene scene = scene_open();
    rsv_body_id person = scene_add_person(&scene, origin);
    scene_add_sheet(&scene, xyz(0, 1.75f, 0), xyz(0, 0, 1), xyz(1, 0, 0), 0);
    scene_commit(&scene, 0);
    query_answer answer = ask_all(&scene, ray_from(xyz(0, -1, 0), xyz(0, 1, 0)));
    assert_int_equal(answer.result.hit_count, 2);
    assert_hits(answer, person, 1);
    assert_int_equal(answer.hits[0].part, PERSON_TRUNK);
    answer = ask_all(&scene, ray_from(xyz(0, 3, 0), xyz(0, -1, 0)));
    assert_int_equal(answer.result.hit_count, 2);
    assert_hits(answer, person, 1);
    assert_int_equal(answer.hits[0].part, PERSON_HEAD);
    scene_close(&scene);
}

TEST(a_full_list_keeps_the_nearest_and_says_so)
{
    triangle_list list = {0};
    for (uint32_t i = ANSWER_MAX_HITS; i > 0; i--)
        add_slab(&list, (float)(2 * i - 1), (float)(2 * i));
    test_scene scene = scene_open();
    scene_add_triangles(&scene, &list);
    scene_commit(&scene, 0);
    rsv_ray ray = ray_from(origin, ahead);
    query_answer answer = ask_all(&scene, ray);
    assert_int_equal(answer.result.hit_count, ANSWER_MAX_HITS);
    assert_int_equal(answer.result.flags, RSV_RESULT_TRUNCATED);
    for (uint32_t i = 0; i < ANSWER_MAX_HITS; i++)
        assert_near(answer.hits[i].distance, i + 1, 1e-5);
    ray.reach = ANSWER_MAX_HITS + 0.5f;
    answer = ask_all(&scene, ray);
    assert_int_equal(answer.result.hit_count, ANSWER_MAX_HITS);
    assert_int_equal(answer.result.flags, 0);
    scene_close(&scene);
    triangles_free(&list);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(one_query_gives_each_walls_thickness),
        cmocka_unit_test(walls_of_one_body_nest_like_brackets),
        cmocka_unit_test(a_wall_is_closed_only_by_its_own_body),
        cmocka_unit_test(a_wall_of_a_millimetre_has_two_faces),
        cmocka_unit_test(the_hub_of_a_fan_is_one_hit_on_its_lowest_triangle),
        cmocka_unit_test(bodies_in_one_place_are_all_listed_by_index),
        cmocka_unit_test(a_character_is_listed_once_by_its_nearest_hitbox),
        cmocka_unit_test(a_full_list_keeps_the_nearest_and_says_so),
    };
    return run_on_every_variant(tests);
}
