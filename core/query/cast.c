/* Rays, sweeps and lines of sight. */
#include "core/query/hit.h"
#include "core/query/scratch.h"

typedef struct cast_lanes {
    trace traces[BVH_LANES];
    query_scope scopes[BVH_LANES];
} cast_lanes;

static_assert(sizeof(cast_lanes) <= SCRATCH_BATCH_BYTES, "the scratch has room for a wave");

static rsv_status ray_status(const rsv_ray *ray)
{
    if (!rsv_vec3_in_range(ray->origin) || !(ray->reach >= 0) || !is_radius(ray->radius))
        return RSV_BAD_NUMBER;
    return direction_status(ray->direction);
}

/* Starts a lane's trace and its result, and adds it to the wave if the ray is valid. */
static void begin_ray(const query_run *run, const rsv_ray *ray, uint32_t unseen_kinds,
                      uint32_t lane, rsv_result *result, bvh_wave *traces)
{
    cast_lanes *lanes = run->scratch->batch;
    *result = (rsv_result){.status = ray_status(ray)};
    if (result->status || !rsv_scope_begin(run->world, ray->time, &ray->filter, unseen_kinds,
                                           &lanes->scopes[lane], result))
        return;
    trace_begin(&lanes->traces[lane], &lanes->scopes[lane], ray->origin,
                rsv_vec3_unit(ray->direction), ray->reach, ray->radius);
    wave_add(traces, &lanes->traces[lane].probe);
}

static size_t lane_of(const query_run *run, const trace *t)
{
    return (size_t)(t - ((const cast_lanes *)run->scratch->batch)->traces);
}

/* Gives each result its one hit, or, without `hits`, only its count. */
static void cast_once(const query_run *run, bvh_wave *traces, rsv_result *results, rsv_hit *hits,
                      size_t max_hits)
{
    rsv_trace(run, traces, !hits);
    for (size_t i = 0; i < traces->count; i++) {
        const trace *t = trace_of(traces->probes[i]);
        results[lane_of(run, t)].hit_count = t->body != NO_INDEX;
    }
    if (!hits)
        return;
    rsv_hit_collect(run->world, traces);
    for (size_t i = 0; i < traces->count; i++) {
        const trace *t = trace_of(traces->probes[i]);
        rsv_hit_describe(run->world, t, &hits[lane_of(run, t) * max_hits]);
    }
}

/* A back face is the way out of the latest wall of its body that is still open. */
static void close_wall(const rsv_hit *back, rsv_hit *list, uint32_t count)
{
    while (count-- > 0) {
        rsv_hit *front = &list[count];
        if (front->body.index == back->body.index && !(front->flags & RSV_HIT_BACK_FACE) &&
            front->exit_distance == front->distance) {
            front->exit_distance = back->distance;
            return;
        }
    }
}

/* Adds a trace's hit to its list. Returns whether to look for another. */
static bool list_hit(const rsv_world *world, const trace *t, rsv_hit *list, uint32_t room,
                     rsv_result *result)
{
    for (uint32_t i = 0; i < result->hit_count; i++)
        if (rsv_hit_repeats(world, t, &list[i]))
            return true;
    rsv_hit hit;
    rsv_hit_describe(world, t, &hit);
    if (hit.flags & RSV_HIT_BACK_FACE)
        close_wall(&hit, list, result->hit_count);
    rsv_hit_insert(&hit, list, room, result);
    return !(result->flags & RSV_RESULT_TRUNCATED);
}

/* A wave for each hit, since resuming costs little and needs no memory for hits out of order. */
static void cast_all(const query_run *run, bvh_wave *traces, const rsv_ray *rays,
                     rsv_result *results, rsv_hit *hits, uint32_t max_hits)
{
    while (traces->count > 0) {
        rsv_trace(run, traces, false);
        rsv_trace_merge(run, traces);
        rsv_hit_collect(run->world, traces);
        const size_t count = traces->count;
        traces->count = 0;
        for (uint32_t i = 0; i < count; i++) {
            trace *t = trace_of(traces->probes[i]);
            const size_t lane = lane_of(run, t);
            if (list_hit(run->world, t, &hits[lane * max_hits], max_hits, &results[lane])) {
                trace_resume(t, rays[lane].reach + 0.0f);
                wave_add(traces, &t->probe);
            }
        }
    }
}

