/* Swept spheres against faces, edges, corners and hitboxes. */
#include "tests/support/variants.h"

static const rsv_vec3 ahead = {0, 0, 1};

/* Of radius 0.5, along z from (x, y, 0). */
static rsv_ray sweep_from(float x, float y)
{
    rsv_ray ray = ray_from(xyz(x, y, 0), ahead);
    ray.radius = 0.5f;
    return ray;
}

/* The body is the box from (-1, -1, 10) to (1, 1, 12). Commits and closes the scene. */
static void assert_box_is_rounded(test_scene *scene, rsv_body_id box)
{
    const struct {
        float x, y;
        rsv_vec3 point, normal;
    } contacts[] = {{0.5f, 0.25f, {0.5f, 0.25f, 10}, {0, 0, -1}},
                    {1.3f, 0.25f, {1, 0.25f, 10}, {0.6f, 0, -0.8f}},
                    {-1.24f, 1.32f, {-1, 1, 10}, {-0.48f, 0.64f, -0.6f}}};
    scene_commit(scene, 0);
    for (uint32_t i = 0; i < COUNT_OF(contacts); i++) {
        query_answer answer = ask_closest(scene, sweep_from(contacts[i].x, contacts[i].y));
        assert_hits(answer, box, 10 + 0.5 * (double)contacts[i].normal.z);
        assert_vec3_near(answer.hits[0].point, contacts[i].point, 1e-5);
        assert_vec3_near(answer.hits[0].normal, contacts[i].normal, 1e-5);
    }
    assert_misses(ask_closest(scene, sweep_from(1.4f, 1.4f)));
    scene_close(scene);
}

TEST(a_sweep_meets_the_faces_edges_and_corners_of_a_mesh)
{
    test_scene scene = scene_open();
    assert_box_is_rounded(&scene, scene_add_box(&scene, xyz(-1, -1, 10), xyz(1, 1, 12), 0));
}

TEST(a_sweep_meets_the_faces_edges_and_corners_of_a_hitbox)
{
    test_scene scene = scene_open();
    const rsv_hitbox box = {RSV_SHAPE_BOX, RSV_BONE_ROOT, .half = {1, 1, 1}};
    assert_box_is_rounded(&scene, scene_add_hitbox(&scene, xyz(0, 0, 11), box));
}

TEST(a_sweep_stays_round_against_a_stretched_instance)
{
    test_scene scene = scene_open();
    const rsv_mesh *mesh = scene_box_mesh(&scene, xyz(-8, -0.25f, -1), xyz(8, 0.25f, 1), 0);
    const rsv_body_desc box = {.mesh = mesh, .root.position = {0, 0, 11}, .scale = {0.125f, -4, 1}};
    assert_box_is_rounded(&scene, scene_add(&scene, box));
}

TEST(a_sweep_forgives_a_near_miss)
{
    test_scene scene = scene_open();
    rsv_body_id person = scene_add_person(&scene, xyz(0, 0, 10));
    scene_commit(&scene, 0);
    assert_misses(ask_closest(&scene, ray_from(xyz(0.45f, 1, 0), ahead)));
    query_answer answer = ask_closest(&scene, sweep_from(0.45f, 1));
    assert_hits(answer, person, 9.4);
    assert_int_equal(answer.hits[0].part, PERSON_TRUNK);
    assert_vec3_near(answer.hits[0].point, xyz(0.15f, 1, 9.8f), 1e-5);
    assert_misses(ask_closest(&scene, sweep_from(0.76f, 1)));
    scene_close(&scene);
}

TEST(a_sweep_that_starts_in_contact_hits_at_zero_even_going_away)
{
    test_scene scene = scene_open();
    rsv_body_id wall = scene_add_backdrop(&scene, -0.25f, 0);
    scene_commit(&scene, 0);
    rsv_ray ray = sweep_from(1, 2);
    for (uint32_t i = 0; i < 2; i++) {
        query_answer answer = ask_closest(&scene, ray);
        assert_hits(answer, wall, 0);
        assert_true(answer.hits[0].flags & RSV_HIT_INSIDE);
        assert_vec3_near(answer.hits[0].point, xyz(1, 2, -0.25f), 1e-4);
        assert_vec3_near(answer.hits[0].normal, ahead, 1e-4);
        ray.reach = 0;
    }
    scene_close(&scene);
}

TEST(a_sweep_slides_along_a_floor_that_it_does_not_touch)
{
    test_scene scene = scene_open();
    scene_add_sheet(&scene, xyz(0, 0, 0), xyz(0, 0, 50), xyz(50, 0, 0), 0);
    rsv_body_id wall = scene_add_backdrop(&scene, 40, 0);
    scene_commit(&scene, 0);
    assert_hits(ask_closest(&scene, sweep_from(3, 0.501f)), wall, 39.5);
    scene_close(&scene);
}

TEST(a_sweep_lists_each_body_once)
{
    test_scene scene = scene_open();
    rsv_body_id person = scene_add_person(&scene, xyz(0, -1.5f, 20));
    rsv_body_id box = scene_add_box(&scene, xyz(-1, -1, 10), xyz(1, 1, 12), 0);
    scene_commit(&scene, 0);
    query_answer answer = ask_all(&scene, sweep_from(0, 0));
    assert_int_equal(answer.result.hit_count, 2);
    assert_hits(answer, box, 9.5);
    assert_body(answer.hits[1].body, person);
    assert_near(answer.hits[1].distance, 19.25, 1e-5);
    scene_close(&scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sweep_meets_the_faces_edges_and_corners_of_a_mesh),
        cmocka_unit_test(a_sweep_meets_the_faces_edges_and_corners_of_a_hitbox),
        cmocka_unit_test(a_sweep_stays_round_against_a_stretched_instance),
        cmocka_unit_test(a_sweep_forgives_a_near_miss),
        cmocka_unit_test(a_sweep_that_starts_in_contact_hits_at_zero_even_going_away),
        cmocka_unit_test(a_sweep_slides_along_a_floor_that_it_does_not_touch),
        cmocka_unit_test(a_sweep_lists_each_body_once),
    };
    return run_on_every_variant(tests);
}
