/* The visibility query, a tracker's tick, and what that is measured against: one line of sight for
 * each pair. The bots roam with 150 ms of latency, and moving them is not timed. */
#include <stdlib.h>

#include "bench/micro/fixture.h"
#include "bench/micro/suites.h"
#include "core/sim/common/array.h"
#include "core/sim/common/hash.h"
#include "core/sim/visibility/watch.h"

/* Bits of a variant's kind. */
enum { THIRD_PERSON = 1, WITHIN_RANGE = 2 };

enum { WARM_UP_TICKS = 60, QUERIES = 1000 };

typedef struct watched_crowd {
    bench_simulation simulation;
    sim_watch watch;
    sim_error error;
} watched_crowd;

static void close_crowd(watched_crowd *self)
{
    sim_watch_free(&self->watch);
    bench_simulation_close(&self->simulation);
}

static bool move_crowd(watched_crowd *self)
{
    sim_crowd_advance(&self->simulation.crowd);
    return bench_simulation_pose(&self->simulation, &self->error) &&
           bench_simulation_commit(&self->simulation, &self->error);
}

static bool open_crowd(bench_state *state, const fixture_variant *variant, watched_crowd *self)
{
    *self = (watched_crowd){0};
    const bench_simulation_desc crowd = {fixture_workload(state, variant->level), variant->players,
                                         .roaming = true, .isa = variant->isa};
    if (!crowd.workload)
        return false;
    const sim_watch_desc desc = {.latency = 0.15f,
                                 .boom = variant->kind & THIRD_PERSON ? 2.5f : 0,
                                 .range = variant->kind & WITHIN_RANGE ? 150 : 0};
    bool ok = bench_simulation_open(&self->simulation, &crowd, &self->error) &&
              sim_watch_create(&self->watch, &self->simulation.stage, &self->simulation.crowd,
                               &desc, &self->error);
    for (uint32_t tick = 0; ok && tick < WARM_UP_TICKS; tick++)
        ok = move_crowd(self) && sim_watch_tick(&self->watch, &self->error);
    if (!ok) {
        bench_fail(state, self->error.message);
        close_crowd(self);
    }
    return ok;
}

static uint32_t count_pairs(const sim_watch *watch)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < watch->players * watch->players; i++)
        count += sim_watch_is_pair(watch, i / watch->players, i % watch->players);
    return count;
}

static void track(bench_state *state, const void *argument)
{
    watched_crowd crowd;
    if (!open_crowd(state, argument, &crowd))
        return;
    const sim_watch *watch = &crowd.watch;
    const uint64_t hash = sim_hash_bytes(SIM_HASH_START, watch->visible,
                                         (size_t)watch->players * watch->words * sizeof(uint64_t));
    bool ok = true;
    while (ok && bench_keep_running(state)) {
        bench_pause(state);
        ok = move_crowd(&crowd);
        bench_resume(state);
        ok = ok && sim_watch_tick(&crowd.watch, &crowd.error);
    }
    bench_set_items(state, count_pairs(watch));
    bench_set_hash(state, hash);
    if (!ok)
        bench_fail(state, crowd.error.message);
    close_crowd(&crowd);
}

static void sight_all_pairs(bench_state *state, const void *argument)
{
    watched_crowd crowd;
    if (!open_crowd(state, argument, &crowd))
        return;
    const sim_watch *watch = &crowd.watch;
    rsv_line *lines = sim_array_create(count_pairs(watch), sizeof *lines);
    rsv_sight_batch batch = {RSV_SIGHT_BATCH_SIZES, .lines = lines,
                             .results = sim_array_create(count_pairs(watch), sizeof(rsv_result))};
    for (uint32_t i = 0; lines && i < watch->players * watch->players; i++)
        if (sim_watch_is_pair(watch, i / watch->players, i % watch->players))
            lines[batch.count++] = sim_watch_line(watch, i / watch->players, i % watch->players);
    rsv_error error = {.message = "out of memory"};
    bool ok = lines != NULL;
    while (ok && bench_keep_running(state))
        ok = rsv_sight(watch->stage->world, watch->stage->engine.scratches[0], &batch, &error) ==
             RSV_OK;
    bench_set_items(state, batch.count);
    if (!ok)
        bench_fail(state, error.message);
    free(batch.results);
    free(lines);
    close_crowd(&crowd);
}

static void query(bench_state *state, const void *argument)
{
    static rsv_visibility_query queries[QUERIES];
    static rsv_visibility_result results[QUERIES];
    watched_crowd crowd;
    if (!open_crowd(state, argument, &crowd))
        return;
    const sim_watch *watch = &crowd.watch;
    for (uint32_t i = 0; i < QUERIES; i++) {
        const rsv_viewer *viewer = &watch->viewers[i % watch->players];
        const uint32_t target = (i + 1 + i / watch->players) % watch->players;
        queries[i] = (rsv_visibility_query){.eye = viewer->eye,
                                            .eye_margin = 0.9f,
                                            .target = watch->targets[target].body,
                                            .target_margin = 0.9f,
                                            .boom = viewer->boom,
                                            .shoulder = viewer->shoulder,
                                            .time = rsv_world_now(watch->stage->world)};
    }
    const rsv_visibility_batch batch = {RSV_VISIBILITY_BATCH_SIZES, .count = QUERIES,
                                        .queries = queries, .results = results};
    rsv_error error;
    bool ok = true;
    while (ok && bench_keep_running(state))
        ok = rsv_visibility(watch->stage->world, watch->stage->engine.scratches[0], &batch,
                            &error) == RSV_OK;
    bench_set_items(state, QUERIES);
    bench_set_hash(state, sim_hash_bytes(SIM_HASH_START, results, sizeof results));
    if (!ok)
        bench_fail(state, error.message);
    close_crowd(&crowd);
}

void register_visibility_benchmarks(void)
{
    for (fixture_level level = 0; level < FIXTURE_LEVEL_COUNT; level++) {
        const fixture_variant first = {level, .players = 100};
        const fixture_variant third = {level, .players = 100, .kind = THIRD_PERSON};
        const uint32_t each = level == FIXTURE_ARENA ? FIXTURE_EACH_ISA : 0;
        fixture_register("visibility/query/first_person", query, first, 0);
        fixture_register("visibility/query/third_person", query, third, each);
        fixture_register("visibility/sight_lines/players:100", sight_all_pairs, first, 0);
        fixture_register("visibility/tracker/first_person/players:100", track, first, 0);
        fixture_register("visibility/tracker/third_person/players:100", track, third, each);
    }
    const fixture_variant many = {FIXTURE_OPEN_WORLD, .players = 1000,
                                  .kind = THIRD_PERSON | WITHIN_RANGE};
    fixture_register("visibility/sight_lines/players:1000/range:150", sight_all_pairs, many, 0);
    fixture_register("visibility/tracker/third_person/players:1000/range:150", track, many, 0);
}
