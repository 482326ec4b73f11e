/* What comes after a shot's traces: which hits stand, and the result. */
#include "core/query/hit.h"
#include "core/shot/lane.h"

static bool first_hit_is_character(const flight *f)
{
    return f->count > 0 && (flight_surface(f, 0)->flags & RSV_HIT_CHARACTER);
}

static bool stopped_short_by_scenery(const shot_lane *lane)
{
    const rsv_hit *last = flight_last_hit(&lane->weapon);
    if (!lane->weapon.stopped || (last->flags & RSV_HIT_CHARACTER))
        return false;
    const float tolerance = target_tolerance(lane->rules, lane->target, lane->target_distance);
    return last->distance < lane->target_distance - tolerance &&
           !(lane->camera.count > 0 &&
             rsv_flight_meets_target(last, flight_surface(&lane->camera, 0)));
}

/* Finishes the verdict, and returns the flight whose hits stand. */
static const flight *decide(const shot_lane *lane)
{
    rsv_shot_result *result = lane->result;
    if (result->verdict != RSV_VERDICT_CAMERA && result->verdict != RSV_VERDICT_MUZZLE)
        return &lane->weapon;
    if ((lane->rules->switches & RSV_RULE_SPARE_BYSTANDERS) &&
        first_hit_is_character(&lane->weapon) && !first_hit_is_character(&lane->camera)) {
        result->verdict = RSV_VERDICT_BYSTANDER;
        return &lane->camera;
    }
    if (result->verdict == RSV_VERDICT_MUZZLE) {
        result->blocked = stopped_short_by_scenery(lane) ? RSV_BLOCKED_WEAPON : RSV_BLOCKED_NONE;
        return &lane->weapon;
    }
    if (lane->weapon.count == 0)
        return &lane->camera;
    result->verdict = RSV_VERDICT_WEAPON;
    result->blocked = RSV_BLOCKED_WEAPON;
    return &lane->weapon;
}

BVH_INLINE void measure_from_muzzle(rsv_hit *hit, const rsv_hit *along_line, rsv_vec3 muzzle)
{
    const float distance = rsv_vec3_distance(along_line->point, muzzle);
    hit->exit_distance = distance + (along_line->exit_distance - along_line->distance);
    hit->distance = distance;
}

static void copy_hits(const shot_lane *lane, const flight *f, hit_list hits)
{
    uint32_t count = 0;
    bool truncated = f->truncated;
    for (uint32_t i = 0; i < f->count; i++) {
        const rsv_hit *surface = flight_surface(f, i);
        if (surface->flags & SURFACE_WAY_OUT)
            continue;
        if (count == hits.room) {
            truncated = true;
            break;
        }
        hit_list_write(hits, count, surface);
        if (f == &lane->camera)
            measure_from_muzzle(hit_list_at(hits, count), surface, lane->shot->muzzle);
        count++;
    }
    lane->result->hit_count = count;
    lane->result->flags |= truncated ? RSV_RESULT_TRUNCATED : 0;
}

/* The shot left from `from`, and its hits lie on `line` up to `length` along it. */
BVH_INLINE void draw_tracer(const shot_lane *lane, rsv_vec3 from, const bvh_ray *line, float length)
{
    rsv_shot_result *result = lane->result;
    const rsv_vec3 start = lane->rules->tracer == RSV_TRACER_EYE ? lane->shot->camera : from;
    result->tracer_start = result->tracer_bend = start;
    result->tracer_end = rsv_vec3_along(line->origin, line->direction, length);
    if (lane->rules->tracer == RSV_TRACER_CURVED) {
        float abreast = rsv_vec3_dot(rsv_vec3_sub(from, line->origin), line->direction);
        result->tracer_bend = rsv_vec3_along(line->origin, line->direction,
                                             least(abreast + lane->rules->tracer_curve, length));
    }
}

static void report_hand(const rsv_world *world, const shot_lane *lane, rsv_hit *hit)
{
    rsv_shot_result *result = lane->result;
    const bvh_ray *line = &lane->hand.probe.ray;
    rsv_hit_describe(world, &lane->hand, hit);
    measure_from_muzzle(hit, hit, lane->shot->muzzle);
    result->hit_count = 1;
    result->blocked = hit->flags & RSV_HIT_CHARACTER ? RSV_BLOCKED_NONE : RSV_BLOCKED_HAND;
    result->origin = line->origin;
    result->direction = line->direction;
    draw_tracer(lane, line->origin, line, line->end);
}

void rsv_shot_report(const rsv_world *world, shot_lane *lane, hit_list hits)
{
    if (!lane->weapon_ran) {
        rsv_hit hit;
        report_hand(world, lane, &hit);
        hit_list_write(hits, 0, &hit);
        return;
    }
    const flight *f = decide(lane);
    copy_hits(lane, f, hits);
    lane->result->origin = lane->shot->muzzle;
    lane->result->direction = lane->weapon.trace.probe.ray.direction;
    draw_tracer(lane, lane->shot->muzzle, &f->trace.probe.ray,
                f->stopped ? flight_last_hit(f)->distance : f->reach);
}

static rsv_shot_trace trace_record(const trace *t, float reach)
{
    return (rsv_shot_trace){.origin = t->probe.ray.origin,
                            .reach = reach,
                            .direction = t->probe.ray.direction,
                            .distance = reach,
                            .ran = 1};
}

static rsv_shot_trace flight_record(const flight *f)
{
    rsv_shot_trace record = trace_record(&f->trace, f->reach);
    if (f->count > 0) {
        record.distance = flight_surface(f, 0)->distance;
        record.body = flight_surface(f, 0)->body;
        record.primitive = flight_surface(f, 0)->primitive;
    }
    return record;
}

void rsv_shot_report_traces(const rsv_world *world, const shot_lane *lane, rsv_shot_trace *traces)
{
    if (lane->hand_ran)
        traces[RSV_TRACE_HAND] = trace_record(&lane->hand, lane->hand_reach);
    if (lane->hand.body != NO_INDEX) {
        traces[RSV_TRACE_HAND].distance = lane->hand.contact.distance;
        traces[RSV_TRACE_HAND].body = world_id(world, lane->hand.body);
        traces[RSV_TRACE_HAND].primitive = lane->hand.contact.primitive;
    }
    traces[RSV_TRACE_CAMERA] = flight_record(&lane->camera);
    if (lane->weapon_ran)
        traces[RSV_TRACE_WEAPON] = flight_record(&lane->weapon);
}
