#include "core/sim/scenario/answer.h"

#include <stdlib.h>
#include <string.h>

#include "core/sim/common/array.h"

enum { BATCH_SIZE = 64, FIRST_GUESS_AT_HITS = 16, GROWTH = 16 };

/* Queries that follow one another and are alike enough for one call of the library. */
typedef struct query_batch {
    const rsv_world *world;
    rsv_scratch *scratch;
    const sim_scenario_query *queries;
    sim_scenario_answer *answers;
    uint32_t count;
    uint32_t max_hits;
    rsv_hit *hits;
    rsv_result results[BATCH_SIZE];
    rsv_error *error;
} query_batch;

/* NULL if the batch is of rays or spheres. */
static const rsv_query_shape *gather_shapes(const query_batch *batch,
                                            rsv_query_shape shapes[BATCH_SIZE])
{
    for (uint32_t i = 0; i < batch->count; i++)
        shapes[i] = batch->queries[i].shape;
    return batch->queries->has_shape ? shapes : NULL;
}

static rsv_status ask_rays(query_batch *batch)
{
    rsv_ray rays[BATCH_SIZE];
    rsv_query_shape shapes[BATCH_SIZE];
    for (uint32_t i = 0; i < batch->count; i++)
        rays[i] = batch->queries[i].ray;
    rsv_cast_batch casts = {RSV_CAST_BATCH_SIZES,         .count = batch->count,
                            .mode = batch->queries->mode, .rays = rays,
                            .results = batch->results,    .hits = batch->hits,
                            .max_hits = batch->max_hits,  .shapes = gather_shapes(batch, shapes),
                            .shape_size = sizeof *shapes, .flags = batch->queries->flags};
    return rsv_cast(batch->world, batch->scratch, &casts, batch->error);
}

static rsv_status ask_overlaps(query_batch *batch)
{
    rsv_sphere spheres[BATCH_SIZE];
    rsv_query_shape shapes[BATCH_SIZE];
    for (uint32_t i = 0; i < batch->count; i++)
        spheres[i] = batch->queries[i].sphere;
    rsv_overlap_batch overlaps = {RSV_OVERLAP_BATCH_SIZES,
                                  .count = batch->count,
                                  .spheres = spheres,
                                  .results = batch->results,
                                  .hits = batch->hits,
                                  .max_hits = batch->max_hits,
                                  .shapes = gather_shapes(batch, shapes),
                                  .shape_size = sizeof *shapes,
                                  .flags = batch->queries->flags};
    return rsv_overlap(batch->world, batch->scratch, &overlaps, batch->error);
}

static rsv_status ask_sights(query_batch *batch)
{
    rsv_line lines[BATCH_SIZE];
    for (uint32_t i = 0; i < batch->count; i++)
        lines[i] = batch->queries[i].line;
    rsv_sight_batch sights = {RSV_SIGHT_BATCH_SIZES, .count = batch->count, .lines = lines,
                              .results = batch->results};
    return rsv_sight(batch->world, batch->scratch, &sights, batch->error);
}

static rsv_status ask_visibility(query_batch *batch)
{
    rsv_visibility_query queries[BATCH_SIZE];
    rsv_visibility_result results[BATCH_SIZE];
    for (uint32_t i = 0; i < batch->count; i++)
        queries[i] = batch->queries[i].visibility;
    rsv_visibility_batch pairs = {RSV_VISIBILITY_BATCH_SIZES, .count = batch->count,
                                  .queries = queries, .results = results};
    rsv_status status = rsv_visibility(batch->world, batch->scratch, &pairs, batch->error);
    for (uint32_t i = 0; status == RSV_OK && i < batch->count; i++) {
        batch->answers[i].visibility = results[i];
        batch->results[i] = (rsv_result){results[i].status, results[i].flags, 0, results[i].time};
    }
    return status;
}

