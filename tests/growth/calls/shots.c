#include <stdio.h>

#include "tests/growth/calls/calls.h"

enum { RULES = 3, BAD = 100 };

rsv_shot *crowd_shots(const crowd *scene, uint32_t rule_count)
{
    rsv_shot *shots = NEW_ARRAY(rsv_shot, COUNT);
    for (uint32_t i = 0; i < COUNT; i++) {
        const rsv_vec3 hand = chest_of(i), aim = aim_of(i);
        const float barrel = i % 13 == 5 ? 2.0f : 0.5f; /* the long ones reach through a wall */
        shots[i] = (rsv_shot){.hand = hand,
                              .muzzle = rsv_vec3_along(hand, aim, barrel),
                              .camera = rsv_vec3_add(hand, rsv_vec3_make(0.05f, 0.1f, 0)),
                              .aim = aim,
                              .view_time = time_of(i),
                              .shooter = scene->bodies[i],
                              .ignore_layers = i % 5 == 1 ? WALL_LAYER : 0,
                              .rules = (COUNT - i) % rule_count,
                              .spread = 0.01f,
                              .seed = i};
    }
    return shots;
}

void allow_penetration(rsv_shot_rules *rules)
{
    rsv_material_rule *materials = NEW_ARRAY(rsv_material_rule, MATERIALS);
    for (uint32_t i = 0; i < MATERIALS; i++)
        materials[i] =
            (rsv_material_rule){.multiplier = 0.9f - 0.1f * (float)i, .loss_per_unit = (float)i};
    rules->materials = materials;
    rules->material_count = MATERIALS;
    rules->pierce = 1;
}

static rsv_shot_rules *make_rules(void)
{
    rsv_shot_rules *rules = NEW_ARRAY(rsv_shot_rules, RULES);
    for (uint32_t i = 0; i < RULES; i++) {
        rules[i] = (rsv_shot_rules){RSV_SHOT_RULES_SIZES};
        SUCCEEDS(rsv_shot_rules_preset(&rules[i], i, 1, &last_error));
        REQUIRE(rules[i].size == sizeof *rules);
        REQUIRE(rules[i].material_size == sizeof(rsv_material_rule));
        allow_penetration(&rules[i]);
        SUCCEEDS(rsv_shot_rules_check(&rules[i], &last_error));
    }
    /* The last field of the last rules, which every shot under them breaches. */
    rules[RULES - 1].max_camera_distance = 0.1f;
    return rules;
}

static rsv_status print_text(void *user, const char *text, size_t length)
{
    (void)user;
    return fwrite(text, 1, length, stdout) == length ? RSV_OK : RSV_WRITE_FAILED;
}

static void shoot(const crowd *scene, const rsv_shot *shots, const rsv_shot_rules *rules,
                  uint32_t rule_count)
{
    const rsv_shot_batch *batch = NEW(
        rsv_shot_batch, RSV_SHOT_BATCH_SIZES, .count = COUNT, .shots = shots,
        .results = NEW_ARRAY(rsv_shot_result, COUNT), .hits = NEW_ARRAY(rsv_hit, COUNT * MAX_HITS),
        .max_hits = MAX_HITS, .rule_count = rule_count, .rules = rules,
        .traces = NEW_ARRAY(rsv_shot_trace, COUNT * RSV_TRACE_COUNT),
        .counters = NEW(rsv_counters, .size = sizeof(rsv_counters)));
    SUCCEEDS(rsv_shoot(scene->world, scene->scratch, batch, &last_error));
    REQUIRE(batch->results[BAD].status == RSV_BAD_NUMBER);
    REQUIRE(batch->results[5].verdict == RSV_VERDICT_HAND);
    REQUIRE(batch->results[COUNT - 1].hit_count == (rules ? MAX_HITS : 1));
    REQUIRE(!rules || batch->results[COUNT - (RULES - 1)].breaches == RSV_BREACH_CAMERA);
    PRINT_RECORDS(batch->results, COUNT);
    PRINT_RECORDS(batch->hits, COUNT * MAX_HITS);
    PRINT_RECORDS(batch->traces, COUNT * RSV_TRACE_COUNT);
    PRINT_DESCRIPTOR(batch->counters);

    rsv_shot *shot = guarded(&shots[COUNT - 1], sizeof *shot);
    shot->rules = rule_count - 1;
    const rsv_capture_desc *capture =
        NEW(rsv_capture_desc, RSV_CAPTURE_DESC_SIZES, .shot = shot, .rules = rules,
            .rule_count = rule_count, .max_hits = MAX_HITS, .write = print_text);
    SUCCEEDS(rsv_capture(scene->world, scene->scratch, capture, &last_error));
}

void call_shots(const crowd *scene)
{
    rsv_shot *shots = crowd_shots(scene, RULES), *plain_shots = crowd_shots(scene, 1);
    shots[BAD].spread = plain_shots[BAD].spread = NAN;
    shoot(scene, shots, make_rules(), RULES);
    shoot(scene, plain_shots, NULL, 1);
}
