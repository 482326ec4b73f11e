#include "core/cli/scenario/answer_json.h"

#include <inttypes.h>

#include "core/cli/common/array.h"
#include "core/cli/common/json.h"
#include "core/cli/scenario/compare.h"

static json_t *hit_json(const cli_scenario *scenario, const rsv_hit *hit)
{
    json_t *json = json_pack("{ss}", "body", scenario->bodies[hit->body.index].name);
    if (hit->flags & RSV_HIT_CHARACTER)
        json = cli_json_set(json, "part", json_incref(labels_get(&scenario->parts, hit->part)));
    json = cli_json_set(json, "distance", cli_json_float(hit->distance));
    json = cli_json_set(json, "point", cli_json_vec3(hit->point));
    json = cli_json_set(json, "normal", cli_json_vec3(hit->normal));
    json = cli_json_set(json, "exit_distance", cli_json_float(hit->exit_distance));
    json = cli_json_set(json, "primitive",
                        json_integer(scenario_primitive(scenario, hit->body, hit->primitive)));
    json = cli_json_set(json, "material",
                        json_incref(labels_get(&scenario->materials, hit->material)));
    json = cli_json_set(json, "inside", json_boolean(hit->flags & RSV_HIT_INSIDE));
    json = cli_json_set(json, "back_face", json_boolean(hit->flags & RSV_HIT_BACK_FACE));
    json = cli_json_set(json, "share", cli_json_float(hit->share));
    if (hit->user)
        json = cli_json_set(json, "user", json_sprintf("%" PRIu64, hit->user));
    return json;
}

json_t *scenario_hitbox_json(const cli_scenario *scenario, const rsv_hitbox *hitbox)
{
    json_t *json = json_pack("{sOsO}", "part", labels_get(&scenario->parts, hitbox->part),
                             "material", labels_get(&scenario->materials, hitbox->material));
    switch (hitbox->shape) {
    case RSV_SHAPE_SPHERE:
        return cli_json_set(json, "sphere",
                            json_pack("{soso}", "center", cli_json_vec3(hitbox->center), "radius",
                                      cli_json_float(hitbox->radius)));
    case RSV_SHAPE_CAPSULE:
        return cli_json_set(json, "capsule",
                            json_pack("{sososo}", "a", cli_json_vec3(hitbox->a), "b",
                                      cli_json_vec3(hitbox->b), "radius",
                                      cli_json_float(hitbox->radius)));
    default:
        return cli_json_set(json, "box",
                            json_pack("{sososo}", "center", cli_json_vec3(hitbox->center), "half",
                                      cli_json_vec3(hitbox->half), "rotation",
                                      cli_json_quat(hitbox->rotation)));
    }
}

static json_t *add_location(json_t *json, const cli_scenario *scenario,
                            const scenario_answer *answer)
{
    const rsv_location *location = &answer->location;
    json = cli_json_set(json, "present", json_boolean(location->present));
    if (!location->present)
        return json;
    json_t *layers = json_array();
    for (int layer = 0; layer < 64; layer++)
        if (location->layers >> layer & 1)
            layers = cli_json_append(layers, json_integer(layer));
    json_t *hitboxes = json_array();
    for (uint32_t i = 0; i < location->hitbox_count; i++)
        hitboxes = cli_json_append(hitboxes, scenario_hitbox_json(scenario, &answer->hitboxes[i]));

    json = cli_json_set(json, "position", cli_json_vec3(location->root.position));
    json = cli_json_set(json, "rotation", cli_json_quat(location->root.rotation));
    json = cli_json_set(json, "middle", cli_json_vec3(location->middle));
    json = cli_json_set(json, "layers", layers);
    return cli_json_set(json, "hitboxes", hitboxes);
}

static json_t *add_shot(json_t *json, const rsv_shot_result *shot)
{
    static const char *const VERDICTS[] = {"none",   "hand",      "camera",        "weapon",
                                           "muzzle", "bystander", "target-behind", "too-steep"};
    static const char *const BREACHES[] = {"rewind", "hand",          "muzzle",
                                           "camera", "camera-hidden", "no-shooter"};
    json_t *breaches = json_array();
    for (size_t bit = 0; bit < CLI_COUNT_OF(BREACHES); bit++)
        if (shot->breaches >> bit & 1)
            breaches = cli_json_append(breaches, json_string(BREACHES[bit]));

    json = cli_json_set(json, "verdict", json_string(VERDICTS[shot->verdict]));
    json = cli_json_set(json, "breaches", breaches);
    json = cli_json_set(json, "crosshair", cli_json_vec3(shot->crosshair));
    json = cli_json_set(json, "origin", cli_json_vec3(shot->origin));
    json = cli_json_set(json, "direction", cli_json_vec3(shot->direction));
    return cli_json_set(json, "tracer",
                        json_pack("{sososo}", "start", cli_json_vec3(shot->tracer_start), "bend",
                                  cli_json_vec3(shot->tracer_bend), "end",
                                  cli_json_vec3(shot->tracer_end)));
}

static json_t *add_details(json_t *json, const cli_scenario *scenario, const scenario_query *query,
                           const scenario_answer *answer)
{
    const rsv_result *result = &answer->result;
    json = cli_json_set(json, "truncated", json_boolean(result->flags & RSV_RESULT_TRUNCATED));
    json = cli_json_set(json, "tick", json_integer(result->time.tick));
    json = cli_json_set(json, "fraction", cli_json_float(result->time.fraction));
    if (query->kind == SCENARIO_SHOT)
        return add_shot(json, &answer->shot);
    if (query->kind == SCENARIO_LOCATE)
        return add_location(json, scenario, answer);
    if (query->kind == SCENARIO_SIGHT)
        return cli_json_set(json, "clear", json_boolean(result->hit_count == 0));
    if (query->mode == RSV_CAST_ANY)
        return cli_json_set(json, "hit", json_boolean(result->hit_count > 0));
    return json;
}

const char *scenario_answer_reason(const scenario_query *query, const scenario_answer *answer)
{
    if (answer->result.status == RSV_STALE_ID)
        return "it names a body that has been removed and has left the history";
    return query->rejection ? query->rejection : rsv_status_text(answer->result.status);
}

json_t *scenario_answer_json(const cli_scenario *scenario, const scenario_query *query,
                             const scenario_answer *answer)
{
    static const char *const BLOCKS[] = {
        [RSV_BLOCKED_NONE] = NULL, [RSV_BLOCKED_HAND] = "hand", [RSV_BLOCKED_WEAPON] = "weapon"};
    json_t *hits = json_array();
    for (uint32_t i = 0; i < answer->hit_count; i++)
        hits = cli_json_append(hits, hit_json(scenario, &answer->hits[i]));

    bool is_valid = answer->result.status == RSV_OK;
    json_t *json = json_pack("{sssbss?so}", "status", is_valid ? "ok" : "invalid", "clamped",
                             (answer->result.flags & RSV_RESULT_CLAMPED) != 0, "blocked",
                             BLOCKS[answer->shot.blocked], "hits", hits);
    if (is_valid)
        json = add_details(json, scenario, query, answer);
    else
        json = cli_json_set(json, "reason", cli_json_text(scenario_answer_reason(query, answer)));
    if (query->recorded)
        json = cli_json_set(json, "as_recorded",
                            json_boolean(scenario_matches(query->recorded, json, 0.0f)));
    return json;
}
