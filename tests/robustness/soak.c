/* A million ticks, which is four and a half hours at 60 Hz, with the tick's wrap half way. People,
 * lifts and crates come and go in a world with hardly a slot to spare. */
#include <stdio.h>
#include <time.h>

#include "tests/support/allocator.h"
#include "tests/support/check.h"
#include "tests/support/random.h"
#include "tests/support/scene.h"

enum { TICKS = 1000000, STAGES = 10, HISTORY = 13, LANES = 18, CHANGE_EVERY = 4 };
enum { PERSON, LIFT, CRATE, KINDS };

/* Each lane holds one body at a time, so a ray along it has one right answer. */
typedef struct soak_lane {
    rsv_body_id body, former_body;
    uint32_t since;
} soak_lane;

typedef struct soak_state {
    counting_allocator memory;
    test_scene scene;
    const rsv_mesh *cube;
    generator random;
    uint32_t tick;
    soak_lane lanes[LANES];
} soak_state;

/* Where the body's middle is along its lane: to and fro, with a period that divides 2^32. */
static float depth_at(uint32_t lane, uint32_t tick)
{
    if (lane % KINDS == CRATE)
        return 10.0f;
    return 10.0f + fabsf((float)((tick + 37 * lane) % 1024) - 512.0f) / 16.0f;
}

static rsv_vec3 place_at(uint32_t lane, uint32_t tick)
{
    return xyz(3.0f * (float)lane, 0, depth_at(lane, tick));
}

static void fill_lane(soak_state *soak, uint32_t number)
{
    /* Hitboxes that always differ must not fill up the table in which equal ones are shared. */
    const rsv_hitbox ball = {RSV_SHAPE_SPHERE, RSV_BONE_ROOT, (uint16_t)soak->tick, .radius = 0.5f};
    rsv_body_desc desc = {.root.position = place_at(number, soak->tick)};
    if (number % KINDS == PERSON) {
        desc.hitboxes = &ball;
        desc.hitbox_count = 1;
    } else {
        desc.mesh = soak->cube;
    }
    soak_lane *lane = &soak->lanes[number];
    *lane = (soak_lane){scene_add(&soak->scene, desc), lane->body, soak->tick};
}

static void play_tick(soak_state *soak)
{
    soak->tick++;
    const uint32_t changed = random_below(&soak->random, LANES);
    if (soak->tick % CHANGE_EVERY == 0 && soak->tick - soak->lanes[changed].since > HISTORY) {
        assert_ok(rsv_body_remove(soak->scene.world, soak->lanes[changed].body, NULL));
        fill_lane(soak, changed);
    }
    for (uint32_t lane = 0; lane < LANES; lane++)
        if (lane % KINDS != CRATE)
            scene_move(&soak->scene, soak->lanes[lane].body, place_at(lane, soak->tick));
    scene_commit(&soak->scene, soak->tick);
}

static void check_a_lane(soak_state *soak, rsv_counters *counters)
{
    const uint32_t number = random_below(&soak->random, LANES);
    const uint32_t age = random_below(&soak->random, HISTORY);
    const soak_lane *lane = &soak->lanes[number];
    const rsv_ray ray = {xyz(3.0f * (float)number, 0, 0), 100, xyz(0, 0, 1),
                         .time.tick = soak->tick - age};
    rsv_result result;
    rsv_hit hit;
    const rsv_cast_batch batch = {RSV_CAST_BATCH_SIZES, .count = 1,   .rays = &ray,
                                  .results = &result,   .hits = &hit, .counters = counters};
    assert_ok(rsv_cast(soak->scene.world, soak->scene.scratch, &batch, NULL));
    assert_int_equal(result.flags, 0);
    assert_int_equal(result.hit_count, 1);

    assert_body(hit.body, age <= soak->tick - lane->since ? lane->body : lane->former_body);
    assert_near(hit.distance, depth_at(number, ray.time.tick) - 0.5f, 1e-3);
}

static void open_soak(soak_state *soak)
{
    *soak = (soak_state){.random = {1}, .tick = 0u - TICKS / 2};
    counting_allocator_init(&soak->memory);
    const uint32_t leaving = HISTORY / CHANGE_EVERY + 2;
    soak->scene = scene_open_with((rsv_world_desc){.history = HISTORY,
                                                   .max_bodies = LANES + leaving,
                                                   .max_characters = LANES / KINDS + leaving,
                                                   .max_movers = LANES + leaving,
                                                   .allocator = &soak->memory.allocator});
    soak->cube = scene_box_mesh(&soak->scene, xyz(-0.5f, -0.5f, -0.5f), xyz(0.5f, 0.5f, 0.5f), 0);
    for (uint32_t lane = 0; lane < LANES; lane++)
        fill_lane(soak, lane);
    scene_commit(&soak->scene, soak->tick);
    for (uint32_t i = 0; i < HISTORY; i++)
        play_tick(soak);
}

/* Returns the rays' work, which unlike their time is the same on a busy machine. */
static double play_stage(soak_state *soak)
{
    rsv_counters counters = {.size = sizeof counters};
    const clock_t start = clock();
    for (uint32_t i = 0; i < TICKS / STAGES; i++) {
        play_tick(soak);
        check_a_lane(soak, &counters);
    }
    const double microseconds = 1e6 * (double)(clock() - start) / CLOCKS_PER_SEC;
    const double work = (double)(counters.nodes + counters.triangles + counters.hitboxes);
    printf("to tick %10u: %.2f us a tick, %.2f nodes, triangles and hitboxes a ray\n", soak->tick,
           microseconds * STAGES / TICKS, work * STAGES / TICKS);
    return work;
}

TEST(million_ticks_across_the_wrap_stay_right_and_cost_no_more)
{
    soak_state soak;
    open_soak(&soak);
    const counting_allocator at_start = soak.memory;

    const double first_work = play_stage(&soak);
    assert_true(first_work > 0);
    for (uint32_t stage = 1; stage < STAGES; stage++)
        assert_between(play_stage(&soak), 0, 1.05 * first_work);

    assert_in_range(soak.tick, TICKS / 2, TICKS / 2 + HISTORY);
    assert_int_equal(soak.memory.calls, at_start.calls);
    assert_int_equal(soak.memory.live_bytes, at_start.live_bytes);
    scene_close(&soak.scene);
    assert_int_equal(soak.memory.live_bytes, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(million_ticks_across_the_wrap_stay_right_and_cost_no_more),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
