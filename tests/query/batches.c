/* Batches as a whole: bad records, bad descriptors, defaults and counters. */
#include <string.h>

#include "tests/support/variants.h"

static const rsv_body_id stale = {3, 77}, beyond = {UINT32_MAX, 1};

static test_scene open_range(void)
{
    test_scene scene = scene_open();
    scene_add_backdrop(&scene, 8, 0);
    scene_add_ball(&scene, xyz(0, 0, 5), 1);
    scene_commit(&scene, 0);
    return scene;
}

/* The bad ray goes between good ones, in every mode. */
static void assert_invalid(const test_scene *scene, rsv_ray bad, rsv_status status)
{
    for (rsv_cast_mode mode = RSV_CAST_CLOSEST; mode <= RSV_CAST_ALL; mode++) {
        const rsv_ray rays[] = {ray_from(xyz(0, 0, 0), xyz(0, 0, 1)), bad,
                                ray_from(xyz(3, 0, 0), xyz(0, 0, 1))};
        rsv_result results[3];
        rsv_hit hits[3];
        memset(results, 0xff, sizeof results);
        rsv_cast_batch batch = {RSV_CAST_BATCH_SIZES, .count = 3,         .mode = mode,
                                .rays = rays,         .results = results, .hits = hits};
        assert_ok(rsv_cast(scene->world, scene->scratch, &batch, NULL));
        for (uint32_t i = 0; i < 3; i++) {
            assert_status(results[i].status, i == 1 ? status : RSV_OK);
            assert_int_equal(results[i].hit_count, i != 1);
            if (i != 1 && mode != RSV_CAST_ANY)
                assert_near(hits[i].distance, i ? 8 : 4, 1e-5);
        }
    }
}

TEST(a_ray_with_a_bad_number_is_invalid_and_harms_no_neighbour)
{
    test_scene scene = open_range();
    const rsv_ray good = ray_from(xyz(0, 0, 0), xyz(0, 0, 1));
    rsv_ray ray;
    const struct {
        float *field;
        float value;
    } faults[] = {
        {&ray.origin.x, NAN},       {&ray.origin.y, INFINITY},    {&ray.origin.z, -1e30f},
        {&ray.direction.x, NAN},    {&ray.direction.z, INFINITY}, {&ray.reach, NAN},
        {&ray.reach, -1},           {&ray.radius, NAN},           {&ray.radius, -1},
        {&ray.radius, INFINITY},    {&ray.time.fraction, NAN},    {&ray.time.fraction, -0.01f},
        {&ray.time.fraction, 1.01f}};
    for (uint32_t i = 0; i < COUNT_OF(faults); i++) {
        ray = good;
        *faults[i].field = faults[i].value;
        assert_invalid(&scene, ray, RSV_BAD_NUMBER);
    }
    assert_invalid(&scene, ray_from(good.origin, xyz(0, -0.0f, 0)), RSV_NO_DIRECTION);
    scene_close(&scene);
}

TEST(a_ray_with_a_bad_filter_is_invalid_and_harms_no_neighbour)
{
    test_scene scene = open_range();
    const rsv_filter filters[] = {{.skip = &stale, .skip_count = 1},
                                  {.skip = &beyond, .skip_count = 1},
                                  {.skip_count = 1},
                                  {.ignore_kinds = 8},
                                  {.reserved = 1}};
    for (uint32_t i = 0; i < COUNT_OF(filters); i++) {
        rsv_ray ray = {.direction = {0, 0, 1}, .reach = 100, .filter = filters[i]};
        assert_invalid(&scene, ray, i < 2 ? RSV_STALE_ID : RSV_BAD_ARGUMENT);
    }
    scene_close(&scene);
}

