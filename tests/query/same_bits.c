/* The same bits from every instruction set, in any order and split, in any floating-point mode. */
#include <fenv.h>
#ifdef __SSE2__
#include <xmmintrin.h>
#endif

#include "tests/reference/questions.h"
#include "tests/support/variants.h"

enum { CAST_MODES = 3, STEPS = 4 };

typedef struct all_answers {
    query_answers rays[CAST_MODES], sweeps[CAST_MODES], overlaps, sights;
    shot_answers shots;
} all_answers;

/* Which questions go into one batch. */
typedef struct slice {
    size_t first;
    uint32_t count;
} slice;

static questions asked, reordered;
static all_answers expected, actual;

static void cast_slice(const test_scene *scene, const rsv_ray *rays, rsv_cast_mode mode, slice part,
                       query_answers *answers)
{
    rsv_cast_batch batch = cast_batch(rays + part.first, mode, answers);
    batch.count = part.count;
    batch.results += part.first;
    batch.hits += part.first * QUESTION_MAX_HITS;
    assert_ok(rsv_cast(scene->world, scene->scratch, &batch, NULL));
}

static void answer_slice(const test_scene *scene, const questions *all, slice part,
                         all_answers *answers)
{
    for (rsv_cast_mode mode = 0; mode < CAST_MODES; mode++) {
        cast_slice(scene, all->rays, mode, part, &answers->rays[mode]);
        cast_slice(scene, all->sweeps, mode, part, &answers->sweeps[mode]);
    }
    rsv_overlap_batch overlaps = overlap_batch(all, &answers->overlaps);
    rsv_sight_batch sights = sight_batch(all, &answers->sights);
    rsv_shot_batch shots = shot_batch(all, &answers->shots);
    overlaps.count = sights.count = shots.count = part.count;
    overlaps.spheres += part.first;
    overlaps.results += part.first;
    overlaps.hits += part.first * QUESTION_MAX_HITS;
    sights.lines += part.first;
    sights.results += part.first;
    shots.shots += part.first;
    shots.results += part.first;
    shots.hits += part.first * QUESTION_MAX_HITS;
    shots.traces += part.first * RSV_TRACE_COUNT;
    assert_ok(rsv_overlap(scene->world, scene->scratch, &overlaps, NULL));
    assert_ok(rsv_sight(scene->world, scene->scratch, &sights, NULL));
    assert_ok(rsv_shoot(scene->world, scene->scratch, &shots, NULL));
}

static void answer_at_once(const random_world *game, all_answers *answers)
{
    answer_slice(&game->scene, &asked, (slice){0, QUESTION_COUNT}, answers);
}

static void assert_same_hits(const rsv_hit *a, size_t i, const rsv_hit *b, size_t j, uint32_t count)
{
    assert_memory_equal(&a[i * QUESTION_MAX_HITS], &b[j * QUESTION_MAX_HITS], count * sizeof *a);
}

static void assert_same_query(const query_answers *a, size_t i, const query_answers *b, size_t j)
{
    assert_ok(a->results[i].status);
    assert_memory_equal(&a->results[i], &b->results[j], sizeof(rsv_result));
    assert_same_hits(a->hits, i, b->hits, j, a->results[i].hit_count);
}

/* Of a's question i and b's question j. */
static void assert_same_answer(const all_answers *a, size_t i, const all_answers *b, size_t j)
{
    for (rsv_cast_mode mode = 0; mode < CAST_MODES; mode++) {
        assert_same_query(&a->rays[mode], i, &b->rays[mode], j);
        assert_same_query(&a->sweeps[mode], i, &b->sweeps[mode], j);
    }
    assert_same_query(&a->overlaps, i, &b->overlaps, j);
    assert_same_query(&a->sights, i, &b->sights, j);
    assert_memory_equal(&a->shots.results[i], &b->shots.results[j], sizeof(rsv_shot_result));
    assert_same_hits(a->shots.hits, i, b->shots.hits, j, a->shots.results[i].hit_count);
    assert_memory_equal(&a->shots.traces[i * RSV_TRACE_COUNT],
                        &b->shots.traces[j * RSV_TRACE_COUNT],
                        RSV_TRACE_COUNT * sizeof(rsv_shot_trace));
}

static void assert_same_answers(void)
{
    for (size_t i = 0; i < QUESTION_COUNT; i++)
        assert_same_answer(&expected, i, &actual, i);
}

static void play_a_while(random_world *game)
{
    for (uint32_t i = 0; i < 5; i++)
        random_world_step(game);
    make_questions(game, &asked);
}

TEST(vector_kernels_give_the_scalar_kernels_bits)
{
    rsv_isa isa = scene_isa();
    if (isa == RSV_ISA_SCALAR)
        skip();
    for (uint32_t kind = 0; kind < WORLD_KINDS; kind++) {
        scene_choose(RSV_ISA_SCALAR, NULL);
        random_world *plain = random_world_open(random_world_kind(kind, variant_seed(3)));
        scene_choose(isa, NULL);
        random_world *game = random_world_open(plain->settings);
        for (uint32_t step = 0; step < STEPS; step++) {
            play_a_while(plain);
            answer_at_once(plain, &expected);
            play_a_while(game);
            answer_at_once(game, &actual);
            assert_same_answers();
        }
        random_world_close(plain);
        random_world_close(game);
    }
}

