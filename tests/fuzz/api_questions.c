#include <string.h>

#include <raysalvo/capture.h>
#include <raysalvo/toolkit.h>

#include "tests/fuzz/script.h"

enum { MOST_RECORDS = 3, MOST_HITS = 4 };

rsv_time draw_time(fuzz_script *script)
{
    const uint32_t tick = rsv_world_now(script->world).tick - draw_count(&script->input, 6);
    return (rsv_time){tick, draw_amount(&script->input, 1)};
}

rsv_filter draw_filter(fuzz_script *script, rsv_body_id *skip)
{
    rsv_filter filter = {0};
    if (draw_below(&script->input, 4) != 3)
        return filter;
    filter.ignore_layers = draw_below(&script->input, 4);
    filter.ignore_kinds = draw_count(&script->input, 4);
    filter.ignore_team = draw_below(&script->input, 3);
    *skip = script_draw_body(script);
    filter.skip = skip;
    filter.skip_count = 1;
    return filter;
}

static void check_hits(fuzz_script *script, const rsv_hit *hits, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        rsv_body_info info = {.size = sizeof info};
        REQUIRE(rsv_body_get_info(script->world, hits[i].body, &info, NULL) == RSV_OK);
        REQUIRE(info.user == hits[i].user && info.kind != RSV_KIND_OCCLUDER);
        REQUIRE(is_finite(hits[i].point));
        REQUIRE(fabsf(rsv_vec3_length(hits[i].normal) - 1.0f) < 1e-3f);
        REQUIRE(hits[i].distance >= 0 && hits[i].exit_distance >= hits[i].distance);
        REQUIRE(hits[i].share >= 0 && hits[i].share <= 1);
    }
    script_note(script, hits, count * sizeof *hits);
}

static void check_list(fuzz_script *script, const rsv_result *result, const rsv_hit *hits,
                       float reach)
{
    REQUIRE(result->hit_count <= (result->status == RSV_OK ? MOST_HITS : 0));
    for (uint32_t i = 0; i < result->hit_count; i++)
        REQUIRE(hits[i].distance <= (i + 1 < result->hit_count ? hits[i + 1].distance : reach));
    check_hits(script, hits, result->hit_count);
    script_note(script, result, sizeof *result);
}

typedef struct cast_answers {
    rsv_result results[MOST_RECORDS];
    rsv_hit hits[MOST_RECORDS][MOST_HITS];
} cast_answers;

static bool cast(fuzz_script *script, rsv_cast_mode mode, const rsv_ray *rays, uint32_t count,
                 cast_answers *answers)
{
    const rsv_cast_batch batch = {
        RSV_CAST_BATCH_SIZES, count, mode, rays, answers->results, (rsv_hit *)answers->hits,
        .max_hits = MOST_HITS};
    return script_succeeded(script,
                            rsv_cast(script->world, script->scratch, &batch, &script->error));
}

/* The three modes must tell one story, and a ray alone the same one as in its batch. */
void step_cast(fuzz_script *script)
{
    rsv_ray rays[MOST_RECORDS];
    rsv_body_id skips[MOST_RECORDS];
    const uint32_t count = 1 + draw_below(&script->input, MOST_RECORDS);
    for (uint32_t i = 0; i < count; i++) {
        rays[i].origin = draw_vec3(&script->input);
        rays[i].direction = draw_vec3(&script->input);
        rays[i].reach = draw_amount(&script->input, 16);
        rays[i].radius = draw_below(&script->input, 2) ? draw_amount(&script->input, 1) : 0;
        rays[i].time = draw_time(script);
        rays[i].filter = draw_filter(script, &skips[i]);
    }
    cast_answers all;
    cast_answers any;
    cast_answers alone;
    if (!cast(script, RSV_CAST_ALL, rays, count, &all))
        return;
    REQUIRE(cast(script, RSV_CAST_ANY, rays, count, &any));
    for (uint32_t i = 0; i < count; i++) {
        REQUIRE(cast(script, RSV_CAST_CLOSEST, &rays[i], 1, &alone));
        check_list(script, &all.results[i], all.hits[i], rays[i].reach);
        check_list(script, &alone.results[0], alone.hits[0], rays[i].reach);
        REQUIRE(alone.results[0].hit_count == any.results[i].hit_count);
        REQUIRE(alone.results[0].hit_count == (all.results[i].hit_count > 0));
    }
}