TEST(a_bad_sphere_or_line_is_invalid_and_harms_no_neighbour)
{
    test_scene scene = open_range();
    const rsv_filter skips_stale = {.skip = &stale, .skip_count = 1};
    const rsv_sphere spheres[] = {{.center.x = NAN},    {.radius = -1},          {.radius = NAN},
                                  {.time.fraction = 2}, {.filter = skips_stale}, {.radius = 4.5f}};
    const rsv_line lines[] = {{.from.x = NAN},        {.to.y = INFINITY},      {.to.z = 1e30f},
                              {.time.fraction = NAN}, {.filter = skips_stale}, {.to.z = 4.5f}};
    rsv_result results[2][6];
    rsv_hit hits[6];
    rsv_overlap_batch overlaps = {RSV_OVERLAP_BATCH_SIZES, .count = 6, .spheres = spheres,
                                  .results = results[0], .hits = hits};
    rsv_sight_batch sights = {RSV_SIGHT_BATCH_SIZES, .count = 6, .lines = lines,
                              .results = results[1]};
    assert_ok(rsv_overlap(scene.world, scene.scratch, &overlaps, NULL));
    assert_ok(rsv_sight(scene.world, scene.scratch, &sights, NULL));
    const rsv_status statuses[] = {RSV_BAD_NUMBER, RSV_BAD_NUMBER, RSV_BAD_NUMBER,
                                   RSV_BAD_NUMBER, RSV_STALE_ID,   RSV_OK};
    for (uint32_t i = 0; i < 12; i++) {
        assert_status(results[i / 6][i % 6].status, statuses[i % 6]);
        assert_int_equal(results[i / 6][i % 6].hit_count, i % 6 == 5);
    }
    scene_close(&scene);
}

TEST(a_bad_cast_batch_is_refused_by_its_field)
{
    test_scene scene = open_range();
    const rsv_world *world = scene.world;
    rsv_scratch *scratch = scene.scratch;
    rsv_ray ray = ray_from(xyz(0, 0, 0), xyz(0, 0, 1));
    rsv_result result;
    rsv_hit hit;
    rsv_error error = {0};
    const rsv_cast_batch good = {RSV_CAST_BATCH_SIZES, .count = 1, .rays = &ray, .results = &result,
                                 .hits = &hit};
    rsv_cast_batch batch;
    const struct {
        uint32_t *field;
        rsv_status status;
        const char *words;
    } faults[] = {{&batch.size, RSV_BAD_SIZE, "size"},
                  {&batch.ray_size, RSV_BAD_SIZE, "ray_size"},
                  {&batch.result_size, RSV_BAD_SIZE, "result_size"},
                  {&batch.hit_size, RSV_BAD_SIZE, "hit_size"},
                  {&batch.mode, RSV_BAD_ARGUMENT, "mode"},
                  {&batch.reserved, RSV_BAD_ARGUMENT, "reserved"}};
    for (uint32_t i = 0; i < COUNT_OF(faults); i++) {
        batch = good;
        *faults[i].field = 3;
        assert_refused(rsv_cast(world, scratch, &batch, &error), faults[i].status, error,
                       faults[i].words);
    }
    batch = good;
    batch.hits = NULL;
    assert_refused(rsv_cast(world, scratch, &batch, &error), RSV_BAD_ARGUMENT, error, "hits");
    batch.mode = RSV_CAST_ANY;
    assert_ok(rsv_cast(world, scratch, &batch, NULL));
    batch.rays = NULL;
    assert_refused(rsv_cast(world, scratch, &batch, &error), RSV_BAD_ARGUMENT, error, "rays");
    assert_refused(rsv_cast(NULL, scratch, &good, &error), RSV_BAD_ARGUMENT, error, "world");
    assert_refused(rsv_cast(world, NULL, &good, &error), RSV_BAD_ARGUMENT, error, "scratch");
    assert_refused(rsv_cast(world, scratch, NULL, &error), RSV_BAD_ARGUMENT, error, "batch");
    scene_close(&scene);
}

