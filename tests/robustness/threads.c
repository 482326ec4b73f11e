/* What the headers promise about threads. Any build compares the answers; a build with
 * ThreadSanitizer also finds the races that happen to leave them alone. */
#include <pthread.h>

#include "tests/robustness/digest.h"
#include "tests/support/check.h"

enum { THREADS = 4, ROUNDS = 12, LEVEL_TRIANGLES = 3200 };

typedef struct thread_work {
    random_world_settings settings;
    const random_world *shared_world;
    uint64_t seed;
    answer_digest total;
} thread_work;

static void add(answer_digest *total, answer_digest answers)
{
    total->hash = total->hash * 31 + answers.hash;
    total->failures += answers.failures;
    total->hits += answers.hits;
}

static void *ask_the_shared_world(void *argument)
{
    thread_work *work = argument;
    rsv_scratch *scratch = NULL;
    work->total.failures += rsv_scratch_create(NULL, &scratch, NULL) != RSV_OK;
    for (uint64_t round = 0; round < ROUNDS; round++)
        add(&work->total, digest_answers(work->shared_world, scratch, work->seed + round));
    rsv_scratch_destroy(scratch);
    return NULL;
}

/* Off the main thread, a failed assertion ends the whole program. */
static void *play_in_a_world_of_its_own(void *argument)
{
    thread_work *work = argument;
    random_world *game = digest_open_world(work->settings);
    for (uint64_t round = 0; round < ROUNDS; round++) {
        random_world_step(game);
        add(&work->total, digest_answers(game, game->scene.scratch, work->seed + round));
    }
    random_world_close(game);
    return NULL;
}

/* The threads go first, so that anything which is set up on first use is raced for. */
static void assert_threads_agree_with_one(void *(*run)(void *), thread_work work)
{
    thread_work works[THREADS];
    pthread_t threads[THREADS];
    for (uint32_t i = 0; i < THREADS; i++) {
        works[i] = work;
        works[i].seed = (uint64_t)i * ROUNDS;
        assert_int_equal(pthread_create(&threads[i], NULL, run, &works[i]), 0);
    }
    for (uint32_t i = 0; i < THREADS; i++)
        assert_int_equal(pthread_join(threads[i], NULL), 0);

    for (uint32_t i = 0; i < THREADS; i++) {
        thread_work alone = work;
        alone.seed = works[i].seed;
        run(&alone);
        assert_int_equal(works[i].total.failures, 0);
        assert_true(works[i].total.hits > ROUNDS * QUESTION_COUNT);
        assert_int_equal(works[i].total.hash, alone.total.hash);
    }
}

TEST(threads_share_a_world_between_commits)
{
    random_world *game = digest_open_world(digest_settings(LEVEL_TRIANGLES));
    for (int tick = 0; tick < 2; tick++) {
        random_world_step(game);
        assert_threads_agree_with_one(ask_the_shared_world, (thread_work){.shared_world = game});
    }
    random_world_close(game);
}

TEST(worlds_on_their_own_threads_share_a_mesh)
{
    thread_work work = {.settings = digest_settings(LEVEL_TRIANGLES)};
    rsv_mesh *level = NULL;
    assert_ok(digest_build_level(&work.settings, (rsv_mesh_desc){0}, &level, NULL));
    work.settings.level = level;
    assert_threads_agree_with_one(play_in_a_world_of_its_own, work);
    rsv_mesh_destroy(level);
}

typedef struct job_share {
    uint32_t first, count;
    void (*job)(void *context, uint32_t index);
    void *context;
} job_share;

static void *run_share(void *argument)
{
    const job_share *share = argument;
    for (uint32_t i = share->first; i < share->count; i += THREADS)
        share->job(share->context, i);
    return NULL;
}

/* Unlike a pool it takes no lock between jobs, which would hide their races. */
static void run_on_threads(void *most_jobs, uint32_t count, void (*job)(void *, uint32_t),
                           void *context)
{
    if (count > *(uint32_t *)most_jobs)
        *(uint32_t *)most_jobs = count;
    job_share shares[THREADS];
    pthread_t threads[THREADS];
    for (uint32_t i = 0; i < THREADS; i++) {
        shares[i] = (job_share){i, count, job, context};
        assert_int_equal(pthread_create(&threads[i], NULL, run_share, &shares[i]), 0);
    }
    for (uint32_t i = 0; i < THREADS; i++)
        assert_int_equal(pthread_join(threads[i], NULL), 0);
}

static uint64_t hash_on_large_level(rsv_mesh_desc desc)
{
    thread_work work = {.settings = digest_settings(80000)};
    rsv_mesh *level = NULL;
    assert_ok(digest_build_level(&work.settings, desc, &level, NULL));
    work.settings.level = level;
    play_in_a_world_of_its_own(&work);
    assert_int_equal(work.total.failures, 0);
    rsv_mesh_destroy(level);
    return work.total.hash;
}

TEST(threads_share_a_build)
{
    uint32_t most_jobs = 0;
    const rsv_mesh_desc shared = {.parallel_for = run_on_threads, .parallel_user = &most_jobs};
    assert_int_equal(hash_on_large_level(shared), hash_on_large_level((rsv_mesh_desc){0}));
    assert_true(most_jobs > 1);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(threads_share_a_world_between_commits),
        cmocka_unit_test(worlds_on_their_own_threads_share_a_mesh),
        cmocka_unit_test(threads_share_a_build),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
