/* What a visibility query allowed for, and the line that decided it. */
#include "core/cli/explain/explanation.h"

static phrase freedom(const sim_scenario *scenario, float margin)
{
    return margin > 0.0f ? phrase_of("may move %s", phrase_length(scenario, margin).text)
                         : phrase_of("stays where it is");
}

static void tell_viewer(explanation *story, const rsv_visibility_query *query)
{
    const sim_scenario *scenario = story->scenario;
    phrase camera = phrase_of("is the camera");
    if (query->boom > 0.0f || query->shoulder > 0.0f)
        camera = phrase_of("the camera hangs up to %s behind it and %s to a side",
                           phrase_length(scenario, query->boom).text,
                           phrase_length(scenario, query->shoulder).text);
    tell(story, "Viewer", "The eye at %s %s, and %s.", phrase_point(query->eye).text,
         freedom(scenario, query->eye_margin).text, camera.text);
}

static void tell_clear_line(explanation *story, rsv_vec3 eye, const rsv_visibility_result *result)
{
    float moved = rsv_vec3_distance(eye, result->from);
    phrase start = phrase_of("the eye itself");
    if (moved > 0.0f)
        start = phrase_of("a camera at %s, %s from the eye,", phrase_point(result->from).text,
                          phrase_length(story->scenario, moved).text);
    tell(story, "Clear line", "From %s to %s, where the target is or could get to.", start.text,
         phrase_point(result->to).text);
}

static bool was_there(const explain_findings *findings)
{
    const rsv_visibility_result *result = &findings->answer.visibility;
    return result->visible || !rsv_body_id_equal(result->hider, (rsv_body_id){0});
}

phrase visibility_headline(const explain_findings *findings)
{
    const rsv_visibility_result *result = &findings->answer.visibility;
    phrase target = phrase_body(findings->scenario, findings->query->visibility.target);
    if (!was_there(findings))
        return phrase_of("%s was not there", target.text);
    if (result->visible)
        return phrase_of("%s could be seen", target.text);
    return phrase_of("%s is hidden by %s", target.text,
                     phrase_body(findings->scenario, result->hider).text);
}

void tell_visibility(explanation *story)
{
    const rsv_visibility_query *query = &story->findings->query->visibility;
    const rsv_visibility_result *result = &story->findings->answer.visibility;
    if (!was_there(story->findings))
        return;
    tell_viewer(story, query);
    tell(story, "Target", "%s %s.", phrase_body(story->scenario, query->target).text,
         freedom(story->scenario, query->target_margin).text);
    if (result->visible)
        tell_clear_line(story, query->eye, result);
    else
        tell(story, "Hidden",
             "No line was clear from any camera that was tried. That from the eye runs to %s.",
             phrase_point(result->to).text);
}
