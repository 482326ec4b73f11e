#include "core/cli/explain/explanation.h"

static bool names_a_body(rsv_body_id id)
{
    return !rsv_body_id_equal(id, (rsv_body_id){0});
}

static double degrees(float angle)
{
    return (double)(angle / RSV_DEGREE);
}

static void tell_shooter(explanation *story, const rsv_shot *shot)
{
    const sim_scenario *scenario = story->scenario;
    phrase own_time = phrase_time(story->findings->shooter_time);
    if (names_a_body(shot->carrier))
        tell(story, "Carrier", "%s was met as it stood at the shooter's own time, %s.",
             phrase_body(scenario, shot->carrier).text, own_time.text);
    if (names_a_body(shot->cover))
        tell(story, "Cover", "The shot was let through %s, the shooter's cover.",
             phrase_body(scenario, shot->cover).text);
    if (shot->spread > 0.0f) {
        rsv_vec3 aim = rsv_vec3_unit(shot->aim);
        rsv_vec3 turned = rsv_spread(shot->aim, shot->spread, shot->seed, shot->pellet);
        float angle =
            rsv_atan2(rsv_vec3_length(rsv_vec3_cross(aim, turned)), rsv_vec3_dot(aim, turned));
        tell(story, "Spread", "Spread turned pellet %u by %.2f degrees, of at most %.2f.",
             shot->pellet, degrees(angle), degrees(shot->spread));
    }
}

static void tell_distance_breach(explanation *story, const char *what, rsv_vec3 point, float limit)
{
    const explain_findings *findings = story->findings;
    placed_body shooter;
    explain_place(story->scenario, findings->shooter, findings->shooter_time, &shooter);
    float distance = rsv_vec3_distance(point, shooter.location.middle);
    tell(story, "Breach", "The %s was %s from the middle of the shooter's body; the limit is %s.",
         what, phrase_length(story->scenario, distance).text,
         phrase_length(story->scenario, limit).text);
}

static void tell_breaches(explanation *story, const rsv_shot *shot, const rsv_shot_rules *rules)
{
    uint32_t breaches = story->findings->answer.shot.breaches;
    if (breaches & RSV_BREACH_REWIND)
        tell(story, "Breach", "The shot asked for a rewind beyond the limit of %s.",
             phrase_ticks(rules->max_rewind).text);
    if (breaches & RSV_BREACH_HAND)
        tell_distance_breach(story, "hand", shot->hand, rules->max_hand_distance);
    if (breaches & RSV_BREACH_MUZZLE)
        tell_distance_breach(story, "muzzle", shot->muzzle, rules->max_muzzle_distance);
    if (breaches & RSV_BREACH_CAMERA)
        tell_distance_breach(story, "camera", shot->camera, rules->max_camera_distance);
    if (breaches & RSV_BREACH_CAMERA_HIDDEN)
        tell(story, "Breach", "Scenery stood between the shooter's body and the camera.");
    if (breaches & RSV_BREACH_NO_SHOOTER)
        tell(story, "Breach",
             "The rules check against the shooter's body, which was not there at %s.",
             phrase_time(story->findings->shooter_time).text);
}

static void tell_trace(explanation *story, const char *topic, const char *route, uint32_t which)
{
    const sim_scenario *scenario = story->scenario;
    const rsv_shot_trace *trace = &story->findings->answer.traces[which];
    if (!trace->ran)
        tell(story, topic, "Not run.");
    else if (!names_a_body(trace->body))
        tell(story, topic, "%s: clear for %s.", route, phrase_length(scenario, trace->reach).text);
    else
        tell(story, topic, "%s: met %s after %s.", route,
             phrase_surface(story->findings, trace->body, trace->primitive).text,
             phrase_length(scenario, trace->distance).text);
}

static phrase flight_rule(const explanation *story, const rsv_shot_rules *rules)
{
    bool is_blocked = story->findings->answer.shot.blocked != RSV_BLOCKED_NONE;
    phrase ignored = {""};
    if (isfinite(rules->corner_from) && isfinite(rules->corner_short))
        ignored =
            phrase_of(" Scenery over %s from the muzzle and %s short of the target is ignored.",
                      phrase_length(story->scenario, rules->corner_from).text,
                      phrase_length(story->scenario, rules->corner_short).text);
    return phrase_of("The shot flew from the muzzle %s.%s",
                     is_blocked ? "toward the target, and scenery stopped it short"
                                : "through the target, and what it met was hit",
                     ignored.text);
}

static phrase deciding_rule(const explanation *story, const rsv_shot_rules *rules)
{
    switch (story->findings->answer.shot.verdict) {
    case RSV_VERDICT_HAND:
        return phrase_of("What lies between hand and muzzle is the whole result, so that no barrel "
                         "is pushed through anything.");
    case RSV_VERDICT_CAMERA:
        return phrase_of("Nothing was in the weapon's way, so the camera's result stands.");
    case RSV_VERDICT_WEAPON:
        return phrase_of("Something was in the weapon's way within %s of the muzzle, and it "
                         "replaces what the camera saw.",
                         phrase_length(story->scenario, rules->weapon_reach).text);
    case RSV_VERDICT_MUZZLE:
        return flight_rule(story, rules);
    case RSV_VERDICT_BYSTANDER:
        return phrase_of("The muzzle's line met a character while the crosshair was on none. That "
                         "bystander is spared, and the camera's result stands.");
    case RSV_VERDICT_TARGET_BEHIND:
        return phrase_of("What the camera met was not ahead of the muzzle. No shot goes backward, "
                         "so this one flew from the muzzle along the aim.");
    case RSV_VERDICT_TOO_STEEP:
        return phrase_of(
            "The way to the target was more than %.3g degrees off the aim, so the shot "
            "flew toward the far end of the camera's range.",
            degrees(rules->max_angle));
    default:
        return phrase_of("Under these rules a shot with a breach is void, and hits nothing.");
    }
}

static const char *weapon_route(rsv_verdict verdict)
{
    if (verdict == RSV_VERDICT_TARGET_BEHIND)
        return "From the muzzle along the aim";
    return verdict == RSV_VERDICT_TOO_STEEP ? "From the muzzle toward the end of the range"
                                            : "From the muzzle toward the target";
}

void tell_shot(explanation *story)
{
    const sim_scenario_query *query = story->findings->query;
    tell_shooter(story, &query->shot);
    tell_breaches(story, &query->shot, &query->rules);
    tell_trace(story, "Hand trace", "From the hand to the muzzle", RSV_TRACE_HAND);
    tell_trace(story, "Camera trace", "From the camera along the aim", RSV_TRACE_CAMERA);
    tell_trace(story, "Weapon trace", weapon_route(story->findings->answer.shot.verdict),
               RSV_TRACE_WEAPON);
    tell(story, "Rule", "%s", deciding_rule(story, &query->rules).text);
}
