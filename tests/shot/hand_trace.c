/* The weapon's ray takes the hand trace down the trees with it, where the two lie nearly in line.
 * However they lie, the hand must meet what a cast of its own meets. */
#include "tests/reference/questions.h"
#include "tests/support/variants.h"

typedef struct hand_tally {
    uint32_t clear, scenery, characters;
} hand_tally;

static float pick(generator *random, const float *values, uint32_t count)
{
    return values[random_below(random, count)];
}

/* The barrel lies along the ray, and ends a little before or beyond what that hits. */
static rsv_shot shot_along(random_world *game, rsv_ray ray)
{
    static const float barrels[] = {0, 0.002f, 0.1f, 0.7f, 0.7f, 0.7f, 3, 25};
    static const float skews[] = {0, 0.01f, 0.1f, 0.3f, 0.7f, 2, 100};
    generator *random = &game->random;
    ray.filter = (rsv_filter){0};
    const query_answer ahead = ask_closest(&game->scene, ray);
    const rsv_vec3 way = rsv_vec3_unit(ray.direction);
    const rsv_vec3 spot = ahead.result.hit_count ? ahead.hits[0].point : ray.origin;
    const float barrel = pick(random, barrels, COUNT_OF(barrels));
    rsv_shot shot = {.view_time = ray.time};
    shot.hand = rsv_vec3_along(spot, way, -barrel * random_between(random, 0.02f, 1.4f));
    shot.muzzle = rsv_vec3_along(shot.hand, way, barrel);
    const float skew = pick(random, skews, COUNT_OF(skews));
    shot.aim = rsv_vec3_along(way, random_direction(random), skew);
    if (random_one_in(random, 8))
        shot.aim = rsv_vec3_scale(shot.aim, -1);
    shot.camera = random_one_in(random, 2) ? shot.muzzle : random_point(random, shot.hand, 1.5f);
    shot.rules = random_below(random, 3);
    return shot;
}

static void compare_hand(const test_scene *scene, const rsv_shot *shot,
                         const rsv_shot_result *result, const rsv_shot_trace *hand,
                         hand_tally *seen)
{
    assert_ok(result->status);
    const rsv_vec3 barrel = rsv_vec3_sub(shot->muzzle, shot->hand);
    const float length = rsv_vec3_length(barrel);
    assert_between(hand->reach, length * (1 - 1e-6f), length + 1e-3f);
    const rsv_ray ray = {.origin = shot->hand,
                         .direction = length > 0 ? barrel : shot->aim,
                         .reach = hand->reach,
                         .time = shot->view_time};
    const query_answer alone = ask_closest(scene, ray);
    assert_int_equal(result->verdict == RSV_VERDICT_HAND, alone.result.hit_count);
    if (alone.result.hit_count == 0) {
        seen->clear++;
        return;
    }
    assert_body(hand->body, alone.hits[0].body);
    assert_int_equal(hand->primitive, alone.hits[0].primitive);
    /* The two directions are rounded apart, which shows where they graze. */
    assert_near(hand->distance, alone.hits[0].distance, 1e-4f * (1 + length));
    ++*(alone.hits[0].flags & RSV_HIT_CHARACTER ? &seen->characters : &seen->scenery);
}

static void check_world(uint32_t kind)
{
    static questions asked;
    static shot_answers answers;
    const rsv_shot_rules rules[] = {preset_rules(RSV_PRESET_THREE_TRACE),
                                    preset_rules(RSV_PRESET_CROSSHAIR),
                                    preset_rules(RSV_PRESET_CORNER)};
    hand_tally seen = {0};
    random_world *game = random_world_open(random_world_kind(kind, variant_seed(1)));
    for (uint32_t step = 0; step < 40; step++) {
        make_questions(game, &asked);
        for (uint32_t i = 0; i < QUESTION_COUNT; i++) {
            const bool is_pellet = i > 0 && random_one_in(&game->random, 8);
            asked.shots[i] = is_pellet ? asked.shots[i - 1] : shot_along(game, asked.rays[i]);
            asked.shots[i].pellet += is_pellet;
        }
        rsv_shot_batch batch = shot_batch(&asked, &answers);
        batch.rules = rules;
        batch.rule_count = COUNT_OF(rules);
        assert_ok(rsv_shoot(game->scene.world, game->scene.scratch, &batch, NULL));
        for (size_t i = 0; i < QUESTION_COUNT; i++)
            compare_hand(&game->scene, &asked.shots[i], &answers.results[i],
                         &answers.traces[i * RSV_TRACE_COUNT + RSV_TRACE_HAND], &seen);
        random_world_step(game);
    }
    assert_true(seen.clear > 300);
    assert_true(seen.scenery > 100);
    assert_true(seen.characters > 10);
    random_world_close(game);
}

TEST(among_many_props)
{
    check_world(WORLD_MANY_PROPS);
}

TEST(in_a_dense_crowd)
{
    check_world(WORLD_WRAPPING);
}

TEST(in_a_large_crowd)
{
    check_world(WORLD_LARGE_CROWD);
}

TEST(far_from_the_origin)
{
    check_world(WORLD_FAR_OUT);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(among_many_props),
        cmocka_unit_test(in_a_dense_crowd),
        cmocka_unit_test(in_a_large_crowd),
        cmocka_unit_test(far_from_the_origin),
    };
    return run_on_every_variant(tests);
}