/* A stride that shares no factor with the count visits every question once. */
static size_t shuffled(size_t i)
{
    return (i * 31 + 7) % QUESTION_COUNT;
}

static void split_and_reorder(uint32_t kind)
{
    random_world *game = random_world_open(random_world_kind(kind, variant_seed(4)));
    for (uint32_t step = 0; step <= STEPS; step++) {
        play_a_while(game);
        answer_at_once(game, &expected);
        reordered = asked;
        for (size_t i = 0; i < QUESTION_COUNT; i++) {
            reordered.rays[i] = asked.rays[shuffled(i)];
            reordered.sweeps[i] = asked.sweeps[shuffled(i)];
            reordered.spheres[i] = asked.spheres[shuffled(i)];
            reordered.lines[i] = asked.lines[shuffled(i)];
            reordered.shots[i] = asked.shots[shuffled(i)];
        }
        for (uint32_t left = QUESTION_COUNT; left > 0;) {
            const uint32_t count = step % 2 ? 1 + random_below(&game->random, left)
                                   : step == STEPS && left > 5 ? 3 + random_below(&game->random, 3)
                                   : step > 0 && left > 1      ? 2
                                                               : 1;
            left -= count;
            answer_slice(&game->scene, &reordered, (slice){left, count}, &actual);
        }
        for (size_t i = 0; i < QUESTION_COUNT; i++)
            assert_same_answer(&expected, shuffled(i), &actual, i);
    }
    random_world_close(game);
}

/* Batches of one or two take another way through meshes, and up to four shots begin in another. */
TEST(order_and_split_of_a_batch_change_nothing)
{
    for (uint32_t kind = 0; kind < WORLD_KINDS; kind++)
        split_and_reorder(kind);
}

/* Far more than the library has in flight at once. */
TEST(a_long_batch_gives_the_bits_of_a_short_one)
{
    enum { COUNT = 17 * QUESTION_COUNT };
    static rsv_shot shots[COUNT];
    static rsv_shot_result shot_results[COUNT];
    static rsv_ray rays[COUNT];
    static rsv_result results[COUNT];
    static rsv_hit shot_hits[COUNT * QUESTION_MAX_HITS], hits[COUNT * QUESTION_MAX_HITS];
    random_world *game = random_world_open(random_world_kind(WORLD_LONG_HISTORY, variant_seed(5)));
    play_a_while(game);
    answer_at_once(game, &expected);
    for (size_t i = 0; i < COUNT; i++) {
        shots[i] = asked.shots[shuffled(i)];
        rays[i] = asked.rays[shuffled(i)];
    }
    rsv_shot_batch volley = {RSV_SHOT_BATCH_SIZES, .count = COUNT,
                             .shots = shots,       .results = shot_results,
                             .hits = shot_hits,    .max_hits = QUESTION_MAX_HITS,
                             .rules = asked.rules, .rule_count = QUESTION_RULES};
    rsv_cast_batch casts = {
        RSV_CAST_BATCH_SIZES, .count = COUNT, .mode = RSV_CAST_ALL,         .rays = rays,
        .results = results,   .hits = hits,   .max_hits = QUESTION_MAX_HITS};
    assert_ok(rsv_shoot(game->scene.world, game->scene.scratch, &volley, NULL));
    assert_ok(rsv_cast(game->scene.world, game->scene.scratch, &casts, NULL));
    const query_answers *lists = &expected.rays[RSV_CAST_ALL];
    for (size_t i = 0; i < COUNT; i++) {
        size_t j = shuffled(i);
        assert_memory_equal(&shot_results[i], &expected.shots.results[j], sizeof *shot_results);
        assert_same_hits(shot_hits, i, expected.shots.hits, j, shot_results[i].hit_count);
        assert_memory_equal(&results[i], &lists->results[j], sizeof *results);
        assert_same_hits(hits, i, lists->hits, j, results[i].hit_count);
    }
    random_world_close(game);
}

/* Sets the rounding and, on x86, flush-to-zero and denormals-are-zero. Returns the mode before,
 * without MXCSR's low six bits, which only record. */
static uint64_t swap_float_mode(int rounding, bool flushes)
{
    uint64_t before = (uint64_t)fegetround() << 32;
#ifdef __SSE2__
    before |= _mm_getcsr() & ~0x3fu;
    _mm_setcsr((_mm_getcsr() & ~0x8040u) | (flushes ? 0x8040u : 0));
#else
    (void)flushes;
#endif
    assert_int_equal(fesetround(rounding), 0);
    return before;
}

static uint64_t enter_odd_mode(int rounding)
{
    swap_float_mode(rounding, true);
    return swap_float_mode(rounding, true);
}

static uint64_t leave_odd_mode(void)
{
    return swap_float_mode(FE_TONEAREST, false);
}

