/* Where each view puts the shot's camera. */
#include <raysalvo/view.h>

#include "tests/support/ask.h"
#include "tests/support/check.h"
#include "tests/support/random.h"

/* At a height of 1.5, looking along +Z. The default boom ends at (-0.5, 1.7, -2.5). */
static rsv_camera looking_ahead(rsv_view view)
{
    return (rsv_camera){{0, 1.5f, 0}, {0, 0, 3}, {-2, 0, 0}, {0, 1, 0}, .view = view};
}

static rsv_camera_result place_with(const test_scene *scene, rsv_camera_batch batch,
                                    rsv_camera camera)
{
    rsv_camera_result result;
    batch.count = 1;
    batch.cameras = &camera;
    batch.results = &result;
    assert_ok(rsv_camera_place(scene->world, scene->scratch, &batch, NULL));
    return result;
}

static rsv_camera_result place(const test_scene *scene, rsv_camera camera)
{
    return place_with(scene, (rsv_camera_batch){RSV_CAMERA_BATCH_SIZES}, camera);
}

static rsv_body_id add_wall_behind(test_scene *scene, float z)
{
    return scene_add_sheet(scene, xyz(0, 0, z), xyz(9, 0, 0), xyz(0, 9, 0), 0);
}

TEST(the_view_picks_the_eye_or_the_end_of_the_boom)
{
    test_scene scene = scene_open();
    scene_add_person(&scene, xyz(0, 0, 0));
    scene_add_person(&scene, xyz(-0.25f, 0, -1.25f));
    scene_commit(&scene, 0);
    assert_vec3_near(place(&scene, looking_ahead(RSV_VIEW_FIRST_PERSON)).position, xyz(0, 1.5f, 0),
                     0);
    rsv_camera_result result = place(&scene, looking_ahead(RSV_VIEW_THIRD_PERSON));
    assert_vec3_near(result.position, xyz(-0.5f, 1.7f, -2.5f), 1e-6);
    assert_near(result.extension, 1, 0);
    rsv_camera_batch own = {RSV_CAMERA_BATCH_SIZES, .boom_right = -1, .boom_back = 4};
    assert_vec3_near(place_with(&scene, own, looking_ahead(RSV_VIEW_REMOTE)).position,
                     xyz(1, 1.5f, -4), 1e-6);
    scene_close(&scene);
}

TEST(the_boom_stops_its_radius_short_of_a_wall)
{
    test_scene scene = scene_open();
    add_wall_behind(&scene, -1.15f);
    scene_commit(&scene, 0);
    rsv_camera_result result = place(&scene, looking_ahead(RSV_VIEW_THIRD_PERSON));
    assert_vec3_near(result.position, xyz(-0.2f, 1.58f, -1), 1e-4);
    assert_near(result.extension, 0.4, 1e-4);

    rsv_camera_batch fat = {RSV_CAMERA_BATCH_SIZES, .radius = 1.2f};
    assert_vec3_near(place_with(&scene, fat, looking_ahead(RSV_VIEW_THIRD_PERSON)).position,
                     xyz(0, 1.5f, 0), 0);
    scene_close(&scene);
}

TEST(the_boom_meets_the_world_as_it_was_and_passes_ignored_layers)
{
    test_scene scene = scene_open();
    rsv_body_id door = add_wall_behind(&scene, -1.15f);
    assert_ok(rsv_body_set_layers(scene.world, door, 4, NULL));
    scene_commit(&scene, 0);
    assert_ok(rsv_body_remove(scene.world, door, NULL));
    scene_commit(&scene, 1);
    rsv_camera camera = looking_ahead(RSV_VIEW_THIRD_PERSON);
    assert_near(place(&scene, camera).extension, 0.4, 1e-4);
    rsv_camera_batch ghostly = {RSV_CAMERA_BATCH_SIZES, .ignore_layers = 4};
    assert_near(place_with(&scene, ghostly, camera).extension, 1, 0);
    camera.time.tick = 1;
    assert_near(place(&scene, camera).extension, 1, 0);
    camera.time.tick = 9;
    assert_int_equal(place(&scene, camera).flags, RSV_RESULT_CLAMPED);
    scene_close(&scene);
}

TEST(the_default_boom_is_in_the_worlds_units)
{
    test_scene scene = scene_open_with((rsv_world_desc){.units_per_metre = 100});
    scene_commit(&scene, 0);
    assert_vec3_near(place(&scene, looking_ahead(RSV_VIEW_THIRD_PERSON)).position,
                     xyz(-50, 21.5f, -250), 1e-4);
    scene_close(&scene);
}

