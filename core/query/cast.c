/* Rays, sweeps and lines of sight. */
#include "core/base/sized.h"
#include "core/query/hit.h"
#include "core/query/scratch.h"

typedef struct cast_lanes {
    trace traces[BVH_LANES];
    query_scope scopes[BVH_LANES];
    float reaches[BVH_LANES];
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
    lanes->reaches[lane] = ray->reach;
    trace_begin(&lanes->traces[lane], &lanes->scopes[lane], ray->origin,
                rsv_vec3_unit(ray->direction), ray->reach, ray->radius);
    wave_add(traces, &lanes->traces[lane].probe);
}

static size_t lane_of(const query_run *run, const trace *t)
{
    return (size_t)(t - ((const cast_lanes *)run->scratch->batch)->traces);
}

/* Gives each result its one hit, or, without `lists`, only its count. */
static void cast_once(const query_run *run, bvh_wave *traces, rsv_result *results,
                      uint32_t result_size, const hit_list *lists)
{
    rsv_trace(run, traces, !lists);
    for (size_t i = 0; i < traces->count; i++) {
        const trace *t = trace_of(traces->probes[i]);
        SIZED_AT(rsv_result, results, result_size, lane_of(run, t))->hit_count =
            t->body != NO_INDEX;
    }
    if (!lists)
        return;
    rsv_hit_collect(run->world, traces);
    for (size_t i = 0; i < traces->count; i++) {
        const trace *t = trace_of(traces->probes[i]);
        const hit_list list = hit_list_of(*lists, lane_of(run, t));
        rsv_hit room, *hit = SIZED_STAGE(rsv_hit, list.hits, list.hit_size, 0, &room);
        rsv_hit_describe(run->world, t, hit);
        SIZED_FLUSH(rsv_hit, list.hits, list.hit_size, 0, hit);
    }
}

/* A back face is the way out of the latest wall of its body that is still open. */
static void close_wall(const rsv_hit *back, hit_list list, uint32_t count)
{
    while (count-- > 0) {
        rsv_hit *front = hit_list_at(list, count);
        if (front->body.index == back->body.index && !(front->flags & RSV_HIT_BACK_FACE) &&
            front->exit_distance == front->distance) {
            front->exit_distance = back->distance;
            return;
        }
    }
}

/* Adds a trace's hit to its list. Returns whether to look for another. */
static bool list_hit(const rsv_world *world, const trace *t, hit_list list, rsv_result *result)
{
    for (uint32_t i = 0; i < result->hit_count; i++)
        if (rsv_hit_repeats(world, t, hit_list_at(list, i)))
            return true;
    rsv_hit hit;
    rsv_hit_describe(world, t, &hit);
    if (hit.flags & RSV_HIT_BACK_FACE)
        close_wall(&hit, list, result->hit_count);
    rsv_hit_insert(&hit, list, result);
    return !(result->flags & RSV_RESULT_TRUNCATED);
}

/* A wave for each hit, since resuming costs little and needs no memory for hits out of order. */
static void cast_all(const query_run *run, bvh_wave *traces, rsv_result *results,
                     uint32_t result_size, hit_list lists)
{
    const cast_lanes *lanes = run->scratch->batch;
    while (traces->count > 0) {
        rsv_trace(run, traces, false);
        rsv_trace_merge(run, traces);
        rsv_hit_collect(run->world, traces);
        const size_t count = traces->count;
        traces->count = 0;
        for (uint32_t i = 0; i < count; i++) {
            trace *t = trace_of(traces->probes[i]);
            const size_t lane = lane_of(run, t);
            if (list_hit(run->world, t, hit_list_of(lists, lane),
                         SIZED_AT(rsv_result, results, result_size, lane))) {
                trace_resume(t, lanes->reaches[lane] + 0.0f);
                wave_add(traces, &t->probe);
            }
        }
    }
}

