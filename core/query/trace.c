/* The narrow phase of a trace: meetings become hits, and the least hit is kept. */
#include "core/query/trace.h"

#include "core/query/meet.h"
#include "core/query/scratch.h"

void rsv_trace_into_mesh(const rsv_world *world, const bvh_meeting *meeting, bvh_probe *local)
{
    const body_record *body = &world->bodies[meeting->from->body];
    *local = *meeting->probe;
    local->root = body->mesh->root;
    local->extent = body->mesh->extent;
    if (state_of(meeting->from)->plain)
        return;
    const rsv_vec3 s = body->scale;
    rsv_transform root =
        transform_blend(&meeting->from->root, &meeting->to->root, meeting->fraction);
    rsv_vec3 origin = transform_point_back(&root, local->ray.origin);
    rsv_vec3 way = rsv_quat_rotate(quat_inverse(root.rotation), local->ray.direction);
    local->ray.origin = (rsv_vec3){origin.x / s.x, origin.y / s.y, origin.z / s.z};
    local->ray.direction = (rsv_vec3){way.x / s.x, way.y / s.y, way.z / s.z};
    local->scale = s;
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

/* Meetings with meshes, in the meshes' frames. */
typedef struct mesh_work {
    uint32_t count;
    const bvh_meeting *meetings[BVH_LANES];
    const bvh_probe *probes[BVH_LANES];
} mesh_work;

static void trace_natively(const query_run *run, const mesh_work *work, bool any)
{
    bvh_mesh_hit hits[BVH_LANES];
    run->world->kernels->trace_meshes(&run->scratch->mesh_walk, work->probes, work->count,
                                      any ? BVH_ANY : BVH_CLOSEST, hits);
    for (uint32_t i = 0; i < work->count; i++) {
        if (hits[i].primitive != BVH_NO_PRIMITIVE &&
            keep(work->meetings[i], hits[i].distance, any)) {
            trace *t = trace_of(work->meetings[i]->probe);
            t->contact.distance = hits[i].distance;
            t->contact.primitive = hits[i].primitive;
            t->triangle = hits[i].triangle;
        }
    }
}

/* One call of the back end for each run of meetings with the same mesh. */
static void trace_by_backend(const query_run *run, const mesh_work *work, bool any)
{
    const body_record *bodies = run->world->bodies;
    bvh_ray rays[BVH_LANES];
    bvh_backend_hit hits[BVH_LANES];
    for (uint32_t first = 0, end = 0; first < work->count; first = end) {
        const rsv_mesh *mesh = bodies[work->meetings[first]->from->body].mesh;
        for (; end < work->count && bodies[work->meetings[end]->from->body].mesh == mesh; end++)
            rays[end] = work->probes[end]->ray;
        mesh->backend->trace(mesh->backend_scene, rays + first, end - first, any, hits + first);
        for (uint32_t i = first; i < end; i++) {
            if (hits[i].primitive == BVH_NO_PRIMITIVE)
                continue;
            float distance = least(greatest(hits[i].distance, rays[i].start), rays[i].end);
            if (keep(work->meetings[i], distance, any)) {
                trace *t = trace_of(work->meetings[i]->probe);
                t->contact = (bvh_contact){distance, distance, hits[i].primitive, hits[i].normal};
                t->triangle.first = NULL;
            }
        }
    }
}

static void trace_meshes(const query_run *run, const meeting_list *list, void *any)
{
    bvh_probe locals[BVH_LANES];
    mesh_work native, foreign;
    native.count = foreign.count = 0;
    for (uint32_t i = 0; i < list->count; i++) {
        const bvh_meeting *meeting = &list->meetings[i];
        const uint32_t body = meeting->from->body;
        bvh_probe *local = &locals[i];
        rsv_trace_into_mesh(run->world, meeting, local);
        /* A sweep meets a body once, so it looks for the first contact even when it is past it. */
        const bool is_ray = meeting->probe->radius == 0;
        const float start = is_ray ? ray_start(run->world, trace_of(meeting->probe), body) : 0;
        local->ray.start = start;
        mesh_work *work = is_ray && run->world->bodies[body].mesh->backend ? &foreign : &native;
        work->meetings[work->count] = meeting;
        work->probes[work->count] = local;
        work->count += start <= meeting->probe->ray.end;
    }
    if (native.count > 0)
        trace_natively(run, &native, *(bool *)any);
    if (foreign.count > 0)
        trace_by_backend(run, &foreign, *(bool *)any);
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

void rsv_trace(const query_run *run, const wave *traces, bool any)
{
    if (traces->count > 0)
        rsv_meet_bodies(run, traces, &(meet_handlers){trace_meshes, trace_figures, &any});
}

void rsv_trace_merge(const query_run *run, const wave *traces)
{
    bvh_probe locals[BVH_LANES];
    const bvh_probe *probes[BVH_LANES];
    trace *merged[BVH_LANES];
    uint32_t count = 0;
    for (uint32_t i = 0; i < traces->count; i++) {
        trace *t = trace_of(traces->probes[i]);
        if (t->body == NO_INDEX || t->from->figure || t->probe.radius > 0 || !t->triangle.first)
            continue;
        bvh_probe *local = &locals[count];
        rsv_trace_into_mesh(run->world, &(bvh_meeting){t->fraction, t->from, t->to, &t->probe},
                            local);
        local->ray.start = local->ray.end;
        local->ray.end += merge_tolerance(t, &run->world->bodies[t->body], local->ray.start);
        probes[count] = local;
        merged[count++] = t;
    }
    if (count == 0)
        return;
    bvh_mesh_hit hits[BVH_LANES];
    run->world->kernels->trace_meshes(&run->scratch->mesh_walk, probes, count, BVH_LOWEST, hits);
    for (uint32_t i = 0; i < count; i++) {
        merged[i]->contact.distance = hits[i].distance;
        merged[i]->contact.primitive = hits[i].primitive;
        merged[i]->triangle = hits[i].triangle;
    }
}
