/* Captured shots replay to the same bits. The answers are compared here with those that the shots
 * first had, so nothing rests on what the capture says of itself. */
#include <stdlib.h>
#include <string.h>

#include "core/sim/common/isa.h"
#include "core/sim/scenario/answer_json.h"
#include "tests/reference/questions.h"
#include "tests/scenario/fixture.h"
#include "tests/support/ask.h"

enum { TICKS = 100, SHOTS_A_TICK = 10, HISTORY = 13 };

/* The tick counter wraps half way. */
static const random_world_settings CROWD = {.seed = 7,
                                            .history = HISTORY,
                                            .first_tick = UINT32_MAX - 4 * HISTORY,
                                            .characters = 50,
                                            .props = 24,
                                            .calm = 2,
                                            .extent = 4,
                                            .level_triangles = 1200,
                                            .twins = true};

static uint16_t first_number(const sim_labels *labels, uint16_t number)
{
    return (uint16_t)json_integer_value(sim_labels_get(labels, number));
}

/* A replayed hit, with the numbers that the captured world had. */
static rsv_hit in_first_numbers(const sim_scenario *scenario, rsv_hit hit, uint32_t generation)
{
    const char *name = scenario->bodies[hit.body.index].name;
    hit.primitive = sim_scenario_primitive(scenario, hit.body, hit.primitive);
    hit.part = first_number(&scenario->parts, hit.part);
    hit.material = first_number(&scenario->materials, hit.material);
    hit.body = (rsv_body_id){(uint32_t)strtoul(name + strlen("body#"), NULL, 10), generation};
    return hit;
}

static void assert_replays(const char *capture, rsv_isa isa, const shot_answer *first)
{
    loaded_scenario loaded;
    load_json(&loaded, capture, (sim_engine_options){.isa = isa});
    const sim_scenario *scenario = &loaded.scenario;
    assert_int_equal(scenario->query_count, 1);
    sim_scenario_answer again;
    sim_error error;
    assert_true(
        sim_scenario_ask(scenario->world, &loaded.engine, scenario->queries, 1, &again, &error));
    assert_memory_equal(&again.shot, &first->result, sizeof again.shot);
    for (uint32_t i = 0; i < again.hit_count; i++) {
        rsv_hit hit = in_first_numbers(scenario, again.hits[i], first->hits[i].body.generation);
        assert_memory_equal(&hit, &first->hits[i], sizeof hit);
    }
    for (int i = 0; i < RSV_TRACE_COUNT; i++)
        assert_memory_equal(&again.traces[i], &first->traces[i], offsetof(rsv_shot_trace, body));

    json_t *line = sim_scenario_answer_json(scenario, scenario->queries, &again);
    assert_true(json_is_true(json_object_get(line, "as_recorded")));
    json_decref(line);
    sim_scenario_answers_free(&again, 1);
    unload(&loaded);
}

/* What the shots came to, to show that they tried everything. */
typedef struct variety {
    uint32_t verdicts, breaches, flags; /* as bits */
    uint32_t on_characters, piercing, on_twins;
} variety;

/* The questions' rules leave out tracers and the limits on a client, which the reference lacks,
 * and pierce less. */
static void extend_rules(rsv_shot_rules rules[QUESTION_RULES])
{
    static const rsv_material_rule materials[WORLD_MATERIALS] = {
        {0, 0}, {0.3f, 0}, {0.6f, 0.6f}, {0.9f, 0}};
    for (uint32_t i = 3; i < QUESTION_RULES; i++) {
        rules[i].pierce = i / 3;
        rules[i].switches &= ~(uint32_t)RSV_RULE_VOID_BREACHES;
        rules[i].materials = materials;
        rules[i].material_count = WORLD_MATERIALS;
        rules[i].tracer = i / 3 % 3;
        if (i < QUESTION_RULES / 2)
            continue;
        rules[i].switches |= RSV_RULE_CHECK_CAMERA;
        rules[i].switches ^= i % 2 ? RSV_RULE_FRIENDLY_FIRE : 0;
        rules[i].max_rewind = 9.5f;
        rules[i].max_camera_distance = 10;
    }
    rules[QUESTION_RULES - 1].switches |= RSV_RULE_VOID_BREACHES;
}

