#include "tests/growth/calls/calls.h"

/* This record of each batch is a bad one. */
enum { BAD = 100 };

static rsv_filter all_but(const crowd *scene, uint32_t person)
{
    return (rsv_filter){.skip = &scene->bodies[person], .skip_count = 1};
}

/* The last list is full, so that its end is the array's. */
static void print_results(const rsv_result *results, uint32_t last_hit_count)
{
    REQUIRE(results[BAD].status == RSV_BAD_NUMBER);
    REQUIRE(results[COUNT - 1].hit_count == last_hit_count);
    PRINT_RECORDS(results, COUNT);
}

static void cast(const crowd *scene, rsv_cast_mode mode, rsv_counters *counters)
{
    rsv_ray *rays = NEW_ARRAY(rsv_ray, COUNT);
    for (uint32_t i = 0; i < COUNT; i++)
        rays[i] = (rsv_ray){.origin = chest_of(i),
                            .reach = i == BAD ? NAN : (float)(1 + i % 11) * 2,
                            .direction = aim_of(i),
                            .radius = i % 9 == 1 ? 0.1f : 0,
                            .time = time_of(i),
                            .filter = all_but(scene, i)};
    const uint32_t max_hits = mode == RSV_CAST_ALL ? MAX_HITS : 1;
    const rsv_cast_batch *casts =
        NEW(rsv_cast_batch, RSV_CAST_BATCH_SIZES, .count = COUNT, .mode = mode, .rays = rays,
            .results = NEW_ARRAY(rsv_result, COUNT), .hits = NEW_ARRAY(rsv_hit, COUNT * max_hits),
            .max_hits = max_hits, .counters = counters);
    SUCCEEDS(rsv_cast(scene->world, scene->scratch, casts, &last_error));
    print_results(casts->results, max_hits);
    PRINT_RECORDS(casts->hits, COUNT * max_hits);
}

static void overlap(const crowd *scene, rsv_counters *counters)
{
    rsv_sphere *spheres = NEW_ARRAY(rsv_sphere, COUNT);
    for (uint32_t i = 0; i < COUNT; i++)
        spheres[i] = (rsv_sphere){.center = chest_of(i),
                                  .radius = i == BAD ? NAN : (float)(i % 8),
                                  .time = time_of(i),
                                  .filter = all_but(scene, i)};
    const rsv_overlap_batch *overlaps =
        NEW(rsv_overlap_batch, RSV_OVERLAP_BATCH_SIZES, .count = COUNT, .max_hits = MAX_HITS,
            .spheres = spheres, .results = NEW_ARRAY(rsv_result, COUNT),
            .hits = NEW_ARRAY(rsv_hit, COUNT * MAX_HITS), .counters = counters);
    SUCCEEDS(rsv_overlap(scene->world, scene->scratch, overlaps, &last_error));
    print_results(overlaps->results, MAX_HITS);
    PRINT_RECORDS(overlaps->hits, COUNT * MAX_HITS);
}

static void sight(const crowd *scene, rsv_counters *counters)
{
    rsv_line *lines = NEW_ARRAY(rsv_line, COUNT);
    for (uint32_t i = 0; i < COUNT; i++)
        lines[i] = (rsv_line){
            .from = chest_of(i),
            .to = rsv_vec3_along(chest_of(i), aim_of(i), i == BAD ? NAN : (float)(i % 8)),
            .time = time_of(i),
            .filter = all_but(scene, i)};
    const rsv_sight_batch *sights =
        NEW(rsv_sight_batch, RSV_SIGHT_BATCH_SIZES, .count = COUNT, .lines = lines,
            .results = NEW_ARRAY(rsv_result, COUNT), .counters = counters);
    SUCCEEDS(rsv_sight(scene->world, scene->scratch, sights, &last_error));
    print_results(sights->results, 1);
}

static void locate(const crowd *scene)
{
    rsv_time times[COUNT];
    for (uint32_t i = 0; i < COUNT; i++)
        times[i] = i == BAD ? (rsv_time){0, NAN} : time_of(i);
    const rsv_locate_batch *batch =
        NEW(rsv_locate_batch, RSV_LOCATE_BATCH_SIZES, .count = COUNT, .bodies = scene->bodies,
            .times = times, .locations = NEW_ARRAY(rsv_location, COUNT),
            .hitboxes = NEW_ARRAY(rsv_hitbox, COUNT * MAX_HITS), .max_hitboxes = MAX_HITS);
    SUCCEEDS(rsv_locate(scene->world, batch, &last_error));
    REQUIRE(batch->locations[COUNT - 1].hitbox_count == MAX_HITS);
    PRINT_RECORDS(batch->locations, COUNT);
    PRINT_RECORDS(batch->hitboxes, COUNT * MAX_HITS);
}

void call_queries(const crowd *scene)
{
    rsv_counters *counters = NEW(rsv_counters, .size = sizeof *counters);
    cast(scene, RSV_CAST_CLOSEST, counters);
    cast(scene, RSV_CAST_ANY, counters);
    cast(scene, RSV_CAST_ALL, counters);
    overlap(scene, counters);
    sight(scene, counters);
    locate(scene);
    REQUIRE(counters->rays > COUNT);
    PRINT_DESCRIPTOR(counters);
}
