/* Spread and pellets: within the cone, even over it, and the same bits for good. */
#include <string.h>

#include "tests/support/random.h"
#include "tests/support/variants.h"

enum { RINGS = 8, SECTORS = 8, CELLS = RINGS * SECTORS };

static const rsv_vec3 ahead = {0, 0, 1};

static double angle_between(rsv_vec3 a, rsv_vec3 b)
{
    return atan2((double)rsv_vec3_length(rsv_vec3_cross(a, b)), (double)rsv_vec3_dot(a, b));
}

/* One of CELLS parts of a cone around z that all have the same solid angle. */
static uint32_t cell_of(rsv_vec3 direction, float spread)
{
    double out = sin(angle_between(direction, ahead) / 2) / sin((double)spread / 2);
    double around = atan2((double)direction.y, (double)direction.x) / (2 * acos(-1.0)) + 0.5;
    return (uint32_t)fmin(out * out * RINGS, RINGS - 1) * SECTORS +
           (uint32_t)fmin(around * SECTORS, SECTORS - 1);
}

static double chi_squared(const uint32_t counts[CELLS], double expected)
{
    double sum = 0;
    for (uint32_t i = 0; i < CELLS; i++)
        sum += (counts[i] - expected) * (counts[i] - expected) / expected;
    return sum;
}

TEST(a_pellet_has_length_one_and_stays_in_its_cone_around_any_aim)
{
    generator random = {50};
    const rsv_vec3 axes[] = {{1, 0, 0}, {0, -1e-30f, 0}, {0, 0, 1e30f}, {0, 0, -1}, {1e-5f, 0, -1}};
    const float spreads[] = {0, 1e-4f, 0.02f, 1, RSV_PI};
    for (uint32_t i = 0; i < 20000; i++) {
        rsv_vec3 aim = i % 16 < COUNT_OF(axes) ? axes[i % 16] : random_direction(&random);
        float spread = spreads[i % COUNT_OF(spreads)];
        rsv_vec3 pellet = rsv_spread(aim, spread, random_bits(&random), i % 3 ? i : UINT32_MAX - i);
        assert_near(rsv_vec3_length(pellet), 1, 3e-7);
        assert_between(angle_between(pellet, rsv_vec3_unit(aim)), 0, (double)spread + 3e-7);
    }
}

/* The sum has 63 degrees of freedom: chance almost never takes it outside 25 to 120. */
TEST(over_consecutive_seeds_each_pellet_is_uniform_in_the_cone)
{
    const float spreads[] = {1e-4f, 0.02f, 0.3f, 2, RSV_PI};
    for (uint32_t i = 0; i < COUNT_OF(spreads); i++) {
        uint32_t counts[CELLS] = {0};
        for (uint64_t seed = 0; seed < 500 * CELLS; seed++)
            counts[cell_of(rsv_spread(ahead, spreads[i], seed << (8 * i), 3 * i), spreads[i])]++;
        assert_between(chi_squared(counts, 500), 25, 120);
    }
}

/* Independent pellets would give a sum of about 63, and one in eight blasts of twelve would leave a
 * quarter of the cone empty. */
TEST(one_seeds_pellets_cover_the_cone_more_evenly_than_chance)
{
    uint32_t lopsided = 0;
    for (uint64_t seed = 0; seed < 200; seed++) {
        uint32_t counts[CELLS] = {0}, quarters = 0;
        for (uint32_t pellet = 0; pellet < 4 * CELLS; pellet++) {
            uint32_t cell = cell_of(rsv_spread(ahead, 0.1f, seed, pellet), 0.1f);
            counts[cell]++;
            quarters |= pellet < 12 ? 1u << (cell % SECTORS / 2) : 0;
        }
        assert_between(chi_squared(counts, 4), 0, 30);
        lopsided += quarters != 15;
    }
    assert_int_equal(lopsided, 0);
}

/* Clients and servers of different releases rely on these bits. The hash, FNV-1a over each float's
 * bits, is that of release 1.0.0 and must never be brought up to date. */
TEST(pellets_have_the_bits_of_the_first_release)
{
    generator random = {51};
    uint64_t hash = 0xcbf29ce484222325u;
    for (uint32_t i = 0; i < 10000; i++) {
        rsv_vec3 aim = random_point(&random, xyz(0, 0, 0), 5);
        float spread = i % 50 ? random_between(&random, 0, i % 4 ? 0.2f : RSV_PI) : 0;
        rsv_vec3 pellet = rsv_spread(aim, spread, random_bits(&random), i % 7 ? i % 12 : ~i);
        uint32_t bits[3];
        memcpy(bits, &pellet, sizeof bits);
        for (uint32_t axis = 0; axis < 3; axis++)
            hash = (hash ^ bits[axis]) * 0x100000001b3u;
    }
    assert_int_equal(hash, 0xf7ca97e9b7df8c13u);
}