/* Directions and fractions that a flushing CPU would take for zero. */
static void make_questions_subnormal(void)
{
    for (size_t i = 0; i < QUESTION_COUNT; i += 2) {
        asked.rays[i].direction = rsv_vec3_scale(asked.rays[i].direction, 1e-40f);
        asked.sweeps[i].direction.x = 1e-42f;
        asked.shots[i].aim = rsv_vec3_scale(asked.shots[i].aim, 1e-40f);
        asked.spheres[i].time.fraction = asked.lines[i].time.fraction = 1e-41f;
    }
}

TEST(queries_ignore_the_callers_float_mode_and_give_it_back)
{
    const int roundings[] = {FE_TONEAREST, FE_UPWARD, FE_TOWARDZERO};
    random_world *game = random_world_open(random_world_kind(WORLD_WRAPPING, variant_seed(6)));
    for (uint32_t i = 0; i < COUNT_OF(roundings); i++) {
        play_a_while(game);
        make_questions_subnormal();
        answer_at_once(game, &expected);
        uint64_t mode = enter_odd_mode(roundings[i]);
        answer_at_once(game, &actual);
        assert_int_equal(leave_odd_mode(), mode);
        assert_same_answers();
    }
    random_world_close(game);
}

typedef struct small_answers {
    query_answer speck, crate, person;
    rsv_location location;
    rsv_vec3 spread;
    rsv_shot_rules rules;
} small_answers;

/* Does no arithmetic of its own, so that only the library can feel the mode. */
static void build_and_ask(small_answers *answers)
{
    static const rsv_transform bone = {{0.1f, 1e-41f, 0.3f}, {0.1f, 0.2f, 0.3f, 0.7f}};
    static const rsv_transform root = {{0.3f, 0.1f, 7.7f}, {0.3f, 0.1f, 0.7f, 0.9f}};
    static const rsv_hitbox limb = {RSV_SHAPE_CAPSULE, .radius = 0.9f, .b = {0.1f, 0.7f, 0}};
    static const rsv_vec3 lower = {-1e-39f, -1e-39f, 1}, upper = {1e-39f, 1e-39f, 2};
    test_scene scene = scene_open();
    scene_add_box(&scene, lower, upper, 0);
    const rsv_mesh *mesh = scene_box_mesh(&scene, xyz(-1, -1, -1), xyz(1, 1, 1), 0);
    scene_add(&scene, (rsv_body_desc){.mesh = mesh, .root = root, .scale = {3, -0.7f, 1.1f}});
    rsv_body_id person = scene_add_hitbox(&scene, xyz(0, 0, 7), limb);
    scene_commit(&scene, 0);
    scene_pose(&scene, person, root, &bone, 1, 0);
    scene_commit(&scene, 1);
    answers->speck = ask_closest(&scene, ray_from(xyz(0, 0, 0), xyz(0, 0, 1)));
    rsv_ray ray = ray_at(xyz(0.25f, 0, 3), xyz(0, 0, 1), 0, 0.375f);
    ray.filter.ignore_kinds = RSV_KIND_CHARACTER;
    answers->crate = ask_closest(&scene, ray);
    ray.filter.ignore_kinds = RSV_KIND_SCENERY;
    answers->person = ask_closest(&scene, ray);
    answers->location = ask_location(&scene, person, ray.time);
    answers->spread = rsv_spread(root.position, 0.125f, 1, 2);
    answers->rules = (rsv_shot_rules){RSV_SHOT_RULES_SIZES};
    assert_ok(rsv_shot_rules_preset(&answers->rules, RSV_PRESET_CORNER, 39.37f, NULL));
    scene_close(&scene);
}

TEST(building_and_posing_ignore_the_callers_float_mode_and_give_it_back)
{
    static small_answers plain, flushed;
    build_and_ask(&plain);
    uint64_t mode = enter_odd_mode(FE_DOWNWARD);
    build_and_ask(&flushed);
    assert_int_equal(leave_odd_mode(), mode);
    assert_int_equal(plain.crate.result.hit_count + plain.person.result.hit_count, 2);
    assert_memory_equal(&plain.speck, &flushed.speck, sizeof plain.speck);
    assert_memory_equal(&plain.crate, &flushed.crate, sizeof plain.crate);
    assert_memory_equal(&plain.person, &flushed.person, sizeof plain.person);
    assert_memory_equal(&plain.location, &flushed.location, sizeof plain.location);
    assert_memory_equal(&plain.spread, &flushed.spread, sizeof plain.spread);
    assert_memory_equal(&plain.rules, &flushed.rules, sizeof plain.rules);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(vector_kernels_give_the_scalar_kernels_bits),
        cmocka_unit_test(order_and_split_of_a_batch_change_nothing),
        cmocka_unit_test(a_long_batch_gives_the_bits_of_a_short_one),
        cmocka_unit_test(queries_ignore_the_callers_float_mode_and_give_it_back),
        cmocka_unit_test(building_and_posing_ignore_the_callers_float_mode_and_give_it_back),
    };
    return run_on_every_isa(tests);
}
