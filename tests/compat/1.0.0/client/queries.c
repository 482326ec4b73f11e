#include <string.h>

#include <raysalvo/embree.h>

#include "client.h"

/* Each batch has two records, so that a record's old size must be honoured as its stride. */
static void casts(const range *scene)
{
    rsv_ray rays[2] = {{.reach = 50, .direction = {0, 0, 2}, .time = {1, 0}},
                       {.reach = 50, .direction = {0, 0, 2}, .time = {0, 0}}};
    rsv_result results[2];
    rsv_hit hits[4];
    rsv_counters counters = {.size = sizeof counters};
    rsv_cast_batch batch = {RSV_CAST_BATCH_SIZES, .count = 2,           .mode = RSV_CAST_ALL,
                            .rays = rays,         .results = results,   .hits = hits,
                            .max_hits = 2,        .counters = &counters};
    SUCCEEDS(rsv_cast(scene->world, scene->scratch, &batch, NULL));
    assert_int_equal(results[0].hit_count, 2);
    assert_true(rsv_body_id_equal(hits[0].body, scene->target));
    assert_int_equal(hits[0].user, TARGET_USER);
    assert_int_equal(hits[0].part, TARGET_PART);
    assert_int_equal(hits[0].flags, RSV_HIT_CHARACTER);
    NEAR(hits[0].distance, 9.5);
    NEAR(hits[0].exit_distance, 10.5);
    NEAR(hits[0].normal.z, -1);
    assert_int_equal(results[1].hit_count, 1);
    assert_int_equal(hits[2].material, WALL_MATERIAL);
    NEAR(hits[2].point.z, 20);
    assert_true(counters.rays >= 2);
}

static void overlaps(const range *scene)
{
    rsv_sphere spheres[2] = {{.center = {0, 0, 19}, .radius = 0.5f, .time = {1, 0}},
                             {.center = {0, 0, 19}, .radius = 2, .time = {1, 0}}};
    rsv_result results[2];
    rsv_hit hits[2];
    rsv_overlap_batch batch = {RSV_OVERLAP_BATCH_SIZES, .count = 2, .spheres = spheres,
                               .results = results, .hits = hits};
    SUCCEEDS(rsv_overlap(scene->world, scene->scratch, &batch, NULL));
    assert_int_equal(results[0].hit_count, 0);
    assert_int_equal(results[1].hit_count, 1);
    NEAR(hits[1].distance, 1);
}

static void looks(const range *scene)
{
    rsv_line lines[2] = {
        {.to = {0, 0, 15}, .time = {1, 0}},
        {.to = {0, 0, 15}, .time = {9, 0}, .filter = {.skip = &scene->target, .skip_count = 1}}};
    rsv_result results[2];
    rsv_sight_batch batch = {RSV_SIGHT_BATCH_SIZES, .count = 2, .lines = lines, .results = results};
    SUCCEEDS(rsv_sight(scene->world, scene->scratch, &batch, NULL));
    assert_int_equal(results[0].hit_count, 1);
    assert_int_equal(results[1].hit_count, 0);
    assert_int_equal(results[1].flags, RSV_RESULT_CLAMPED);
    assert_int_equal(results[1].time.tick, 1);
}

static void locates(const range *scene)
{
    rsv_body_id bodies[2] = {scene->target, scene->target};
    rsv_time times[2] = {{0, 0}, {0, 0.75f}};
    rsv_location locations[2];
    rsv_hitbox hitboxes[2];
    rsv_locate_batch batch = {
        RSV_LOCATE_BATCH_SIZES, .count = 2,           .bodies = bodies, .times = times,
        .locations = locations, .hitboxes = hitboxes, .max_hitboxes = 1};
    SUCCEEDS(rsv_locate(scene->world, &batch, NULL));
    NEAR(locations[0].middle.x, 2);
    NEAR(locations[1].root.position.x, 0.5);
    NEAR(hitboxes[1].center.x, 0.5);
}

void uses_the_queries(void **state)
{
    (void)state;
    range scene = range_open(NULL);
    casts(&scene);
    overlaps(&scene);
    looks(&scene);
    locates(&scene);
    range_close(&scene);
}

void uses_the_embree_back_end(void **state)
{
    (void)state;
#if HAS_EMBREE
    rsv_embree_desc desc = {.size = sizeof desc};
    rsv_backend *backend;
    SUCCEEDS(rsv_embree_create(&desc, &backend, NULL));
    assert_non_null(strchr(rsv_embree_version(), '.'));
    range scene = range_open(backend);
    casts(&scene);
    range_close(&scene);
    rsv_embree_destroy(backend);
#else
    skip();
#endif
}
