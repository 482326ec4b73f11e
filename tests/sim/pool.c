#include <stdatomic.h>
#include <time.h>

#include "core/sim/common/pool.h"
#include "tests/support/check.h"

enum { THREADS = 3, MOST_JOBS = 50 };

typedef struct ledger {
    uint32_t runs[MOST_JOBS];
    atomic_uint busy[THREADS];
    atomic_uint clashes, arrived;
} ledger;

static void note_job(void *context, uint32_t index, uint32_t thread)
{
    ledger *book = context;
    atomic_fetch_add(&book->clashes, atomic_fetch_add(&book->busy[thread], 1));
    book->runs[index]++;
    atomic_fetch_sub(&book->busy[thread], 1);
}

TEST(each_job_runs_once_and_no_thread_number_is_shared)
{
    sim_error error;
    sim_pool *pool = sim_pool_create(THREADS, &error);
    assert_non_null(pool);
    for (uint32_t round = 0; round < 500; round++) {
        ledger book = {0};
        sim_pool_run(pool, round % MOST_JOBS, note_job, &book);
        for (uint32_t i = 0; i < MOST_JOBS; i++)
            assert_int_equal(book.runs[i], i < round % MOST_JOBS);
        assert_int_equal(atomic_load(&book.clashes), 0);
    }
    sim_pool_destroy(pool);
}

static void pause_for(long milliseconds)
{
    (void)nanosleep(&(struct timespec){.tv_nsec = milliseconds * 1000000}, NULL);
}

/* Counts a clash if the other threads have not come within a minute. */
static void meet_the_others(void *context, uint32_t index)
{
    (void)index;
    ledger *book = context;
    atomic_fetch_add(&book->arrived, 1);
    for (int waited = 0; waited < 60000 && atomic_load(&book->arrived) < THREADS; waited++)
        pause_for(1);
    atomic_fetch_add(&book->clashes, atomic_load(&book->arrived) < THREADS);
}

TEST(workers_that_have_gone_to_sleep_wake_for_work)
{
    sim_error error;
    sim_pool *pool = sim_pool_create(THREADS, &error);
    assert_non_null(pool);
    for (int round = 0; round < 3; round++) {
        pause_for(20);
        ledger book = {0};
        sim_pool_parallel_for(pool, THREADS, meet_the_others, &book);
        assert_int_equal(atomic_load(&book.clashes), 0);
    }
    sim_pool_destroy(pool);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_job_runs_once_and_no_thread_number_is_shared),
        cmocka_unit_test(workers_that_have_gone_to_sleep_wake_for_work),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
