/* Captured shots replay to the same bits. The answers are compared here with those that the shots
 * first had, so nothing rests on what the capture says of itself. */
#include <stdlib.h>
#include <string.h>

#include "core/sim/common/isa.h"
#include "core/sim/scenario/answer_json.h"
#include "tests/scenario/brawl.h"
#include "tests/scenario/fixture.h"
#include "tests/support/ask.h"

enum { TICKS = 100, SHOTS_A_TICK = 10 };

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
    uint32_t on_characters, piercing;
} variety;

static void capture_and_replay(test_brawl *brawl, uint32_t number, variety *seen)
{
    const rsv_shot shot = brawl_shot(brawl);
    rsv_shot alone = shot;
    alone.rules = 0;
    const shot_answer first = ask_shot(&brawl->scene, &brawl->rules[shot.rules], alone);

    /* Mostly with next to nothing to spare, so that whatever a capture wrongly leaves out shows. */
    rsv_capture_desc desc = {.shot = &shot,
                             .rules = brawl->rules,
                             .rule_count = BRAWL_RULES,
                             .max_hits = ANSWER_MAX_HITS};
    if (number % 25 != 0) {
        desc.margin = 1e-6f;
        desc.nearby_ticks = 1;
    }
    char *capture = captured_text(&brawl->scene, desc);
    for (rsv_isa isa = RSV_ISA_SCALAR; isa; isa = sim_isa_next(isa))
        assert_replays(capture, isa, &first);
    free(capture);

    seen->verdicts |= 1u << first.result.verdict;
    seen->breaches |= first.result.breaches;
    seen->flags |= first.result.flags;
    seen->on_characters += first.result.hit_count > 0 && (first.hits[0].flags & RSV_HIT_CHARACTER);
    seen->piercing += first.result.hit_count > 1;
}

TEST(a_thousand_shots_from_a_crowd_replay_on_every_instruction_set)
{
    test_brawl brawl;
    brawl_open(&brawl, 7);
    variety seen = {0};
    for (uint32_t number = 0; number < TICKS * SHOTS_A_TICK; number++) {
        if (number % SHOTS_A_TICK == 0)
            brawl_step(&brawl);
        capture_and_replay(&brawl, number, &seen);
    }
    assert_int_equal(seen.verdicts, 0xFF);
    assert_int_equal(seen.breaches, RSV_BREACH_REWIND | RSV_BREACH_CAMERA |
                                        RSV_BREACH_CAMERA_HIDDEN | RSV_BREACH_NO_SHOOTER);
    assert_true(seen.flags & RSV_RESULT_CLAMPED);
    assert_between(seen.on_characters, 200, 800);
    assert_between(seen.piercing, 200, 800);
    scene_close(&brawl.scene);
}

TEST(a_margin_that_takes_in_the_level_keeps_each_triangle_once_and_in_order)
{
    test_brawl brawl;
    brawl_open(&brawl, 8);
    const rsv_shot shot = {
        .muzzle = {0, 20, 1}, .hand = {0, 20, 0}, .camera = {0, 20, 0}, .aim = {0, 0, 1}};
    char *capture = captured_text(&brawl.scene, (rsv_capture_desc){.shot = &shot, .margin = 100});
    loaded_scenario loaded;
    load_json(&loaded, capture, (sim_engine_options){0});
    const sim_scenario_mesh *ground = loaded.scenario.bodies[BRAWL_PLAYERS].mesh;
    assert_int_equal(ground->level.triangle_count, 2 * 24 * 24);
    for (uint32_t i = 0; i < ground->level.triangle_count; i++)
        assert_int_equal(ground->primitives[i], i);
    unload(&loaded);
    free(capture);
    scene_close(&brawl.scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_thousand_shots_from_a_crowd_replay_on_every_instruction_set),
        cmocka_unit_test(a_margin_that_takes_in_the_level_keeps_each_triangle_once_and_in_order),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