/* A copy for free(). NULL means no memory. */
static void *copy_of(const void *items, size_t count, size_t item_size)
{
    void *copy = sim_array_create(count, item_size);
    return copy ? memcpy(copy, items, count * item_size) : NULL;
}

static rsv_status out_of_memory(const query_batch *batch)
{
    return rsv_error_set(batch->error, RSV_OUT_OF_MEMORY, "out of memory");
}

static rsv_status ask_locations(query_batch *batch)
{
    for (uint32_t i = 0; i < batch->count; i++) {
        rsv_hitbox hitboxes[RSV_MAX_HITBOXES];
        rsv_location *location = &batch->answers[i].location;
        rsv_locate_batch locate = {RSV_LOCATE_BATCH_SIZES,
                                   .count = 1,
                                   .bodies = &batch->queries[i].located,
                                   .times = &batch->queries[i].time,
                                   .locations = location,
                                   .hitboxes = hitboxes,
                                   .max_hitboxes = RSV_MAX_HITBOXES};
        rsv_status status = rsv_locate(batch->world, &locate, batch->error);
        if (status != RSV_OK)
            return status;
        batch->results[i] = (rsv_result){location->status, location->flags, 0, location->time};
        batch->answers[i].hitboxes = copy_of(hitboxes, location->hitbox_count, sizeof *hitboxes);
        if (!batch->answers[i].hitboxes)
            return out_of_memory(batch);
    }
    return RSV_OK;
}

static rsv_status ask_shots(query_batch *batch)
{
    rsv_shot shots[BATCH_SIZE];
    rsv_shot_rules rules[BATCH_SIZE];
    rsv_shot_result results[BATCH_SIZE];
    rsv_shot_trace traces[BATCH_SIZE * RSV_TRACE_COUNT];
    for (uint32_t i = 0; i < batch->count; i++) {
        shots[i] = batch->queries[i].shot;
        shots[i].rules = i;
        rules[i] = batch->queries[i].rules;
    }
    rsv_shot_batch salvo = {
        RSV_SHOT_BATCH_SIZES,       .count = batch->count, .shots = shots,
        .results = results,         .hits = batch->hits,   .max_hits = batch->max_hits,
        .rule_count = batch->count, .rules = rules,        .traces = traces};
    rsv_status status = rsv_shoot(batch->world, batch->scratch, &salvo, batch->error);
    for (size_t i = 0; status == RSV_OK && i < batch->count; i++) {
        const rsv_shot_result *shot = &results[i];
        batch->results[i] = (rsv_result){shot->status, shot->flags, shot->hit_count, shot->time};
        batch->answers[i].shot = *shot;
        memcpy(batch->answers[i].traces, &traces[i * RSV_TRACE_COUNT],
               sizeof batch->answers->traces);
    }
    return status;
}

static rsv_status keep_answer(const query_batch *batch, size_t i)
{
    const sim_scenario_query *query = &batch->queries[i];
    sim_scenario_answer *answer = &batch->answers[i];
    bool lists_hits = query->kind != SIM_SCENARIO_SIGHT && query->mode != RSV_CAST_ANY;
    answer->result = batch->results[i];
    answer->hit_count = lists_hits ? answer->result.hit_count : 0;
    free(answer->hits);
    answer->hits = copy_of(batch->hits + i * batch->max_hits, answer->hit_count, sizeof(rsv_hit));
    return answer->hits ? RSV_OK : out_of_memory(batch);
}

static rsv_status ask_once(query_batch *batch)
{
    static rsv_status (*const ASKERS[SIM_SCENARIO_KIND_COUNT])(query_batch *) = {
        ask_rays, ask_rays, ask_overlaps, ask_sights, ask_locations, ask_shots, ask_visibility};
    batch->hits = sim_array_create((size_t)batch->count * batch->max_hits, sizeof *batch->hits);
    if (!batch->hits)
        return out_of_memory(batch);
    rsv_status status = ASKERS[batch->queries->kind](batch);
    for (uint32_t i = 0; status == RSV_OK && i < batch->count; i++)
        status = keep_answer(batch, i);
    free(batch->hits);
    return status;
}

