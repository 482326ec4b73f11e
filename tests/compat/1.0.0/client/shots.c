#include <string.h>

#include "client.h"

typedef struct file {
    size_t length;
    char text[16384];
} file;

static rsv_status append(void *user, const char *text, size_t length)
{
    file *to = user;
    assert_true(to->length + length < sizeof to->text);
    memcpy(to->text + to->length, text, length);
    to->length += length;
    return RSV_OK;
}

static const char *name_of(void *user, rsv_named what, uint32_t number)
{
    (void)user;
    return what == RSV_NAMED_PART && number == TARGET_PART ? "belly" : NULL;
}

static void captures(const range *scene, const rsv_shot *shot)
{
    file captured = {0};
    rsv_capture_desc desc = {RSV_CAPTURE_DESC_SIZES, .shot = shot, .write = append, .name = name_of,
                             .user = &captured};
    SUCCEEDS(rsv_capture(scene->world, scene->scratch, &desc, NULL));
    assert_non_null(strstr(captured.text, "\"belly\""));
}

/* These bits are promised for every release. */
static void spreads(void)
{
    static const rsv_vec3 expected[2] = {
        {0x1.4fba96p-2f, 0x1.5b8b5p-1f, 0x1.506b94p-1f},
        {-0x1.f72ac8p-2f, -0x1.70ba9p-1f, 0x1.f58d86p-2f},
    };
    rsv_vec3 pellets[2] = {rsv_spread(rsv_vec3_make(1, 2, 3), 0.25f, 1234, 0),
                           rsv_spread(rsv_vec3_make(0, -1, 0), 2, UINT64_MAX, 11)};
    assert_memory_equal(pellets, expected, sizeof pellets);
}

void uses_the_shots(void **state)
{
    (void)state;
    rsv_shot_rules rules[2] = {{RSV_SHOT_RULES_SIZES}, {RSV_SHOT_RULES_SIZES}};
    SUCCEEDS(rsv_shot_rules_preset(&rules[0], RSV_PRESET_THREE_TRACE, 1, NULL));
    SUCCEEDS(rsv_shot_rules_preset(&rules[1], RSV_PRESET_CROSSHAIR, 1, NULL));
    NEAR(rules[0].weapon_reach, 7);
    rules[1].pierce = 1;
    SUCCEEDS(rsv_shot_rules_check(&rules[1], NULL));

    range scene = range_open(NULL);
    rsv_shot shots[2] = {range_shot(), range_shot()};
    shots[1].rules = 1;
    rsv_shot_result results[2];
    rsv_hit hits[4];
    rsv_shot_trace traces[2 * RSV_TRACE_COUNT];
    rsv_shot_batch batch = {RSV_SHOT_BATCH_SIZES, .count = 2,     .shots = shots,
                            .results = results,   .hits = hits,   .max_hits = 2,
                            .rule_count = 2,      .rules = rules, .traces = traces};
    SUCCEEDS(rsv_shoot(scene.world, scene.scratch, &batch, NULL));
    assert_int_equal(results[0].verdict, RSV_VERDICT_CAMERA);
    assert_int_equal(results[0].hit_count, 1);
    NEAR(results[0].crosshair.z, 9.5);
    assert_int_equal(results[1].verdict, RSV_VERDICT_MUZZLE);
    assert_int_equal(results[1].hit_count, 2);
    NEAR(results[1].tracer_end.z, 20);
    NEAR(hits[3].distance, 20);
    NEAR(traces[RSV_TRACE_COUNT + RSV_TRACE_CAMERA].distance, 11.5);

    captures(&scene, &shots[0]);
    spreads();
    range_close(&scene);
}
