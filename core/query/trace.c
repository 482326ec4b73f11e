/* The narrow phase of a trace: meetings become hits, and the least hit is kept. */
#include "core/query/trace.h"

#include "core/query/meet.h"
#include "core/query/scratch.h"

void rsv_trace_into_mesh(const rsv_world *world, const bvh_meeting *meeting, float start,
                         bvh_probe *local)
{
    const body_record *body = &world->bodies[meeting->from->body];
    const rsv_vec3 s = body->scale;
    bvh_ray ray = meeting->probe->ray;
    ray.start = start;
    if (!state_of(meeting->from)->plain) {
        rsv_transform root =
            rsv_transform_blend(meeting->from->root, meeting->to->root, meeting->fraction);
        rsv_vec3 origin = rsv_transform_point_inverse(root, ray.origin);
        rsv_vec3 way = rsv_quat_rotate_inverse(root.rotation, ray.direction);
        ray.origin = (rsv_vec3){origin.x / s.x, origin.y / s.y, origin.z / s.z};
        ray.direction = (rsv_vec3){way.x / s.x, way.y / s.y, way.z / s.z};
    }
    const float radius = meeting->probe->radius;
    local->ray = ray;
    local->swell = radius > 0
                       ? (rsv_vec3){radius / fabsf(s.x), radius / fabsf(s.y), radius / fabsf(s.z)}
                       : (rsv_vec3){0, 0, 0};
    local->radius = radius;
    local->scale = &body->scale;
    local->root = body->mesh->root;
}

/* Of a float that is not negative. */
BVH_INLINE float next_up(float x)
{
    uint32_t bits;
    memcpy(&bits, &x, sizeof bits);
    bits++;
    memcpy(&x, &bits, sizeof x);
    return x;
}

/* Where a ray's search of one mesh starts, so that it finds nothing that it has passed. */
BVH_INLINE float ray_start(const rsv_world *world, const trace *t, uint32_t body)
{
    float start = t->probe.ray.start;
    if (body + 1 == t->first_body)
        start += merge_tolerance(t, &world->bodies[body], start);
    return greatest(body < t->first_body ? next_up(start) : start, t->scenery_from);
}

/* Keeps a body's hit, which is not beyond the trace's end, if it is the least that is not passed.
 */
BVH_INLINE bool keep(const bvh_meeting *meeting, float distance, bool any)
{
    trace *t = trace_of(meeting->probe);
    bvh_ray *ray = &t->probe.ray;
    const uint32_t body = meeting->from->body;
    if (distance < ray->start || (distance == ray->start && body < t->first_body) ||
        (distance == ray->end && body > t->body))
        return false;
    t->body = body;
    t->from = meeting->from;
    t->to = meeting->to;
    t->fraction = meeting->fraction;
    ray->end = any ? -1 : distance;
    return true;
}

BVH_INLINE void take_triangle(trace *t, bvh_mesh_hit hit)
{
    t->contact.distance = hit.distance;
    t->contact.primitive = hit.primitive;
    t->probe.hit.triangle = hit.triangle;
}

/* The ground is in the world's frame, so a ray that has just set out walks it as it is. */
static void trace_ground(const query_run *run, const body_record *body, bvh_wave *traces,
                         void *context)
{
    const bool any = *(bool *)context;
    if (body->mesh->backend)
        return;
    bvh_wave fresh;
    size_t fresh_count = 0, declined = 0;
    for (size_t i = 0; i < traces->count; i++) {
        bvh_probe *probe = traces->probes[i];
        probe->root = body->mesh->root;
        if (trace_of(probe)->first_body == 0 && trace_of(probe)->body == NO_INDEX &&
            probe->radius == 0)
            fresh.probes[fresh_count++] = probe;
        else
            traces->probes[declined++] = probe;
    }
    fresh.count = fresh_count;
    traces->count = declined;
    run->world->kernels->trace_meshes(&run->scratch->mesh_walk, &fresh,
                                      any ? BVH_ANY : BVH_CLOSEST);
    const bvh_stance *stance = &body->rest.stance;
    for (size_t i = 0; i < fresh_count; i++) {
        trace *t = trace_of(fresh.probes[i]);
        t->body = t->probe.hit.primitive == BVH_NO_PRIMITIVE ? NO_INDEX : stance->body;
        t->from = t->to = stance;
        t->fraction = 0;
        take_triangle(t, t->probe.hit);
    }
}