void step_overlap(fuzz_script *script)
{
    rsv_sphere sphere;
    rsv_body_id skip;
    sphere.center = draw_vec3(&script->input);
    sphere.radius = draw_amount(&script->input, 4);
    sphere.time = draw_time(script);
    sphere.filter = draw_filter(script, &skip);
    rsv_result result;
    rsv_hit hits[MOST_HITS];
    const rsv_overlap_batch batch = {
        RSV_OVERLAP_BATCH_SIZES, 1, MOST_HITS, &sphere, &result, .hits = hits};
    if (script_succeeded(script,
                         rsv_overlap(script->world, script->scratch, &batch, &script->error)))
        check_list(script, &result, hits, sphere.radius);
}

void step_sight(fuzz_script *script)
{
    rsv_line line;
    rsv_body_id skip;
    line.from = draw_vec3(&script->input);
    line.to = draw_vec3(&script->input);
    line.time = draw_time(script);
    line.filter = draw_filter(script, &skip);
    rsv_result result;
    const rsv_sight_batch batch = {RSV_SIGHT_BATCH_SIZES, 1, &line, .results = &result};
    if (!script_succeeded(script,
                          rsv_sight(script->world, script->scratch, &batch, &script->error)))
        return;
    REQUIRE(result.hit_count <= (result.status == RSV_OK));
    script_note(script, &result, sizeof result);
}

/* Whatever else the body holds, no bound may hide a hitbox of ordinary size where it is said to be.
 */
static void check_hitbox_is_met(fuzz_script *script, const rsv_hitbox *hitbox, rsv_time time)
{
    const rsv_vec3 inside = hitbox->shape == RSV_SHAPE_CAPSULE ? hitbox->b : hitbox->center;
    if (hitbox->shape == RSV_SHAPE_BOX || hitbox->radius < 0.1f || rsv_vec3_length(inside) > 100 ||
        rsv_vec3_length(hitbox->a) > 1000)
        return;
    const rsv_vec3 graze = rsv_vec3_make(0, 0.9f * fminf(hitbox->radius, 2), -5);
    const rsv_ray ray = {rsv_vec3_add(inside, graze),
                         5,
                         {0, 0, 1},
                         .time = time,
                         .filter.ignore_kinds = RSV_KIND_SCENERY};
    cast_answers answers;
    REQUIRE(cast(script, RSV_CAST_CLOSEST, &ray, 1, &answers));
    REQUIRE(answers.results[0].hit_count == 1);
}

void step_locate(fuzz_script *script)
{
    const rsv_body_id body = script_draw_body(script);
    const rsv_time time = draw_time(script);
    rsv_location location;
    rsv_hitbox hitboxes[MOST_HITS];
    const rsv_locate_batch batch = {RSV_LOCATE_BATCH_SIZES,   1, &body, &time, &location, hitboxes,
                                    .max_hitboxes = MOST_HITS};
    if (!script_succeeded(script, rsv_locate(script->world, &batch, &script->error)))
        return;
    REQUIRE(location.hitbox_count <= MOST_HITS);
    REQUIRE(is_finite(location.root.position) && is_finite(location.middle));
    script_note(script, &location, sizeof location);
    script_note(script, hitboxes, location.hitbox_count * sizeof *hitboxes);

    rsv_body_info info = {.size = sizeof info};
    if (rsv_body_get_info(script->world, body, &info, NULL) == RSV_OK &&
        info.kind == RSV_KIND_CHARACTER && rsv_vec3_length(location.root.position) < 100)
        for (uint32_t i = 0; i < location.hitbox_count; i++)
            check_hitbox_is_met(script, &hitboxes[i], location.time);
}

