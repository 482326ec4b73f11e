#include "core/shot/flight.h"

#include "core/base/sized.h"
#include "core/query/hit.h"

/* Each function that takes a hit returns whether the flight goes on. */

static rsv_material_rule material_rule(const rsv_shot_rules *rules, const rsv_hit *hit)
{
    if (hit->material >= rules->material_count)
        return (rsv_material_rule){0};
    rsv_material_rule room;
    return *SIZED_READ(rsv_material_rule, rules->materials, rules->material_size, hit->material,
                       &room);
}

bool rsv_flight_meets_target(const rsv_hit *hit, const rsv_hit *target)
{
    if (hit->body.index != target->body.index)
        return false;
    const float size = vec3_largest(target->point) + target->distance + hit->distance;
    const float gap = rsv_vec3_dot(rsv_vec3_sub(target->point, hit->point), hit->normal);
    return hit->primitive == target->primitive ||
           (fabsf(gap) <= size * 0x1p-21f &&
            fabsf(rsv_vec3_dot(hit->normal, target->normal)) > 0.9999f);
}

/* Whether the camera's flight has already dealt with this: a victim, its target, or scenery like
 * that which it pierced. */
static bool camera_dealt_with(const flight *camera, const rsv_hit *hit)
{
    for (uint32_t i = 0; i < camera->count; i++) {
        const rsv_hit *seen = flight_surface(camera, i);
        if (seen->body.index != hit->body.index)
            continue;
        const bool pierced = i + 1 < camera->count || !camera->stopped;
        if ((hit->flags & RSV_HIT_CHARACTER) || (pierced && seen->material == hit->material))
            return true;
    }
    return camera->count > 0 && rsv_flight_meets_target(hit, flight_last_hit(camera));
}

static bool pass_character(flight *f)
{
    f->share *= f->rules->character_multiplier;
    return f->pierced++ < f->rules->pierce && f->share > 0;
}

/* Leaves the latest wall of this body that is still open, and pays for its thickness. A shot that
 * cannot pay ended in that wall, and one that can is still stopped by a back face of a material
 * that stops shots. With no such wall, the back face is a sheet of its own. */
static bool pass_back_face(flight *f, rsv_hit *back)
{
    for (uint32_t i = f->count - 1; i-- > 0;) {
        rsv_hit *front = flight_surface(f, i);
        if (front->body.index != back->body.index || (front->flags & RSV_HIT_BACK_FACE) ||
            front->exit_distance != front->distance)
            continue;
        const float thickness = back->distance - front->distance;
        front->exit_distance = back->distance;
        f->share *= greatest(1 - material_rule(f->rules, front).loss_per_unit * thickness, 0);
        if (f->share == 0)
            f->count = i + 1;
        back->share = f->share;
        if (material_rule(f->rules, back).multiplier == 0)
            return false;
        back->flags |= SURFACE_WAY_OUT;
        return f->share > 0;
    }
    f->share *= material_rule(f->rules, back).multiplier;
    return f->share > 0;
}

static bool pass_scenery(flight *f, rsv_hit *hit)
{
    if (hit->flags & RSV_HIT_BACK_FACE)
        return pass_back_face(f, hit);
    f->share *= material_rule(f->rules, hit).multiplier;
    return f->share > 0;
}

static bool take_hit(const rsv_world *world, flight *f)
{
    trace *t = &f->trace;
    const float distance = t->probe.ray.end;
    if (distance > f->blind_from && distance < f->blind_to && !t->from->figure) {
        t->scenery_from = f->blind_to;
        return true;
    }
    for (uint32_t i = 0; i < f->count; i++)
        if (rsv_hit_repeats(world, t, flight_surface(f, i)))
            return true;
    rsv_hit *hit = flight_surface(f, f->count);
    rsv_hit_describe(world, t, hit);
    if (f->checks && camera_dealt_with(f->checks, hit))
        return true;
    hit->share = f->share;
    f->count++;
    if (f->checks || (f->ahead_of && !lies_ahead(hit->point, *f->ahead_of, t->probe.ray.direction)))
        return false;
    if (!(t->from->figure ? pass_character(f) : pass_scenery(f, hit)))
        return false;
    f->truncated = f->count == RSV_MAX_SHOT_SURFACES;
    return !f->truncated;
}

void rsv_fly(const query_run *run, bvh_wave *flights)
{
    while (flights->count > 0) {
        rsv_trace(run, flights, false);
        rsv_hit_collect(run->world, flights);
        const size_t count = flights->count;
        flights->count = 0;
        for (uint32_t i = 0; i < count; i++) {
            flight *f = (flight *)trace_of(flights->probes[i]);
            f->stopped = !take_hit(run->world, f);
            if (!f->stopped) {
                trace_resume(&f->trace, f->reach);
                wave_add(flights, &f->trace.probe);
            }
        }
    }
}
