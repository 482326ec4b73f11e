#include "core/cli/explain/picture.h"

#include "core/cli/explain/phrase.h"
#include "core/cli/explain/scenery.h"
#include "core/sim/common/json.h"
#include "core/sim/scenario/answer_json.h"

#define MARGIN_METRES     3.0f
#define EMPTY_VIEW_METRES 20.0f /* of a line that meets nothing and passes nobody */

enum { MOST_BYSTANDERS = 64 };

/* What the close-up looks at: the first victim, the near miss, or else the last hit. */
static rsv_vec3 focus_of(const explain_findings *findings)
{
    const sim_scenario_answer *answer = &findings->answer;
    const explain_path *path = &findings->path;
    float metre = findings->scenario->units_per_metre;
    for (uint32_t i = 0; i < answer->hit_count; i++)
        if (answer->hits[i].flags & RSV_HIT_CHARACTER)
            return answer->hits[i].point;
    if (findings->nearest.is_found && findings->nearest.gap.distance < MARGIN_METRES * metre)
        return findings->nearest.gap.on_path;
    if (findings->passed.is_found)
        return findings->passed.gap.on_path;
    if (answer->hit_count > 0)
        return answer->hits[answer->hit_count - 1].point;
    return rsv_vec3_along(path->origin, path->direction,
                          fminf(path->length, EMPTY_VIEW_METRES * metre));
}

/* The stretch of the world that the picture is cut from. */
static explain_path stage_of(const explain_findings *findings, rsv_vec3 focus)
{
    const sim_scenario_answer *answer = &findings->answer;
    bool is_shot = findings->query->kind == SIM_SCENARIO_SHOT;
    rsv_vec3 start = is_shot ? findings->query->shot.camera : findings->path.origin;
    explain_path stage = {start, findings->path.direction, INFINITY};
    float length = explain_path_progress(&stage, focus);
    /* A miss may fly on for hundreds of metres, which would leave the picture all empty. */
    float most = 2.0f * length + MARGIN_METRES * findings->scenario->units_per_metre;
    for (uint32_t i = 0; i < answer->hit_count; i++) {
        float progress = explain_path_progress(&stage, answer->hits[i].point);
        if (!findings->is_miss || progress <= most)
            length = fmaxf(length, progress);
    }
    stage.length = findings->query->kind == SIM_SCENARIO_SIGHT ? findings->path.length : length;
    return stage;
}

static json_t *line_json(const char *name, rsv_vec3 origin, rsv_vec3 direction, float length)
{
    rsv_vec3 end = rsv_vec3_along(origin, direction, fminf(length, RSV_MAX_COORDINATE));
    return json_pack("{sssoso}", "name", name, "from", sim_json_vec3(origin), "to",
                     sim_json_vec3(end));
}

static json_t *traces_json(const explain_findings *findings)
{
    static const char *const NAMES[RSV_TRACE_COUNT] = {"hand", "camera", "weapon"};
    const explain_path *path = &findings->path;
    if (findings->query->kind != SIM_SCENARIO_SHOT)
        return json_pack("[o]", line_json("ray", path->origin, path->direction, path->length));
    json_t *list = json_array();
    for (int i = 0; i < RSV_TRACE_COUNT; i++) {
        const rsv_shot_trace *trace = &findings->answer.traces[i];
        if (trace->ran)
            list = sim_json_append(
                list, line_json(NAMES[i], trace->origin, trace->direction, trace->distance));
    }
    const rsv_shot_result *shot = &findings->answer.shot;
    if (shot->verdict == RSV_VERDICT_NONE)
        return list;
    rsv_vec3 flight = rsv_vec3_sub(shot->tracer_end, shot->origin);
    return sim_json_append(list, line_json("flight", shot->origin, flight, 1.0f));
}

static json_t *hitboxes_json(const sim_scenario *scenario, rsv_body_id id, rsv_time time)
{
    placed_body body;
    explain_place(scenario, id, time, &body);
    json_t *list = json_array();
    for (uint32_t i = 0; i < body.location.hitbox_count; i++)
        list = sim_json_append(list, sim_scenario_hitbox_json(scenario, &body.hitboxes[i]));
    return list;
}