static void cast_wave(const query_run *run, const rsv_cast_batch *batch, uint32_t first)
{
    const uint32_t size = batch->result_size;
    rsv_result *results = SIZED_AT(rsv_result, batch->results, size, first);
    bvh_wave traces;
    traces.count = 0;
    for (uint32_t lane = 0; lane < wave_length(first, batch->count); lane++) {
        rsv_ray ray_room;
        rsv_result room, *result = SIZED_STAGE(rsv_result, results, size, lane, &room);
        begin_ray(run, SIZED_READ(rsv_ray, batch->rays, batch->ray_size, first + lane, &ray_room),
                  RSV_KIND_VEIL, lane, result, &traces);
        SIZED_FLUSH(rsv_result, results, size, lane, result);
    }
    if (batch->mode == RSV_CAST_ANY) {
        cast_once(run, &traces, results, size, NULL);
        return;
    }
    const hit_list lists = hit_list_of(
        (hit_list){batch->hits, batch->hit_size, batch->max_hits ? batch->max_hits : 1}, first);
    if (batch->mode == RSV_CAST_ALL)
        cast_all(run, &traces, results, size, lists);
    else
        cast_once(run, &traces, results, size, &lists);
}

rsv_status rsv_cast(const rsv_world *world, rsv_scratch *scratch, const rsv_cast_batch *batch,
                    rsv_error *error)
{
    rsv_cast_batch room;
    TRY(ACCEPT_DESCRIPTOR(rsv_cast_batch, batch, &room, error));
    TRY(CHECK_RECORDS(rsv_ray, batch->rays, batch->ray_size, batch->count, error));
    TRY(CHECK_RECORDS(rsv_result, batch->results, batch->result_size, batch->count, error));
    TRY(CHECK_RECORDS(rsv_hit, batch->hits, batch->hit_size,
                      batch->mode == RSV_CAST_ANY ? 0 : batch->count, error));
    if (batch->mode > RSV_CAST_ALL || batch->reserved)
        return rsv_error_set(error, RSV_BAD_ARGUMENT, "mode %u is unknown, or reserved is not zero",
                             batch->mode);
    query_run run = {.world = world, .scratch = scratch, .counters = batch->counters};
    TRY(rsv_batch_begin(&run, error));
    for (uint32_t first = 0; first < batch->count; first += wave_length(first, batch->count))
        cast_wave(&run, batch, first);
    rsv_batch_end(&run);
    return RSV_OK;
}

static void sight_wave(const query_run *run, const rsv_sight_batch *batch, uint32_t first)
{
    const uint32_t size = batch->result_size;
    rsv_result *results = SIZED_AT(rsv_result, batch->results, size, first);
    bvh_wave traces;
    traces.count = 0;
    for (uint32_t lane = 0; lane < wave_length(first, batch->count); lane++) {
        rsv_line line_room;
        const rsv_line *line =
            SIZED_READ(rsv_line, batch->lines, batch->line_size, first + lane, &line_room);
        const rsv_vec3 span = rsv_vec3_sub(line->to, line->from);
        const rsv_ray ray = {.origin = line->from,
                             .reach = rsv_vec3_in_range(line->to) ? rsv_vec3_length(span) : NAN,
                             .direction = vec3_largest(span) > 0 ? span : (rsv_vec3){1, 0, 0},
                             .time = line->time,
                             .filter = line->filter};
        rsv_result room, *result = SIZED_STAGE(rsv_result, results, size, lane, &room);
        begin_ray(run, &ray, 0, lane, result, &traces);
        SIZED_FLUSH(rsv_result, results, size, lane, result);
    }
    cast_once(run, &traces, results, size, NULL);
}

rsv_status rsv_sight(const rsv_world *world, rsv_scratch *scratch, const rsv_sight_batch *batch,
                     rsv_error *error)
{
    rsv_sight_batch room;
    TRY(ACCEPT_DESCRIPTOR(rsv_sight_batch, batch, &room, error));
    TRY(CHECK_RECORDS(rsv_line, batch->lines, batch->line_size, batch->count, error));
    TRY(CHECK_RECORDS(rsv_result, batch->results, batch->result_size, batch->count, error));
    query_run run = {.world = world, .scratch = scratch, .counters = batch->counters};
    TRY(rsv_batch_begin(&run, error));
    for (uint32_t first = 0; first < batch->count; first += wave_length(first, batch->count))
        sight_wave(&run, batch, first);
    rsv_batch_end(&run);
    return RSV_OK;
}
