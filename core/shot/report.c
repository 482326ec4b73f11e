#include "core/shot/report.h"

static bool first_hit_is_character(const path_set *paths, size_t ray)
{
    return paths->ends[ray].count > 0 && (path_surface(paths, ray, 0)->flags & RSV_HIT_CHARACTER);
}

static bool stopped_short_by_scenery(const volley *v, size_t lane)
{
    const path_set *paths = &v->paths;
    const size_t camera = camera_ray(v, lane), weapon = weapon_ray(v, lane);
    const rsv_hit *last = path_last_hit(paths, weapon);
    if (!paths->ends[weapon].stopped || (last->flags & RSV_HIT_CHARACTER))
        return false;
    return last->distance < v->target_distances[lane] - v->target_tolerances[lane] &&
           !(paths->ends[camera].count > 0 &&
             rsv_path_meets_target(last, path_surface(paths, camera, 0)));
}

/* Finishes the verdict of a shot whose weapon trace counts for something, and returns the ray whose
 * hits stand. */
static size_t decide(const volley *v, size_t lane, rsv_shot_result *result)
{
    const rsv_shot_rules *rules = v->rules[lane];
    const size_t camera = camera_ray(v, lane), weapon = weapon_ray(v, lane);
    if (result->verdict != RSV_VERDICT_CAMERA && result->verdict != RSV_VERDICT_MUZZLE)
        return weapon;
    if ((rules->switches & RSV_RULE_SPARE_BYSTANDERS) &&
        first_hit_is_character(&v->paths, weapon) && !first_hit_is_character(&v->paths, camera)) {
        result->verdict = RSV_VERDICT_BYSTANDER;
        return camera;
    }
    if (result->verdict == RSV_VERDICT_CAMERA)
        result->verdict = RSV_VERDICT_WEAPON;
    if (result->verdict == RSV_VERDICT_WEAPON || stopped_short_by_scenery(v, lane))
        result->blocked = RSV_BLOCKED_WEAPON;
    return weapon;
}

/* For a hit on a line that does not start at the muzzle. */
BVH_INLINE void measure_from_muzzle(rsv_hit *hit, const rsv_hit *along_line, const rsv_shot *shot)
{
    const float distance = rsv_vec3_distance(along_line->point, shot->muzzle);
    hit->exit_distance = distance + (along_line->exit_distance - along_line->distance);
    hit->distance = distance;
}

/* The shot left from `from`, and its hits lie on `ray` up to `length` along it. */
static void draw_tracer(const volley *v, size_t lane, rsv_vec3 from, size_t ray, float length)
{
    const rsv_shot *shot = v->shots[lane];
    const rsv_shot_rules *rules = v->rules[lane];
    rsv_shot_result *result = v->results[lane];
    result->tracer_start = result->tracer_bend =
        rules->tracer == RSV_TRACER_EYE ? shot->camera : from;
    result->tracer_end = ray_point(v->t, ray, length);
    if (rules->tracer == RSV_TRACER_CURVED) {
        const float abreast =
            rsv_vec3_dot(rsv_vec3_sub(from, ray_origin(v->t, ray)), ray_direction(v->t, ray));
        result->tracer_bend = ray_point(v->t, ray, least(abreast + rules->tracer_curve, length));
    }
}

static void report_hand(const volley *v, size_t lane, hit_list hits)
{
    const rsv_shot *shot = v->shots[lane];
    const rsv_hit *hit = path_surface(&v->paths, lane, 0);
    rsv_shot_result *result = v->results[lane];
    hit_list_write(hits, 0, hit);
    measure_from_muzzle(hit_list_at(hits, 0), hit, shot);
    result->hit_count = 1;
    result->verdict = RSV_VERDICT_HAND;
    result->blocked = hit->flags & RSV_HIT_CHARACTER ? RSV_BLOCKED_NONE : RSV_BLOCKED_HAND;
    result->origin = shot->hand;
    result->direction = ray_direction(v->t, lane);
    draw_tracer(v, lane, shot->hand, lane, hit->distance);
}

