/* Sphere overlaps. Each is a sweep that goes nowhere, and lists the bodies by their nearest points.
 */
#include "core/query/list.h"

typedef struct overlap_lanes {
    query_scope scopes[QUERY_LANES];
    rsv_result results[QUERY_LANES];
    list_memory lists;
    skip_pool skips;
} overlap_lanes;

static_assert(sizeof(overlap_lanes) <= SCRATCH_BATCH_BYTES, "the scratch has room for a wave");

/* Returns how many records it has answered. */
static uint32_t overlap_lanes_from(const query_run *run, const rsv_overlap_batch *batch,
                                   uint32_t first)
{
    overlap_lanes *lanes = run->memory;
    uint32_t count = lanes_from(first, batch->count);
    lanes->skips.used = 0;
    ray_wave wave = wave_below(count, true);
    for (uint32_t lane = 0; lane < count; lane++) {
        rsv_sphere room;
        const rsv_sphere *sphere =
            SIZED_READ(rsv_sphere, batch->spheres, batch->sphere_size, first + lane, &room);
        query_scope *scope = &lanes->scopes[lane];
        if (!scope_reserve(run->t->world, &sphere->filter, &lanes->skips, scope)) {
            count = lane;
            break;
        }
        if (!rsv_vec3_in_range(sphere->center) || !is_radius(sphere->radius)) {
            lanes->results[lane] = (rsv_result){.status = RSV_BAD_NUMBER};
        } else if (scope_begin(run->t->world, sphere->time, &sphere->filter, RSV_KIND_OCCLUDER,
                               scope, &lanes->results[lane])) {
            ray_begin(run->t, lane, scope, sphere->center, (rsv_vec3){1, 0, 0}, 0,
                      sphere->radius + 0.0f);
            wave_add(&wave, lane);
        }
    }
    const hit_list lists = {batch->hits, batch->hit_size, batch->max_hits ? batch->max_hits : 1};
    rsv_list_hits(run->t, &wave, TRACE_OVERLAP, &lanes->lists, hit_list_of(lists, first),
                  lanes->results);
    results_deliver(lanes->results, count, batch->results, batch->result_size, first);
    return count;
}

rsv_status rsv_overlap(const rsv_world *world, rsv_scratch *scratch, const rsv_overlap_batch *batch,
                       rsv_error *error)
{
    rsv_overlap_batch room;
    TRY(ACCEPT_DESCRIPTOR(rsv_overlap_batch, batch, &room, error));
    TRY(CHECK_RECORDS(rsv_sphere, batch->spheres, batch->sphere_size, batch->count, error));
    TRY(CHECK_RECORDS(rsv_result, batch->results, batch->result_size, batch->count, error));
    TRY(CHECK_RECORDS(rsv_hit, batch->hits, batch->hit_size, batch->count, error));
    query_run run;
    TRY(rsv_batch_begin(&run, world, scratch, batch->counters, error));
    for (uint32_t first = 0; first < batch->count;)
        first += overlap_lanes_from(&run, batch, first);
    rsv_batch_end(&run);
    return RSV_OK;
}