/* Asks one query again with longer and longer lists, until all that it may list fits. */
static rsv_status complete(const query_batch *batch, uint32_t i)
{
    uint32_t most = batch->queries[i].max_hits ? batch->queries[i].max_hits : SIM_SCENARIO_MAX_HITS;
    query_batch single = {batch->world,         batch->scratch, &batch->queries[i],
                          &batch->answers[i],   .count = 1,     .max_hits = batch->max_hits,
                          .error = batch->error};
    const rsv_result *result = &single.answers->result;
    rsv_status status = RSV_OK;
    while (status == RSV_OK && (result->flags & RSV_RESULT_TRUNCATED) &&
           result->hit_count == single.max_hits && single.max_hits < most) {
        single.max_hits = single.max_hits * GROWTH < most ? single.max_hits * GROWTH : most;
        status = ask_once(&single);
    }
    return status;
}

static rsv_status ask_batch(query_batch *batch)
{
    uint32_t most = batch->queries->max_hits;
    batch->max_hits = most > 0 && most < FIRST_GUESS_AT_HITS ? most : FIRST_GUESS_AT_HITS;
    rsv_status status = ask_once(batch);
    for (uint32_t i = 0; status == RSV_OK && i < batch->count; i++)
        status = complete(batch, i);
    return status;
}

static bool are_alike(const sim_scenario_query *a, const sim_scenario_query *b)
{
    return a->kind == b->kind && a->mode == b->mode && a->max_hits == b->max_hits &&
           a->flags == b->flags && a->has_shape == b->has_shape && !b->rejection;
}

typedef struct asking {
    const rsv_world *world;
    const sim_engine *engine;
    const sim_scenario_query *queries;
    sim_scenario_answer *answers;
    uint32_t count;
    rsv_error *errors; /* one for each thread */
} asking;

static void ask_slice(void *context, uint32_t slice, uint32_t thread)
{
    const asking *all = context;
    uint32_t next = slice * BATCH_SIZE;
    uint32_t end = all->count - next < BATCH_SIZE ? all->count : next + BATCH_SIZE;
    while (next < end) {
        query_batch batch = {all->world,          all->engine->scratches[thread],
                             &all->queries[next], &all->answers[next],
                             .count = 1,          .error = &all->errors[thread]};
        if (batch.queries->rejection) {
            all->answers[next++].result.status = RSV_BAD_NUMBER;
            continue;
        }
        while (++next < end && are_alike(batch.queries, &all->queries[next]))
            batch.count++;
        if (ask_batch(&batch) != RSV_OK)
            return;
    }
}

bool sim_scenario_ask(const rsv_world *world, const sim_engine *engine,
                      const sim_scenario_query *queries, uint32_t count,
                      sim_scenario_answer *answers, sim_error *error)
{
    rsv_error errors[SIM_MAX_THREADS];
    for (uint32_t thread = 0; thread < engine->threads; thread++)
        errors[thread].status = RSV_OK;
    memset(answers, 0, count * sizeof *answers);
    asking all = {world, engine, queries, answers, count, errors};
    sim_pool_run(engine->pool, (count + BATCH_SIZE - 1) / BATCH_SIZE, ask_slice, &all);
    for (uint32_t thread = 0; thread < engine->threads; thread++) {
        if (errors[thread].status != RSV_OK) {
            sim_scenario_answers_free(answers, count);
            return SIM_FAIL(error, "%s", errors[thread].message);
        }
    }
    return true;
}

void sim_scenario_answers_free(sim_scenario_answer *answers, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        free(answers[i].hits);
        free(answers[i].hitboxes);
        answers[i] = (sim_scenario_answer){0};
    }
}
