#include "core/shot/path.h"

#include "core/base/sized.h"
#include "core/query/hit.h"
#include "core/query/trace.h"

/* Each function that takes a hit returns whether the path goes on. */

static rsv_material_rule material_rule(const rsv_shot_rules *rules, const rsv_hit *hit)
{
    if (hit->material >= rules->material_count)
        return (rsv_material_rule){0};
    rsv_material_rule room;
    return *SIZED_READ(rsv_material_rule, rules->materials, rules->material_size, hit->material,
                       &room);
}

bool rsv_path_meets_target(const rsv_hit *hit, const rsv_hit *target)
{
    if (hit->body.index != target->body.index)
        return false;
    const float size = vec3_largest(target->point) + target->distance + hit->distance;
    const float gap = rsv_vec3_dot(rsv_vec3_sub(target->point, hit->point), hit->normal);
    return hit->primitive == target->primitive ||
           (fabsf(gap) <= size * 0x1p-21f &&
            fabsf(rsv_vec3_dot(hit->normal, target->normal)) > 0.9999f);
}

/* One of a set's paths. */
typedef struct path {
    path_set *set;
    size_t ray;
    path_end *end;
    path_walker *walker;
} path;

static rsv_hit *surface_of(const path *p, size_t index)
{
    return (rsv_hit *)path_surface(p->set, p->ray, index);
}

/* Whether the camera's path has already dealt with this: a victim, its target, or scenery like that
 * which it penetrated. */
static bool camera_dealt_with(const path_set *paths, size_t camera, const rsv_hit *hit)
{
    const path_end end = paths->ends[camera];
    for (uint32_t i = 0; i < end.count; i++) {
        const rsv_hit *seen = path_surface(paths, camera, i);
        if (seen->body.index != hit->body.index)
            continue;
        const bool penetrated = i + 1 < end.count || !end.stopped;
        if ((hit->flags & RSV_HIT_CHARACTER) || (penetrated && seen->material == hit->material))
            return true;
    }
    return end.count > 0 && rsv_path_meets_target(hit, path_last_hit(paths, camera));
}

static bool pass_character(path_walker *walker)
{
    walker->share *= walker->rules->character_multiplier;
    return walker->pierced++ < walker->rules->pierce && walker->share > 0;
}

static bool pass_surface(path_walker *walker, const rsv_hit *hit)
{
    walker->share *= material_rule(walker->rules, hit).multiplier;
    return walker->share > 0;
}

/* Leaves the latest wall of this body that is still open, and pays for its thickness. A shot that
 * cannot pay ended in that wall, and one that can is still stopped by a back face of a material
 * that stops shots. With no such wall, the back face is a sheet of its own. */
static bool pass_back_face(const path *p, rsv_hit *back)
{
    path_walker *walker = p->walker;
    for (uint32_t i = p->end->count - 1u; i-- > 0;) {
        rsv_hit *front = surface_of(p, i);
        if (front->body.index != back->body.index || (front->flags & RSV_HIT_BACK_FACE) ||
            front->exit_distance != front->distance)
            continue;
        const float thickness = back->distance - front->distance;
        front->exit_distance = back->distance;
        walker->share *=
            greatest(1 - material_rule(walker->rules, front).loss_per_unit * thickness, 0);
        if (walker->share == 0)
            p->end->count = (uint8_t)(i + 1);
        back->share = walker->share;
        if (material_rule(walker->rules, back).multiplier == 0)
            return false;
        back->flags |= SURFACE_WAY_OUT;
        return walker->share > 0;
    }
    return pass_surface(walker, back);
}

static bool pass(const path *p, rsv_hit *hit)
{
    if (hit->flags & RSV_HIT_CHARACTER)
        return pass_character(p->walker);
    return hit->flags & RSV_HIT_BACK_FACE ? pass_back_face(p, hit) : pass_surface(p->walker, hit);
}

static bool repeats(const tracer *t, const path *p)
{
    for (uint32_t i = 0; i < p->end->count; i++)
        if (hit_repeats(t, &t->hits[p->ray], surface_of(p, i)))
            return true;
    return false;
}

static bool is_in_blind_stretch(const path_walker *walker, const rsv_hit *hit)
{
    return hit->distance > walker->blind_from && hit->distance < walker->blind_to &&
           !(hit->flags & RSV_HIT_CHARACTER);
}

static bool lies_ahead(rsv_vec3 point, rsv_vec3 of, rsv_vec3 direction)
{
    return rsv_vec3_dot(rsv_vec3_sub(point, of), direction) > 0;
}

static bool take_hit(const tracer *t, const path *p, const rsv_hit *found)
{
    const path_walker *walker = p->walker;
    const bool checks = walker->checks != NO_INDEX;
    if (is_in_blind_stretch(walker, found) || repeats(t, p) ||
        (checks && camera_dealt_with(p->set, walker->checks, found)))
        return true;
    rsv_hit *hit = surface_of(p, p->end->count++);
    if (hit != found)
        *hit = *found;
    hit->share = walker->share;
    if (checks ||
        (walker->ahead_of &&
         !lies_ahead(hit->point, *walker->ahead_of, ray_direction(t, p->ray))) ||
        !pass(p, hit))
        return false;
    p->end->truncated = p->end->count == RSV_MAX_SHOT_SURFACES;
    return !p->end->truncated;
}

/* Makes a path's ray go on to the next hit by distance, then body. */
static void resume(tracer *t, const path *p, const rsv_hit *last, bool has_cursor)
{
    const body_record *body = &t->world->bodies[last->body.index];
    hit_cursor *cursor = &t->cursors[p->ray];
    const float distance = last->distance, scenery_from = has_cursor ? cursor->scenery_from : 0;
    *cursor =
        (hit_cursor){distance, last->body.index, UINT32_MAX, INFINITY,
                     is_in_blind_stretch(p->walker, last) ? p->walker->blind_to : scenery_from};
    if (body->geometry == GEOMETRY_MESH)
        cursor->body_from =
            next_up(distance + merge_tolerance(ray_origin(t, p->ray), body, distance));
    ray_resume(t, p->ray, p->set->reaches[p->ray]);
}

void rsv_follow_paths(tracer *t, ray_wave *wave, path_set *paths)
{
    for (const rsv_hit *hits = paths->surfaces;; hits = paths->latest) {
        bool goes_on = false;
        FOR_EACH_RAY (ray, wave) {
            const path p = {paths, ray, &paths->ends[ray], &paths->walkers[ray]};
            p.end->stopped = !take_hit(t, &p, &hits[ray]);
            goes_on |= !p.end->stopped;
            if (p.end->stopped)
                wave_drop(wave, ray);
            else
                resume(t, &p, &hits[ray], wave->resumes);
        }
        if (!goes_on)
            return;
        wave->resumes = true;
        rsv_trace(t, wave, TRACE_CLOSEST);
        describe_wave(t, wave, paths->latest);
    }
}
