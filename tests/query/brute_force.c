/* Every query against the brute force, after each commit of random worlds. */
#include "tests/reference/compare.h"
#include "tests/reference/questions.h"
#include "tests/support/variants.h"

enum { CLOSEST, ANY, ALL, SWEEP_CLOSEST, SWEEP_ANY, SWEEP_ALL, OVERLAP, SIGHT, QUERY_KINDS };

static void check_query(const random_world *game, const questions *asked, uint32_t kind,
                        tally *seen)
{
    static query_answers answers;
    const test_scene *scene = &game->scene;
    if (kind == OVERLAP) {
        rsv_overlap_batch batch = overlap_batch(asked, &answers);
        assert_ok(rsv_overlap(scene->world, scene->scratch, &batch, NULL));
        compare_overlap(&game->model, &batch, seen);
    } else if (kind == SIGHT) {
        rsv_sight_batch batch = sight_batch(asked, &answers);
        assert_ok(rsv_sight(scene->world, scene->scratch, &batch, NULL));
        compare_sight(&game->model, &batch, seen);
    } else {
        rsv_cast_batch batch =
            cast_batch(kind <= ALL ? asked->rays : asked->sweeps, kind % 3, &answers);
        assert_ok(rsv_cast(scene->world, scene->scratch, &batch, NULL));
        compare_cast(&game->model, &batch, seen);
    }
}

static void check_location(random_world *game)
{
    const model_body *body = random_world_some_body(game);
    rsv_time time = random_time(game);
    rsv_location location;
    rsv_hitbox hitboxes[MODEL_HITBOXES];
    rsv_locate_batch batch = {
        RSV_LOCATE_BATCH_SIZES, .count = 1,           .bodies = &body->id,           .times = &time,
        .locations = &location, .hitboxes = hitboxes, .max_hitboxes = MODEL_HITBOXES};
    assert_ok(rsv_locate(game->scene.world, &batch, NULL));
    compare_location(&game->model, body, time, &location, hitboxes);
}

/* A list has more hits that can be ambiguous than a single hit has. */
static void assert_well_covered(const tally seen[QUERY_KINDS])
{
    for (uint32_t kind = 0; kind < QUERY_KINDS; kind++) {
        bool is_list = kind == ALL || kind == SWEEP_ALL || kind == OVERLAP;
        assert_between(seen[kind].ambiguous, 0, seen[kind].asked * (is_list ? 0.12 : 0.05));
        assert_true(seen[kind].scenery_hits > seen[kind].asked / 50);
        assert_true(seen[kind].character_hits > seen[kind].asked / 200);
    }
}

static void check_world(uint32_t kind)
{
    static questions asked;
    tally seen[QUERY_KINDS] = {{0}};
    random_world *game = random_world_open(random_world_kind(kind, variant_seed(1)));
    for (uint32_t step = 0; step < 64; step++) {
        make_questions(game, &asked);
        check_query(game, &asked, step % QUERY_KINDS, &seen[step % QUERY_KINDS]);
        if (step % 2)
            check_query(game, &asked, CLOSEST, &seen[CLOSEST]);
        for (uint32_t i = 0; i < 20; i++)
            check_location(game);
        random_world_step(game);
    }
    assert_well_covered(seen);
    bool reused_a_slot = game->highest_index + 1 < game->model.body_count;
    assert_true(reused_a_slot);
    random_world_close(game);
}

TEST(crowd_with_a_long_history)
{
    check_world(WORLD_LONG_HISTORY);
}

TEST(dense_crowd_across_the_wrap_of_ticks)
{
    check_world(WORLD_WRAPPING);
}

TEST(many_props_that_come_and_go)
{
    check_world(WORLD_MANY_PROPS);
}

TEST(large_crowd_with_two_ticks_of_history)
{
    check_world(WORLD_LARGE_CROWD);
}

TEST(crowd_with_no_past)
{
    check_world(WORLD_NO_PAST);
}

TEST(crowd_far_from_the_origin)
{
    check_world(WORLD_FAR_OUT);
}

/* In which trees are kept from tick to tick, and mended rather than built anew. */
TEST(calm_world)
{
    check_world(WORLD_CALM);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(crowd_with_a_long_history),
        cmocka_unit_test(dense_crowd_across_the_wrap_of_ticks),
        cmocka_unit_test(many_props_that_come_and_go),
        cmocka_unit_test(large_crowd_with_two_ticks_of_history),
        cmocka_unit_test(crowd_with_no_past),
        cmocka_unit_test(crowd_far_from_the_origin),
        cmocka_unit_test(calm_world),
    };
    return run_on_every_variant(tests);
}
