/* Sphere overlaps. Each is a sweep that goes nowhere, and keeps every body that it meets. */
#include "bvh/shape/hitbox.h"
#include "core/base/sized.h"
#include "core/query/hit.h"
#include "core/query/meet.h"
#include "core/query/scratch.h"

typedef struct overlap_lanes {
    trace traces[BVH_LANES];
    query_scope scopes[BVH_LANES];
    rsv_result results[BVH_LANES];
    hit_list lists; /* the first lane's */
} overlap_lanes;

static_assert(sizeof(overlap_lanes) <= SCRATCH_BATCH_BYTES, "the scratch has room for a wave");

static void list_body(const query_run *run, overlap_lanes *lanes, const bvh_meeting *meeting,
                      bvh_mesh_hit found)
{
    trace *t = trace_of(meeting->probe);
    t->body = meeting->from->body;
    t->from = meeting->from;
    t->to = meeting->to;
    t->fraction = meeting->fraction;
    t->contact.primitive = found.primitive;
    t->probe.hit.triangle = found.triangle;
    rsv_hit hit;
    rsv_hit_describe_nearest(run->world, t, 0, &hit);
    hit.flags |= hit.distance == 0 ? RSV_HIT_INSIDE : 0;
    const size_t lane = (size_t)(t - lanes->traces);
    rsv_hit_insert(&hit, hit_list_of(lanes->lists, lane), &lanes->results[lane]);
}

static void overlap_meshes(const query_run *run, const meeting_list *list, void *lanes)
{
    bvh_probe locals[BVH_LANES];
    bvh_wave spheres;
    spheres.count = 0;
    for (uint32_t i = 0; i < list->count; i++) {
        rsv_trace_into_mesh(run->world, &list->meetings[i], 0, &locals[i]);
        wave_add(&spheres, &locals[i]);
    }
    run->world->kernels->aim_probes(&spheres);
    run->world->kernels->sweep_meshes(&run->scratch->mesh_walk, &spheres, BVH_NEAREST);
    for (uint32_t i = 0; i < list->count; i++)
        if (locals[i].hit.primitive != BVH_NO_PRIMITIVE)
            list_body(run, lanes, &list->meetings[i], locals[i].hit);
}

static void overlap_figures(const query_run *run, const meeting_list *list, void *lanes)
{
    for (uint32_t i = 0; i < list->count; i++) {
        const bvh_meeting *m = &list->meetings[i];
        const rsv_transform root = rsv_transform_blend(m->from->root, m->to->root, m->fraction);
        const rsv_vec3 center = rsv_transform_point_inverse(root, m->probe->ray.origin);
        bvh_mesh_hit found = {.distance = INFINITY};
        for (uint32_t k = 0; k < m->from->figure->hitbox_count; k++) {
            rsv_hitbox hitbox = rsv_bvh_figure_hitbox(m->from, m->to, m->fraction, k);
            float distance = rsv_bvh_hitbox_nearest(&hitbox, center).distance;
            if (distance < found.distance)
                found = (bvh_mesh_hit){.distance = distance, .primitive = k};
        }
        if (found.distance <= m->probe->radius)
            list_body(run, lanes, m, found);
    }
}

static void overlap_wave(const query_run *run, const rsv_overlap_batch *batch, uint32_t first)
{
    overlap_lanes *lanes = run->scratch->batch;
    lanes->lists = hit_list_of(
        (hit_list){batch->hits, batch->hit_size, batch->max_hits ? batch->max_hits : 1}, first);
    bvh_wave traces;
    traces.count = 0;
    for (uint32_t lane = 0; lane < wave_length(first, batch->count); lane++) {
        rsv_sphere room;
        const rsv_sphere *sphere =
            SIZED_READ(rsv_sphere, batch->spheres, batch->sphere_size, first + lane, &room);
        query_scope *scope = &lanes->scopes[lane];
        if (!rsv_vec3_in_range(sphere->center) || !is_radius(sphere->radius)) {
            lanes->results[lane] = (rsv_result){.status = RSV_BAD_NUMBER};
        } else if (rsv_scope_begin(run->world, sphere->time, &sphere->filter, RSV_KIND_VEIL, scope,
                                   &lanes->results[lane])) {
            trace_begin(&lanes->traces[lane], scope, sphere->center, (rsv_vec3){1, 0, 0}, 0,
                        sphere->radius);
            wave_add(&traces, &lanes->traces[lane].probe);
        }
    }
    rsv_meet_bodies(run, &traces, &(meet_handlers){overlap_meshes, overlap_figures, NULL, lanes});
    for (uint32_t lane = 0; lane < wave_length(first, batch->count); lane++)
        SIZED_WRITE(rsv_result, batch->results, batch->result_size, first + lane,
                    &lanes->results[lane]);
}

rsv_status rsv_overlap(const rsv_world *world, rsv_scratch *scratch, const rsv_overlap_batch *batch,
                       rsv_error *error)
{
    rsv_overlap_batch room;
    TRY(ACCEPT_DESCRIPTOR(rsv_overlap_batch, batch, &room, error));
    TRY(CHECK_RECORDS(rsv_sphere, batch->spheres, batch->sphere_size, batch->count, error));
    TRY(CHECK_RECORDS(rsv_result, batch->results, batch->result_size, batch->count, error));
    TRY(CHECK_RECORDS(rsv_hit, batch->hits, batch->hit_size, batch->count, error));
    query_run run = {.world = world, .scratch = scratch, .counters = batch->counters};
    TRY(rsv_batch_begin(&run, error));
    for (uint32_t first = 0; first < batch->count; first += wave_length(first, batch->count))
        overlap_wave(&run, batch, first);
    rsv_batch_end(&run);
    return RSV_OK;
}
