#include "core/cli/explain/blocker.h"

/* One for each bit of a float's fraction. */
enum { BISECTIONS = 23 };

explain_blocker explain_blocker_at(const rsv_hit *hit)
{
    return (explain_blocker){
        .is_found = true, .point = hit->point, .body = hit->body, .primitive = hit->primitive};
}

static bool cast_for_blocker(const rsv_world *world, const sim_engine *engine,
                             const sim_scenario_query *cast, explain_blocker *blocker,
                             sim_error *error)
{
    sim_scenario_query closest = *cast;
    closest.mode = RSV_CAST_CLOSEST;
    sim_scenario_answer answer;
    if (!sim_scenario_ask(world, engine, &closest, 1, &answer, error))
        return false;
    if (answer.hit_count > 0)
        *blocker = explain_blocker_at(&answer.hits[0]);
    sim_scenario_answers_free(&answer, 1);
    return true;
}

/* Rays pass through occluders, so only shorter lines of sight can tell where one begins. */
static bool bisect_sight(const rsv_world *world, const sim_engine *engine,
                         const sim_scenario_query *query, rsv_vec3 *first_hidden, sim_error *error)
{
    sim_scenario_query shorter = *query;
    rsv_vec3 seen = query->line.from;
    *first_hidden = query->line.to;
    for (int step = 0; step < BISECTIONS; step++) {
        shorter.line.to = rsv_vec3_scale(rsv_vec3_add(seen, *first_hidden), 0.5f);
        sim_scenario_answer answer;
        if (!sim_scenario_ask(world, engine, &shorter, 1, &answer, error))
            return false;
        *(answer.result.hit_count > 0 ? first_hidden : &seen) = shorter.line.to;
        sim_scenario_answers_free(&answer, 1);
    }
    return true;
}

bool explain_find_blocker(const rsv_world *world, const sim_engine *engine,
                          const sim_scenario_query *query, explain_blocker *blocker,
                          sim_error *error)
{
    if (query->kind != SIM_SCENARIO_SIGHT)
        return cast_for_blocker(world, engine, query, blocker, error);

    const rsv_line *line = &query->line;
    *blocker = (explain_blocker){.is_found = true, .is_occluder = true};
    if (!bisect_sight(world, engine, query, &blocker->point, error))
        return false;
    rsv_vec3 span = rsv_vec3_sub(line->to, line->from);
    float length = rsv_vec3_length(span);
    /* The ray goes a little further, or rounding could end it just short of the same surface. */
    float rounding = 1e-5f * (length + rsv_vec3_length(line->from));
    rsv_ray ray = {.origin = line->from,
                   .direction = length > 0.0f ? span : rsv_vec3_make(0.0f, 0.0f, 1.0f),
                   .reach = rsv_vec3_distance(line->from, blocker->point) + rounding,
                   .time = line->time,
                   .filter = line->filter};
    sim_scenario_query cast = {.kind = SIM_SCENARIO_RAY, .time = ray.time, .ray = ray};
    return cast_for_blocker(world, engine, &cast, blocker, error);
}

bool explain_find_hider(const rsv_world *world, const sim_engine *engine,
                        const rsv_visibility_query *query, const rsv_visibility_result *result,
                        explain_blocker *blocker, sim_error *error)
{
    sim_scenario_query sight = {.kind = SIM_SCENARIO_SIGHT,
                                .time = query->time,
                                .line = {result->from, result->to, query->time, query->filter}};
    sight.line.filter.ignore_kinds |=
        RSV_KIND_CHARACTER | (query->flags & RSV_VISIBILITY_OCCLUDERS ? 0u : RSV_KIND_OCCLUDER);
    return rsv_body_id_equal(result->hider, (rsv_body_id){0}) ||
           explain_find_blocker(world, engine, &sight, blocker, error);
}