/* One call of the back end for each run of probes in the same mesh. */
static void trace_by_backend(const rsv_world *world, const bvh_meeting *const *meetings,
                             const bvh_wave *locals, bool any)
{
    bvh_ray rays[BVH_LANES];
    bvh_backend_hit hits[BVH_LANES];
    for (uint32_t first = 0, end = 0; first < locals->count; first = end) {
        const rsv_mesh *mesh = world->bodies[meetings[first]->from->body].mesh;
        for (; end < locals->count && locals->probes[end]->root == mesh->root; end++)
            rays[end] = locals->probes[end]->ray;
        mesh->backend->trace(mesh->backend_scene, rays + first, end - first, any, hits + first);
        for (uint32_t i = first; i < end; i++) {
            if (hits[i].primitive != BVH_NO_PRIMITIVE && keep(meetings[i], hits[i].distance, any)) {
                trace *t = trace_of(meetings[i]->probe);
                take_triangle(t, (bvh_mesh_hit){hits[i].distance, hits[i].primitive, {NULL}});
                t->contact.normal = hits[i].normal;
            }
        }
    }
}

static void trace_meshes(const query_run *run, const meeting_list *list, void *context)
{
    const rsv_world *world = run->world;
    const bool any = *(bool *)context;
    bvh_probe locals[BVH_LANES];
    const bvh_meeting *foreign_meetings[BVH_LANES];
    bvh_wave rays, sweeps, foreign;
    rays.count = sweeps.count = foreign.count = 0;
    for (uint32_t i = 0; i < list->count; i++) {
        const bvh_meeting *meeting = &list->meetings[i];
        const uint32_t body = meeting->from->body;
        /* A sweep meets a body once, so it looks for the first contact even when it is past it. */
        const bool is_ray = meeting->probe->radius == 0;
        const float start = is_ray ? ray_start(world, trace_of(meeting->probe), body) : 0;
        locals[i].hit.primitive = BVH_NO_PRIMITIVE;
        if (start > meeting->probe->ray.end)
            continue;
        rsv_trace_into_mesh(world, meeting, start, &locals[i]);
        foreign_meetings[foreign.count] = meeting;
        wave_add(!is_ray                             ? &sweeps
                 : world->bodies[body].mesh->backend ? &foreign
                                                     : &rays,
                 &locals[i]);
    }
    const bvh_mesh_mode mode = any ? BVH_ANY : BVH_CLOSEST;
    world->kernels->aim_probes(&rays);
    world->kernels->aim_probes(&sweeps);
    world->kernels->trace_meshes(&run->scratch->mesh_walk, &rays, mode);
    world->kernels->sweep_meshes(&run->scratch->mesh_walk, &sweeps, mode);
    trace_by_backend(world, foreign_meetings, &foreign, any);
    for (uint32_t i = 0; i < list->count; i++) {
        const bvh_mesh_hit *hit = &locals[i].hit;
        if (hit->primitive != BVH_NO_PRIMITIVE && keep(&list->meetings[i], hit->distance, any))
            take_triangle(trace_of(list->meetings[i].probe), *hit);
    }
}

static void trace_figures(const query_run *run, const meeting_list *list, void *any)
{
    bvh_contact contacts[BVH_LANES];
    run->world->kernels->trace_figures(list->meetings, list->count, contacts);
    for (uint32_t i = 0; i < list->count; i++) {
        const bvh_meeting *meeting = &list->meetings[i];
        if (contacts[i].primitive != BVH_NO_PRIMITIVE &&
            keep(meeting, contacts[i].distance, *(bool *)any)) {
            trace_of(meeting->probe)->contact = contacts[i];
            prefetch(&run->world->bodies[meeting->from->body]);
        }
    }
}

void rsv_trace(const query_run *run, const bvh_wave *traces, bool any)
{
    if (traces->count > 0)
        rsv_meet_bodies(run, traces,
                        &(meet_handlers){trace_meshes, trace_figures, trace_ground, &any});
}

void rsv_trace_merge(const query_run *run, const bvh_wave *traces)
{
    bvh_probe locals[BVH_LANES];
    bvh_wave crossings;
    crossings.count = 0;
    for (size_t i = 0; i < traces->count; i++) {
        const trace *t = trace_of(traces->probes[i]);
        locals[i].hit.primitive = BVH_NO_PRIMITIVE;
        if (t->body == NO_INDEX || t->from->figure || t->probe.radius > 0 ||
            !t->probe.hit.triangle.first)
            continue;
        const float distance = t->probe.ray.end;
        rsv_trace_into_mesh(run->world, &(bvh_meeting){t->fraction, t->from, t->to, &t->probe},
                            distance, &locals[i]);
        locals[i].ray.end += merge_tolerance(t, &run->world->bodies[t->body], distance);
        wave_add(&crossings, &locals[i]);
    }
    run->world->kernels->aim_probes(&crossings);
    run->world->kernels->trace_meshes(&run->scratch->mesh_walk, &crossings, BVH_LOWEST);
    for (size_t i = 0; i < traces->count; i++)
        if (locals[i].hit.primitive != BVH_NO_PRIMITIVE)
            take_triangle(trace_of(traces->probes[i]), locals[i].hit);
}