/* A room of 4 m, cut in two by a sheet at x = 0. Eyes go right up to the walls of one half. */
TEST(the_shoulder_camera_never_ends_up_behind_a_wall)
{
    enum { COUNT = 5000 };
    static rsv_camera cameras[COUNT];
    static rsv_camera_result results[COUNT];
    test_scene scene = scene_open();
    scene_add_box(&scene, xyz(-4, -2, -2), xyz(4, 2, 2), 0);
    scene_add_sheet(&scene, xyz(0, 0, 0), xyz(0, 3, 0), xyz(0, 0, 3), 0);
    scene_commit(&scene, 0);
    generator random = {4};
    for (uint32_t i = 0; i < COUNT; i++) {
        cameras[i] = looking_ahead(i % 7 ? RSV_VIEW_THIRD_PERSON : RSV_VIEW_FIRST_PERSON);
        cameras[i].eye = random_point(&random, xyz(2, 0, 0), 1.999f);
        cameras[i].aim = random_direction(&random);
        cameras[i].right = xyz(-cameras[i].aim.z, 0, cameras[i].aim.x);
    }
    rsv_camera_batch batch = {RSV_CAMERA_BATCH_SIZES, .count = COUNT, .cameras = cameras,
                              .results = results};
    assert_ok(rsv_camera_place(scene.world, scene.scratch, &batch, NULL));

    uint32_t shortened = 0;
    for (uint32_t i = 0; i < COUNT; i++) {
        assert_ok(results[i].status);
        rsv_vec3 at = results[i].position;
        float to_wall = 2 - fmaxf(fabsf(at.x - 2), fmaxf(fabsf(at.y), fabsf(at.z)));
        float extension = results[i].extension;
        bool is_shortened = extension > 0 && extension < 1;
        assert_between(to_wall, extension > 0 ? 0.1499 : 0.0009, is_shortened ? 0.1501 : 2);
        shortened += is_shortened;
    }
    assert_in_range(shortened, COUNT / 3, COUNT);
    scene_close(&scene);
}

TEST(a_bad_camera_is_marked_and_a_bad_batch_refused)
{
    test_scene scene = scene_open();
    rsv_camera cameras[5];
    rsv_camera_result results[5];
    for (uint32_t i = 0; i < COUNT_OF(cameras); i++)
        cameras[i] = looking_ahead(RSV_VIEW_THIRD_PERSON);
    cameras[0].eye.x = NAN;
    cameras[1].aim.z = 0;
    cameras[2].view = 3;
    cameras[3].time.fraction = 2;
    rsv_camera_batch batch = {RSV_CAMERA_BATCH_SIZES, .count = 5, .cameras = cameras,
                              .results = results};
    rsv_error error;
    assert_status(rsv_camera_place(scene.world, scene.scratch, &batch, NULL), RSV_BAD_TICK);
    scene_commit(&scene, 0);
    assert_ok(rsv_camera_place(scene.world, scene.scratch, &batch, NULL));
    static const rsv_status expected[] = {RSV_BAD_NUMBER, RSV_NO_DIRECTION, RSV_BAD_ARGUMENT,
                                          RSV_BAD_NUMBER, RSV_OK};
    for (uint32_t i = 0; i < COUNT_OF(expected); i++)
        assert_status(results[i].status, expected[i]);
    assert_vec3_near(results[4].position, xyz(-0.5f, 1.7f, -2.5f), 1e-6);

    assert_status(rsv_camera_place(NULL, scene.scratch, &batch, NULL), RSV_BAD_ARGUMENT);
    batch.radius = -1;
    assert_refused(rsv_camera_place(scene.world, scene.scratch, &batch, &error), RSV_BAD_NUMBER,
                   error, "radius");
    scene_close(&scene);
}

TEST(a_wall_beside_the_eye_that_the_boom_leaves_does_not_shorten_it)
{
    const float gaps[] = {0.002f, 0.05f, 0.149f};
    for (uint32_t i = 0; i < COUNT_OF(gaps); i++) {
        test_scene scene = scene_open();
        const rsv_camera camera = looking_ahead(RSV_VIEW_THIRD_PERSON);
        scene_add_box(&scene, xyz(-9, 0, gaps[i]), xyz(9, 9, 1), 0);
        scene_commit(&scene, 0);
        assert_near(place(&scene, camera).extension, 1, 0);

        scene_add_box(&scene, xyz(gaps[i], 0, -9), xyz(1, 9, 9), 0); /* a corner */
        scene_commit(&scene, 1);
        rsv_camera later = camera;
        later.time.tick = 1;
        assert_near(place(&scene, later).extension, 1, 0);

        add_wall_behind(&scene, -2.15f);
        scene_commit(&scene, ++later.time.tick);
        assert_near(place(&scene, later).extension, 0.8, 1e-4);

        add_wall_behind(&scene, -0.16f); /* the sphere would come free only beyond it */
        scene_commit(&scene, ++later.time.tick);
        assert_between(place(&scene, later).position.z, -0.0101, 0);
        scene_close(&scene);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_view_picks_the_eye_or_the_end_of_the_boom),
        cmocka_unit_test(the_boom_stops_its_radius_short_of_a_wall),
        cmocka_unit_test(the_boom_meets_the_world_as_it_was_and_passes_ignored_layers),
        cmocka_unit_test(the_default_boom_is_in_the_worlds_units),
        cmocka_unit_test(the_shoulder_camera_never_ends_up_behind_a_wall),
        cmocka_unit_test(a_bad_camera_is_marked_and_a_bad_batch_refused),
        cmocka_unit_test(a_wall_beside_the_eye_that_the_boom_leaves_does_not_shorten_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