/* The hitbox that was hit or most nearly so, or -1. */
static json_int_t marked_hitbox(const explain_findings *findings, rsv_body_id id)
{
    for (uint32_t i = 0; i < findings->answer.hit_count; i++)
        if (rsv_body_id_equal(findings->answer.hits[i].body, id))
            return findings->answer.hits[i].primitive;
    bool is_nearest = findings->nearest.is_found && rsv_body_id_equal(findings->nearest.body, id);
    return is_nearest ? (json_int_t)findings->nearest.hitbox : -1;
}

static bool would_be_hit(const explain_findings *findings, rsv_body_id id)
{
    return findings->other.is_found && rsv_body_id_equal(findings->other.hit.body, id);
}

static json_t *character_json(const explain_findings *findings, rsv_body_id id)
{
    const sim_scenario *scenario = findings->scenario;
    return json_pack("{sssbsIsososo}", "name", phrase_body(scenario, id).text, "isShooter",
                     rsv_body_id_equal(id, findings->shooter), "marked",
                     marked_hitbox(findings, id), "then",
                     hitboxes_json(scenario, id, explain_time_of(findings, id)), "now",
                     hitboxes_json(scenario, id, rsv_world_now(scenario->world)), "other",
                     would_be_hit(findings, id) ? hitboxes_json(scenario, id, findings->other.time)
                                                : json_array());
}

static bool stands_near(const explain_findings *findings, rsv_body_id id, const explain_path *stage,
                        float margin)
{
    placed_body body;
    uint32_t hitbox = 0;
    return explain_place(findings->scenario, id, explain_time_of(findings, id), &body) &&
           explain_gap_to_body(stage, &body, &hitbox).distance <= margin;
}

static json_t *characters_json(const explain_findings *findings, const explain_path *stage,
                               float margin)
{
    json_t *list = json_array();
    uint32_t bystanders = 0;
    for (uint32_t i = 0; i < findings->scenario->body_count; i++) {
        rsv_body_id id = findings->scenario->bodies[i].id;
        if (findings->scenario->bodies[i].mesh)
            continue;
        bool has_role = rsv_body_id_equal(id, findings->shooter) || would_be_hit(findings, id) ||
                        marked_hitbox(findings, id) >= 0;
        if (has_role ||
            (stands_near(findings, id, stage, margin) && bystanders++ < MOST_BYSTANDERS))
            list = sim_json_append(list, character_json(findings, id));
    }
    return list;
}

static json_t *gap_json(const explain_findings *findings)
{
    const explain_gap *gap = &findings->nearest.gap;
    if (!findings->nearest.is_found || gap->distance == 0.0f || findings->answer.shot.blocked)
        return json_null();
    return json_pack("{sososs}", "from", sim_json_vec3(gap->on_path), "to",
                     sim_json_vec3(gap->on_hitbox), "label",
                     phrase_length(findings->scenario, gap->distance).text);
}

json_t *explain_picture(const explain_findings *findings)
{
    if (findings->answer.result.status != RSV_OK)
        return json_null();
    float metre = findings->scenario->units_per_metre;
    float margin = MARGIN_METRES * metre;
    rsv_vec3 focus = focus_of(findings);
    explain_path stage = stage_of(findings, focus);
    json_t *hits = json_array();
    for (uint32_t i = 0; i < findings->answer.hit_count; i++)
        hits = sim_json_append(hits, sim_json_vec3(findings->answer.hits[i].point));

    json_t *json =
        json_pack("{soso}", "metre", sim_json_float(metre), "margin", sim_json_float(margin));
    json = sim_json_set(json, "stage",
                        line_json("stage", stage.origin, stage.direction, stage.length));
    json = sim_json_set(json, "focus", sim_json_vec3(focus));
    json = sim_json_set(json, "traces", traces_json(findings));
    json = sim_json_set(json, "hits", hits);
    json = sim_json_set(json, "gap", gap_json(findings));
    json = sim_json_set(json, "characters", characters_json(findings, &stage, margin));
    return sim_json_set(json, "scenery", explain_scenery(findings, &stage, 2.0f * margin));
}
