/* The same bits on every instruction set, in any slices on any threads, and in any batch. */
#include <pthread.h>
#include <string.h>

#include "core/sim/common/hash.h"
#include "core/sim/common/isa.h"
#include "tests/visibility/match.h"

enum { MOST_SLICES = 5 };

typedef struct slice_job {
    rsv_tracker *tracker;
    rsv_scratch *scratch;
    uint32_t slice, slice_count;
    rsv_status status;
} slice_job;

static void *run_slice(void *context)
{
    slice_job *job = context;
    job->status = rsv_tracker_run(job->tracker, job->scratch, job->slice, job->slice_count, NULL);
    return NULL;
}

static void run_slices(slice_job *jobs, uint32_t count)
{
    pthread_t threads[MOST_SLICES];
    for (uint32_t i = 0; i < count; i++)
        assert_int_equal(pthread_create(&threads[i], NULL, run_slice, &jobs[i]), 0);
    for (uint32_t i = 0; i < count; i++) {
        assert_int_equal(pthread_join(threads[i], NULL), 0);
        assert_ok(jobs[i].status);
    }
}

static uint64_t hash_queries(random_world *game, uint32_t batch_count, uint64_t hash)
{
    static questions asked;
    make_questions(game, &asked);
    rsv_visibility_query queries[QUESTION_COUNT];
    rsv_visibility_result results[QUESTION_COUNT];
    for (uint32_t i = 0; i < QUESTION_COUNT; i++)
        queries[i] = random_visibility(game, &asked.lines[i]);
    for (uint32_t i = 0, first = 0; i < batch_count; i++) {
        const uint32_t end = QUESTION_COUNT * (i + 1) / batch_count;
        ask_visibility(&game->scene, queries + first, end - first, results + first);
        first = end;
    }
    return sim_hash_bytes(hash, results, sizeof results);
}

static uint64_t hash_match(rsv_isa isa, uint32_t slice_count)
{
    static tracked_match match;
    scene_choose(isa, NULL);
    random_world *game = random_world_open(random_world_kind(WORLD_MANY_PROPS, 11));
    match_open(
        &match, &game->scene,
        (rsv_tracker_desc){
            .interval = 0.05f, .hold = 0.05f, .max_pairs = 400, .flags = RSV_VISIBILITY_OCCLUDERS});
    slice_job jobs[MOST_SLICES];
    for (uint32_t i = 0; i < slice_count; i++) {
        jobs[i] = (slice_job){match.tracker, .slice = i, .slice_count = slice_count};
        assert_ok(rsv_scratch_create(NULL, &jobs[i].scratch, NULL));
    }
    uint64_t hash = SIM_HASH_START, left = 0;
    for (uint32_t step = 0; step < 12; step++) {
        random_world_step(game);
        match_recast(&match, game);
        match.budget = step % 4 == 3 ? 200 : 0;
        match_begin(&match, &game->scene);
        run_slices(jobs, slice_count);
        match_end(&match);
        left |= match.left[0];
        hash = sim_hash_bytes(hash, match.visible, sizeof match.visible);
        hash = sim_hash_bytes(hash, &match.report, sizeof match.report);
        hash = step % 4 ? hash : hash_queries(game, slice_count, hash);
    }
    assert_true(left != 0);
    for (uint32_t i = 0; i < slice_count; i++)
        rsv_scratch_destroy(jobs[i].scratch);
    rsv_tracker_destroy(match.tracker);
    random_world_close(game);
    return hash;
}

TEST(neither_the_kernels_nor_the_slices_change_a_bit)
{
    const uint64_t expected = hash_match(RSV_ISA_SCALAR, 1);
    assert_int_equal(hash_match(RSV_ISA_BEST, MOST_SLICES), expected);
    for (rsv_isa isa = sim_isa_next(RSV_ISA_SCALAR); isa; isa = sim_isa_next(isa))
        assert_int_equal(hash_match(isa, 2), expected);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(neither_the_kernels_nor_the_slices_change_a_bit)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