static void assert_every_query_gives(const test_scene *scene, uint32_t count, rsv_status status)
{
    const rsv_cast_batch casts = {RSV_CAST_BATCH_SIZES, .count = count};
    const rsv_overlap_batch overlaps = {RSV_OVERLAP_BATCH_SIZES, .count = count};
    const rsv_sight_batch sights = {RSV_SIGHT_BATCH_SIZES, .count = count};
    const rsv_locate_batch locations = {RSV_LOCATE_BATCH_SIZES, .count = count};
    const rsv_shot_batch shots = {RSV_SHOT_BATCH_SIZES, .count = count};
    assert_status(rsv_cast(scene->world, scene->scratch, &casts, NULL), status);
    assert_status(rsv_overlap(scene->world, scene->scratch, &overlaps, NULL), status);
    assert_status(rsv_sight(scene->world, scene->scratch, &sights, NULL), status);
    assert_status(rsv_locate(scene->world, &locations, NULL), status);
    assert_status(rsv_shoot(scene->world, scene->scratch, &shots, NULL), status);
}

TEST(a_batch_needs_a_commit_and_needs_arrays_unless_it_is_empty)
{
    test_scene scene = scene_open();
    assert_every_query_gives(&scene, 0, RSV_BAD_TICK);
    scene_commit(&scene, 0);
    assert_every_query_gives(&scene, 0, RSV_OK);
    assert_every_query_gives(&scene, 1, RSV_BAD_ARGUMENT);
    scene_close(&scene);
}

TEST(success_leaves_the_error_alone_and_counters_add_up)
{
    test_scene scene = open_range();
    rsv_ray ray = ray_from(xyz(0, 0, 0), xyz(0, 0, 1));
    rsv_result result;
    rsv_hit hits[4];
    rsv_error error = {RSV_FULL, "earlier"};
    rsv_counters counters = {.size = sizeof counters};
    rsv_cast_batch batch = {RSV_CAST_BATCH_SIZES, .count = 1,           .mode = RSV_CAST_ALL,
                            .rays = &ray,         .results = &result,   .hits = hits,
                            .max_hits = 4,        .counters = &counters};
    assert_ok(rsv_cast(scene.world, scene.scratch, &batch, &error));
    rsv_counters once = counters;
    assert_true(once.rays > 0 && once.hitboxes > 0 && (once.triangles > 0 || scene_backend()));
    assert_ok(rsv_cast(scene.world, scene.scratch, &batch, &error));
    assert_int_equal(counters.rays, 2 * once.rays);
    assert_int_equal(counters.nodes, 2 * once.nodes);
    assert_int_equal(counters.triangles, 2 * once.triangles);
    assert_int_equal(counters.hitboxes, 2 * once.hitboxes);
    assert_status(error.status, RSV_FULL);
    assert_string_equal(error.message, "earlier");
    scene_close(&scene);
}

TEST(a_scratch_and_a_mesh_serve_any_world)
{
    test_scene first = open_range();
    test_scene second = scene_open_with((rsv_world_desc){.isa = RSV_ISA_SCALAR});
    rsv_body_id wall =
        scene_add(&second, (rsv_body_desc){.mesh = first.meshes[0], .root.position.z = 3});
    scene_commit(&second, 0);
    test_scene borrowed = {.world = second.world, .scratch = first.scratch};
    rsv_ray ray = ray_from(xyz(3, 0, 0), xyz(0, 0, 1));
    assert_near(ask_closest(&first, ray).hits[0].distance, 8, 1e-5);
    assert_hits(ask_closest(&borrowed, ray), wall, 11);
    scene_close(&second);
    scene_close(&first);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_ray_with_a_bad_number_is_invalid_and_harms_no_neighbour),
        cmocka_unit_test(a_ray_with_a_bad_filter_is_invalid_and_harms_no_neighbour),
        cmocka_unit_test(a_bad_sphere_or_line_is_invalid_and_harms_no_neighbour),
        cmocka_unit_test(a_bad_cast_batch_is_refused_by_its_field),
        cmocka_unit_test(a_batch_needs_a_commit_and_needs_arrays_unless_it_is_empty),
        cmocka_unit_test(success_leaves_the_error_alone_and_counters_add_up),
        cmocka_unit_test(a_scratch_and_a_mesh_serve_any_world),
    };
    return run_on_every_variant(tests);
}