static void cast_wave(const query_run *run, const rsv_cast_batch *batch, uint32_t first)
{
    const uint32_t max_hits = batch->max_hits ? batch->max_hits : 1;
    const rsv_ray *rays = batch->rays + first;
    rsv_result *results = batch->results + first;
    rsv_hit *hits = batch->mode == RSV_CAST_ANY ? NULL : batch->hits + (size_t)first * max_hits;
    bvh_wave traces;
    traces.count = 0;
    for (uint32_t lane = 0; lane < wave_length(first, batch->count); lane++)
        begin_ray(run, &rays[lane], RSV_KIND_VEIL, lane, &results[lane], &traces);
    if (batch->mode == RSV_CAST_ALL)
        cast_all(run, &traces, rays, results, hits, max_hits);
    else
        cast_once(run, &traces, results, hits, max_hits);
}

static rsv_status check_cast(const rsv_cast_batch *batch, rsv_error *error)
{
    if (rsv_error_check_size(error, "rsv_cast_batch.size", batch->size, sizeof *batch) ||
        rsv_error_check_size(error, "ray_size", batch->ray_size, sizeof(rsv_ray)) ||
        rsv_error_check_size(error, "result_size", batch->result_size, sizeof(rsv_result)) ||
        rsv_error_check_size(error, "hit_size", batch->hit_size, sizeof(rsv_hit)))
        return RSV_BAD_SIZE;
    if (batch->mode > RSV_CAST_ALL || batch->reserved)
        return rsv_error_set(error, RSV_BAD_ARGUMENT, "mode %u is unknown, or reserved is not zero",
                             batch->mode);
    return RSV_OK;
}

rsv_status rsv_cast(const rsv_world *world, rsv_scratch *scratch, const rsv_cast_batch *batch,
                    rsv_error *error)
{
    if (!batch)
        return rsv_error_set(error, RSV_BAD_ARGUMENT, "rsv_cast needs a batch");
    rsv_status status = check_cast(batch, error);
    if (status)
        return status;
    const char *missing = !batch->rays                                  ? "rays"
                          : !batch->results                             ? "results"
                          : !batch->hits && batch->mode != RSV_CAST_ANY ? "hits"
                                                                        : NULL;
    if (missing && batch->count > 0)
        return rsv_error_set(error, RSV_BAD_ARGUMENT, "%s is NULL", missing);
    query_run run = {.world = world, .scratch = scratch, .counters = batch->counters};
    status = rsv_batch_begin(&run, error);
    if (status)
        return status;
    for (uint32_t first = 0; first < batch->count; first += wave_length(first, batch->count))
        cast_wave(&run, batch, first);
    rsv_batch_end(&run);
    return RSV_OK;
}

static void sight_wave(const query_run *run, const rsv_line *lines, uint32_t count,
                       rsv_result *results)
{
    bvh_wave traces;
    traces.count = 0;
    for (uint32_t lane = 0; lane < count; lane++) {
        const rsv_line *line = &lines[lane];
        const rsv_vec3 span = rsv_vec3_sub(line->to, line->from);
        const rsv_ray ray = {.origin = line->from,
                             .reach = rsv_vec3_in_range(line->to) ? rsv_vec3_length(span) : NAN,
                             .direction = vec3_largest(span) > 0 ? span : (rsv_vec3){1, 0, 0},
                             .time = line->time,
                             .filter = line->filter};
        begin_ray(run, &ray, 0, lane, &results[lane], &traces);
    }
    cast_once(run, &traces, results, NULL, 0);
}

rsv_status rsv_sight(const rsv_world *world, rsv_scratch *scratch, const rsv_sight_batch *batch,
                     rsv_error *error)
{
    if (!batch)
        return rsv_error_set(error, RSV_BAD_ARGUMENT, "rsv_sight needs a batch");
    if (rsv_error_check_size(error, "rsv_sight_batch.size", batch->size, sizeof *batch) ||
        rsv_error_check_size(error, "line_size", batch->line_size, sizeof(rsv_line)) ||
        rsv_error_check_size(error, "result_size", batch->result_size, sizeof(rsv_result)))
        return RSV_BAD_SIZE;
    const char *missing = !batch->lines ? "lines" : !batch->results ? "results" : NULL;
    if (missing && batch->count > 0)
        return rsv_error_set(error, RSV_BAD_ARGUMENT, "%s is NULL", missing);
    query_run run = {.world = world, .scratch = scratch, .counters = batch->counters};
    rsv_status status = rsv_batch_begin(&run, error);
    if (status)
        return status;
    for (uint32_t first = 0; first < batch->count; first += wave_length(first, batch->count))
        sight_wave(&run, batch->lines + first, wave_length(first, batch->count),
                   batch->results + first);
    rsv_batch_end(&run);
    return RSV_OK;
}
