/* The presets, and mixtures of their switches, against the brute force in random worlds. */
#include "tests/reference/questions.h"
#include "tests/reference/shot.h"
#include "tests/support/variants.h"

static void check_world(uint32_t kind, shot_tally *seen)
{
    static questions asked;
    static shot_answers answers;
    random_world *game = random_world_open(random_world_kind(kind, variant_seed(2)));
    for (uint32_t step = 0; step < 24; step++) {
        make_questions(game, &asked);
        rsv_shot_batch batch = shot_batch(&asked, &answers);
        batch.max_hits = step % 4 ? QUESTION_MAX_HITS : 1;
        assert_ok(rsv_shoot(game->scene.world, game->scene.scratch, &batch, NULL));
        compare_shots(&game->model, &batch, seen);
        random_world_step(game);
    }
    random_world_close(game);
}

TEST(shots_in_random_worlds_follow_the_rules)
{
    shot_tally seen = {0};
    for (uint32_t kind = 0; kind < WORLD_KINDS; kind++)
        check_world(kind, &seen);
    assert_between(seen.ambiguous, 0, 0.08 * seen.asked);
    for (rsv_verdict verdict = RSV_VERDICT_HAND; verdict <= RSV_VERDICT_TOO_STEEP; verdict++)
        assert_between(seen.verdicts[verdict], 50, seen.asked);
    assert_between(seen.pierced, 300, seen.asked);
    assert_between(seen.blocked, 100, seen.asked);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(shots_in_random_worlds_follow_the_rules),
    };
    return run_on_every_variant(tests);
}