static void report_path(const volley *v, size_t lane, size_t ray, hit_list hits)
{
    const path_end end = v->paths.ends[ray];
    const rsv_shot *shot = v->shots[lane];
    rsv_shot_result *result = v->results[lane];
    bool truncated = end.truncated;
    for (uint32_t i = 0; i < end.count; i++) {
        const rsv_hit *surface = path_surface(&v->paths, ray, i);
        if (surface->flags & SURFACE_WAY_OUT)
            continue;
        if (result->hit_count == hits.room) {
            truncated = true;
            break;
        }
        hit_list_write(hits, result->hit_count, surface);
        if (ray == camera_ray(v, lane))
            measure_from_muzzle(hit_list_at(hits, result->hit_count), surface, shot);
        result->hit_count++;
    }
    result->flags |= truncated ? RSV_RESULT_TRUNCATED : 0;
    draw_tracer(v, lane, shot->muzzle, ray,
                end.stopped ? path_last_hit(&v->paths, ray)->distance : v->paths.reaches[ray]);
}

static void report_shot(const volley *v, size_t lane, hit_list hits)
{
    rsv_shot_result *result = v->results[lane];
    result->verdict = v->verdicts[lane];
    if (v->t->hits[lane].body != NO_INDEX)
        report_hand(v, lane, hits);
    else if (result->verdict == RSV_VERDICT_CAMERA && v->paths.ends[weapon_ray(v, lane)].count == 0)
        report_path(v, lane, camera_ray(v, lane), hits);
    else
        report_path(v, lane, decide(v, lane, result), hits);
}

void rsv_report_shots(const volley *v, const uint8_t simple[VOLLEY_GROUPS], hit_list lists)
{
    const size_t groups = v->stride / 8;
    const rsv_hit *surfaces = path_surface(&v->paths, camera_ray(v, 0), 0);
    FOR_EACH_BIT (lane, simple, groups) {
        const hit_list hits = hit_list_of(lists, lane);
        rsv_shot_result *result = v->results[lane];
        hit_list_write(hits, 0, &surfaces[lane]);
        measure_from_muzzle(hit_list_at(hits, 0), &surfaces[lane], v->shots[lane]);
        result->hit_count = 1;
        result->verdict = RSV_VERDICT_CAMERA;
        result->tracer_end = surfaces[lane].point;
    }
    uint8_t others[VOLLEY_GROUPS] = {0};
    for (size_t group = 0; group < groups; group++)
        others[group] = v->live[group] & ~simple[group];
    FOR_EACH_BIT (lane, others, groups)
        report_shot(v, lane, hit_list_of(lists, lane));
}

static rsv_shot_trace trace_record(const volley *v, size_t ray, float reach, bool has_hit)
{
    rsv_shot_trace record = {.origin = ray_origin(v->t, ray),
                             .reach = reach,
                             .direction = ray_direction(v->t, ray),
                             .distance = reach,
                             .ran = 1};
    if (has_hit) {
        const rsv_hit *first = path_surface(&v->paths, ray, 0);
        record.distance = first->distance;
        record.body = first->body;
        record.primitive = first->primitive;
    }
    return record;
}

static rsv_shot_trace path_record(const volley *v, size_t ray)
{
    return trace_record(v, ray, v->paths.reaches[ray], v->paths.ends[ray].count > 0);
}

void rsv_report_traces(const volley *v, size_t lane, rsv_shot_trace traces[RSV_TRACE_COUNT])
{
    const rsv_shot_rules *rules = v->rules[lane];
    const bool hand_hit = v->t->hits[lane].body != NO_INDEX;
    if (rules->switches & RSV_RULE_HAND_TRACE)
        traces[RSV_TRACE_HAND] = trace_record(v, lane, v->hand_reaches[lane], hand_hit);
    traces[RSV_TRACE_CAMERA] = path_record(v, camera_ray(v, lane));
    if (!hand_hit)
        traces[RSV_TRACE_WEAPON] = path_record(v, weapon_ray(v, lane));
}
