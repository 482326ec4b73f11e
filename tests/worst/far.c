/* Rays that start very far from the terrain that they end on. */
#include "core/sim/stress/terrain.h"
#include "tests/worst/work.h"

enum { SIDE = 100, CELLS = 250, TRIES = 50, MOST_HONEST_SHOTS = 100 };

static sim_terrain terrain;

static int open_terrain(void **state)
{
    (void)state;
    sim_terrain_open(&terrain, SIDE, CELLS);
    return terrain.scene.failed;
}

static int close_terrain(void **state)
{
    (void)state;
    assert_closes(sim_terrain_close, &terrain);
    return 0;
}

static rsv_counters fire(void)
{
    rsv_counters work;
    count_work(&terrain.scene, &work);
    sim_volley_fire(&terrain.volley, &terrain.scene, &terrain.rules);
    terrain.scene.counters = NULL;
    assert_ok(terrain.volley.results[0].status);
    return work;
}

/* The camera's hit stands, since nothing lies above the horizon. */
TEST(far_hand_is_flagged_and_costs_a_hundred_honest_shots_at_most)
{
    for (uint32_t i = 0; i < TRIES; i++) {
        sim_terrain_aim(&terrain);
        const rsv_counters calm = fire();
        const rsv_hit honest = terrain.volley.hits[0];
        assert_body(honest.body, terrain.ground);
        assert_int_equal(terrain.volley.results[0].breaches, 0);

        terrain.volley.shots[0].hand = sim_terrain_draw_far_point(&terrain, 1e8f);
        const rsv_counters strained = fire();
        assert_int_equal(terrain.volley.results[0].breaches, RSV_BREACH_HAND);
        assert_body(terrain.volley.hits[0].body, terrain.ground);
        assert_work_within(strained, MOST_HONEST_SHOTS, calm);
    }
}

/* A line from that far is exact only to a metre or two, so it ends well clear of the ground. */
TEST(far_line_of_sight_is_right_and_costs_a_hundred_honest_shots_at_most)
{
    sim_scene *scene = &terrain.scene;
    sim_terrain_aim(&terrain);
    const rsv_counters calm = fire();
    for (uint32_t i = 0; i < TRIES; i++) {
        rsv_vec3 from = sim_terrain_draw_far_point(&terrain, 1e7f);
        from.y += 3e6f;
        for (int above = 0; above < 2; above++) {
            rsv_counters strained;
            count_work(scene, &strained);
            const bool clear = sim_scene_see(
                scene, (rsv_line){from, {0, above ? 5 : -5, 0}, .time = {scene->tick, 0}});
            scene->counters = NULL;
            assert_int_equal(clear, above);
            assert_work_within(strained, MOST_HONEST_SHOTS, calm);
        }
    }
}

static rsv_hit cast_down(rsv_vec3 spot, float height, rsv_counters *work)
{
    const rsv_ray ray = {{spot.x, height, spot.z},
                         INFINITY,
                         {0, -1, 0},
                         .time = {terrain.scene.tick, 0},
                         .filter.ignore_kinds = RSV_KIND_CHARACTER};
    rsv_result result = {0};
    rsv_hit hit = {0};
    count_work(&terrain.scene, work);
    sim_scene_cast(&terrain.scene,
                   (rsv_cast_batch){RSV_CAST_BATCH_SIZES, 1, .rays = &ray, &result, &hit});
    terrain.scene.counters = NULL;
    assert_int_equal(result.hit_count, 1);
    return hit;
}

/* Straight down, the two rays lie on the very same line. */
TEST(far_ray_hits_what_its_near_part_hits)
{
    static const float heights[] = {1e4f, 1e6f, 1e7f, 1e8f, 1e9f};
    for (uint32_t i = 0; i < TRIES; i++) {
        const float height = heights[i % COUNT_OF(heights)];
        const rsv_vec3 spot = sim_scene_draw_spot(&terrain.scene, SIDE - 1);
        rsv_counters calm;
        rsv_counters strained;
        const rsv_hit near = cast_down(spot, 2, &calm);
        const rsv_hit far = cast_down(spot, height, &strained);
        assert_int_equal(far.primitive, near.primitive);
        assert_near(far.distance, (double)height - 2 + near.distance, height * 0x1p-22f);
        assert_work_within(strained, MOST_HONEST_SHOTS, calm);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(far_hand_is_flagged_and_costs_a_hundred_honest_shots_at_most),
        cmocka_unit_test(far_line_of_sight_is_right_and_costs_a_hundred_honest_shots_at_most),
        cmocka_unit_test(far_ray_hits_what_its_near_part_hits),
    };
    return cmocka_run_group_tests(tests, open_terrain, close_terrain);
}