/* The rules borrow `materials`. */
static rsv_shot_rules draw_rules(fuzz_input *input, rsv_material_rule materials[2])
{
    rsv_shot_rules rules = {RSV_SHOT_RULES_SIZES};
    REQUIRE(rsv_shot_rules_preset(&rules, draw_below(input, 3), 0.25f, NULL) == RSV_OK);
    float *const numbers[] = {&rules.range,
                              &rules.weapon_reach,
                              &rules.corner_from,
                              &rules.corner_short,
                              &rules.max_angle,
                              &rules.target_tolerance,
                              &rules.character_multiplier,
                              &rules.tracer_curve,
                              &rules.max_rewind,
                              &rules.max_hand_distance,
                              &rules.max_muzzle_distance,
                              &rules.max_camera_distance};
    for (uint32_t changes = draw_below(input, 3); changes > 0; changes--) {
        float *number = numbers[draw_below(input, sizeof numbers / sizeof *numbers)];
        *number = draw_amount(input, 2);
    }
    rules.switches ^= draw_count(input, 64);
    rules.pierce = draw_count(input, 3);
    rules.tracer = draw_count(input, 3);
    rules.materials = materials;
    rules.material_count = draw_below(input, 3);
    for (uint32_t i = 0; i < rules.material_count; i++) {
        materials[i].multiplier = draw_amount(input, 1);
        materials[i].loss_per_unit = draw_amount(input, 1);
    }
    return rules;
}

rsv_shot script_draw_shot(fuzz_script *script)
{
    fuzz_input *input = &script->input;
    rsv_shot shot = {0};
    shot.hand = draw_vec3(input);
    shot.muzzle = draw_below(input, 2) ? draw_vec3(input) : shot.hand;
    shot.camera = draw_vec3(input);
    shot.aim = draw_vec3(input);
    shot.view_time = draw_time(script);
    rsv_body_id *const bodies[] = {&shot.shooter, &shot.carrier, &shot.cover};
    for (int i = 0; i < 3; i++)
        if (draw_below(input, 2))
            *bodies[i] = script_draw_body(script);
    if (draw_below(input, 2)) {
        shot.shooter_time = draw_time(script);
        shot.flags = draw_count(input, 2);
        shot.rules = draw_count(input, 1);
        shot.spread = draw_amount(input, 1);
        shot.pellet = draw_count(input, 8);
    }
    return shot;
}

static rsv_status note_capture(void *script, const char *text, size_t length)
{
    REQUIRE(memchr(text, 0, length) == NULL);
    script_note(script, text, length);
    return RSV_OK;
}

void step_shoot(fuzz_script *script)
{
    rsv_material_rule materials[2];
    const rsv_shot_rules rules = draw_rules(&script->input, materials);
    const rsv_shot shot = script_draw_shot(script);
    rsv_shot_result result;
    rsv_hit hits[MOST_HITS];
    rsv_shot_trace traces[RSV_TRACE_COUNT];
    const rsv_shot_batch batch = {
        RSV_SHOT_BATCH_SIZES, 1, &shot, &result, hits, MOST_HITS, .rules = &rules,
        .traces = traces};
    if (!script_succeeded(script,
                          rsv_shoot(script->world, script->scratch, &batch, &script->error)))
        return;
    REQUIRE(result.hit_count <= (result.status == RSV_OK ? MOST_HITS : 0));
    REQUIRE(is_finite(result.origin) && is_finite(result.direction));
    check_hits(script, hits, result.hit_count);
    for (uint32_t i = 0; i < result.hit_count; i++)
        REQUIRE(!rsv_body_id_equal(hits[i].body, shot.shooter));
    script_note(script, &result, sizeof result);
    script_note(script, traces, sizeof traces);

    const rsv_capture_desc capture = {RSV_CAPTURE_DESC_SIZES, .shot = &shot, .rules = &rules,
                                      .write = note_capture, .user = script};
    /* A scenario has no way to write unknown flags or rules that are not there. */
    if (draw_rarely(&script->input) && result.status != RSV_BAD_ARGUMENT)
        REQUIRE(rsv_capture(script->world, script->scratch, &capture, NULL) == RSV_OK);
}