/* Whether the body's twin was there too, so that only their indices decided the hit. */
static bool won_a_tie(const world_model *model, rsv_body_id id, rsv_time time)
{
    const model_body *winner = model->bodies, *end = model->bodies + model->body_count;
    while (!rsv_body_id_equal(winner->id, id))
        winner++;
    placement where;
    for (const model_body *twin = model->bodies; twin < end; twin++)
        if (twin != winner && twin->desc.index_plus_one &&
            memcmp(&twin->desc.root, &winner->desc.root, sizeof(rsv_transform)) == 0)
            return model_find(twin, model_moment(model, time), &where);
    return false;
}

static void capture_and_replay(random_world *game, const questions *asked, uint32_t number,
                               variety *seen)
{
    rsv_shot shot = asked->shots[number % SHOTS_A_TICK];
    /* Any body that ever was, which may have left the history. */
    if (random_one_in(&game->random, 20))
        shot.shooter = game->model.bodies[random_below(&game->random, game->model.body_count)].id;
    rsv_shot alone = shot;
    alone.rules = 0;
    const shot_answer first = ask_shot(&game->scene, &asked->rules[shot.rules], alone);

    /* Mostly with next to nothing to spare, so that whatever a capture wrongly leaves out shows. */
    rsv_capture_desc desc = {.shot = &shot,
                             .rules = asked->rules,
                             .rule_count = QUESTION_RULES,
                             .max_hits = ANSWER_MAX_HITS};
    if (number % 25 != 0) {
        desc.margin = 1e-6f;
        desc.nearby_ticks = 1;
    }
    char *capture = captured_text(&game->scene, desc);
    for (rsv_isa isa = RSV_ISA_SCALAR; isa; isa = sim_isa_next(isa))
        assert_replays(capture, isa, &first);
    free(capture);

    seen->verdicts |= 1u << first.result.verdict;
    seen->breaches |= first.result.breaches;
    seen->flags |= first.result.flags;
    seen->on_characters += first.result.hit_count > 0 && (first.hits[0].flags & RSV_HIT_CHARACTER);
    seen->piercing += first.result.hit_count > 1;
    seen->on_twins += first.result.hit_count > 0 &&
                      won_a_tie(&game->model, first.hits[0].body, first.result.time);
}

TEST(a_thousand_shots_from_a_crowd_replay_on_every_instruction_set)
{
    static questions asked;
    random_world *game = random_world_open(CROWD);
    variety seen = {0};
    for (uint32_t number = 0; number < TICKS * SHOTS_A_TICK; number++) {
        if (number % SHOTS_A_TICK == 0) {
            random_world_step(game);
            make_questions(game, &asked);
            extend_rules(asked.rules);
        }
        capture_and_replay(game, &asked, number, &seen);
    }
    assert_int_equal(seen.verdicts, 0xFF);
    assert_int_equal(seen.breaches, RSV_BREACH_REWIND | RSV_BREACH_CAMERA |
                                        RSV_BREACH_CAMERA_HIDDEN | RSV_BREACH_NO_SHOOTER);
    assert_true(seen.flags & RSV_RESULT_CLAMPED);
    assert_between(seen.on_characters, 200, 800);
    assert_between(seen.piercing, 200, 800);
    assert_between(seen.on_twins, 20, 800);
    random_world_close(game);
}

TEST(a_margin_that_takes_in_the_level_keeps_each_triangle_once_and_in_order)
{
    random_world *game = random_world_open(CROWD);
    const rsv_shot shot = {
        .muzzle = {0, 20, 1}, .hand = {0, 20, 0}, .camera = {0, 20, 0}, .aim = {0, 0, 1}};
    char *capture = captured_text(&game->scene, (rsv_capture_desc){.shot = &shot, .margin = 100});
    loaded_scenario loaded;
    load_json(&loaded, capture, (sim_engine_options){0});
    const sim_scenario_mesh *kept = loaded.scenario.bodies[0].mesh;
    assert_int_equal(kept->level.triangle_count, 4 * 17 * 16 + 40);
    for (uint32_t i = 0; i < kept->level.triangle_count; i++)
        assert_int_equal(kept->primitives[i], i);
    unload(&loaded);
    free(capture);
    random_world_close(game);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_thousand_shots_from_a_crowd_replay_on_every_instruction_set),
        cmocka_unit_test(a_margin_that_takes_in_the_level_keeps_each_triangle_once_and_in_order),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