TEST(an_invalid_aim_or_spread_gives_zero)
{
    const rsv_vec3 zero = {0, 0, 0};
    assert_vec3_near(rsv_spread(zero, 0.1f, 1, 1), zero, 0);
    assert_vec3_near(rsv_spread(xyz(NAN, 0, 1), 0.1f, 1, 1), zero, 0);
    assert_vec3_near(rsv_spread(xyz(0, INFINITY, 1), 0, 1, 1), zero, 0);
    assert_vec3_near(rsv_spread(ahead, -0.1f, 1, 1), zero, 0);
    assert_vec3_near(rsv_spread(ahead, 3.2f, 1, 1), zero, 0);
    assert_vec3_near(rsv_spread(ahead, NAN, 1, 1), zero, 0);
}

/* The wall is in the muzzle's way for some pellets of the blast and not for others. */
TEST(each_pellet_is_a_shot_of_its_own_along_its_turned_aim)
{
    test_scene scene = scene_open();
    scene_add_backdrop(&scene, 20, 0);
    scene_add_box(&scene, xyz(-5, -5, 3), xyz(0.1f, 5, 3.1f), 0);
    scene_commit(&scene, 0);
    uint32_t blocked = 0;
    for (uint32_t pellet = 0; pellet < 16; pellet++) {
        rsv_shot shot = shoulder_shot(), turned = shot;
        shot.spread = 0.1f;
        shot.seed = 7;
        shot.pellet = pellet;
        turned.aim = rsv_spread(shot.aim, shot.spread, shot.seed, pellet);
        shot_answer answer = ask_shot(&scene, NULL, shot),
                    expected = ask_shot(&scene, NULL, turned);
        assert_vec3_near(answer.traces[RSV_TRACE_CAMERA].direction, turned.aim, 0);
        assert_shot(answer, expected.result.verdict, expected.result.blocked,
                    expected.hits[0].body);
        assert_vec3_near(answer.hits[0].point, expected.hits[0].point, 1e-5);
        blocked += answer.result.blocked == RSV_BLOCKED_WEAPON;
    }
    assert_between(blocked, 4, 12);
    scene_close(&scene);
}

/* A post stands between hand and muzzle. Each blast in the batch differs from the one before it in
 * one thing that decides whether its hand trace meets the post. */
TEST(a_blast_in_one_batch_gives_what_its_pellets_give_alone)
{
    enum { PELLETS = 19, BLASTS = 5, COUNT = PELLETS * BLASTS };
    test_scene scene = scene_open();
    scene_add_backdrop(&scene, 20, 0);
    const rsv_body_id post = scene_add_box(&scene, xyz(0.9f, -5, 0.2f), xyz(1.1f, 5, 0.3f), 0);
    scene_commit(&scene, 0);
    rsv_shot shots[COUNT];
    for (uint32_t i = 0; i < COUNT; i++) {
        const uint32_t blast = i / PELLETS;
        shots[i] = (rsv_shot){.hand = {1, 0, 0},
                              .muzzle = {1, 0, blast == 3 ? 0 : 0.5f},
                              .aim = ahead,
                              .spread = 0.1f,
                              .pellet = i % PELLETS};
        if (blast == 1)
            shots[i].cover = post;
    }
    rsv_shot_result results[COUNT];
    rsv_hit hits[COUNT];
    rsv_shot_trace traces[COUNT][RSV_TRACE_COUNT];
    const rsv_shot_batch batch = {RSV_SHOT_BATCH_SIZES, .count = COUNT, .shots = shots,
                                  .results = results,   .hits = hits,   .traces = traces[0]};
    assert_int_equal(rsv_shoot(scene.world, scene.scratch, &batch, NULL), RSV_OK);
    for (uint32_t i = 0; i < COUNT; i++) {
        const shot_answer alone = ask_shot(&scene, NULL, shots[i]);
        assert_int_equal(results[i].blocked == RSV_BLOCKED_HAND, i / PELLETS % 2 == 0);
        assert_memory_equal(&results[i], &alone.result, sizeof alone.result);
        assert_memory_equal(&hits[i], alone.hits, sizeof hits[i]);
        assert_memory_equal(traces[i], alone.traces, sizeof alone.traces);
    }
    scene_close(&scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_pellet_has_length_one_and_stays_in_its_cone_around_any_aim),
        cmocka_unit_test(over_consecutive_seeds_each_pellet_is_uniform_in_the_cone),
        cmocka_unit_test(one_seeds_pellets_cover_the_cone_more_evenly_than_chance),
        cmocka_unit_test(pellets_have_the_bits_of_the_first_release),
        cmocka_unit_test(an_invalid_aim_or_spread_gives_zero),
        cmocka_unit_test(each_pellet_is_a_shot_of_its_own_along_its_turned_aim),
        cmocka_unit_test(a_blast_in_one_batch_gives_what_its_pellets_give_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
