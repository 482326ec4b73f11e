#include "core/cli/common/pool.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#include "core/cli/common/clock.h"

/* Waking a thread costs as much as a hundred shots, so workers stay up between a tick's phases. */
static const double SPIN_SECONDS = 2e-3;

typedef struct worker {
    cli_pool *pool;
    pthread_t handle;
    uint32_t thread;
} worker;

struct cli_pool {
    /* A run cannot end before its last job does, so whoever claims a job may read these. */
    cli_job *job;
    void *context;
    uint32_t count;
    atomic_uint unclaimed, unfinished;

    pthread_mutex_t lock;
    pthread_cond_t alarm;
    uint32_t alarms; /* how often it has rung; under the lock */
    atomic_uint sleepers;
    atomic_bool stopping;

    uint32_t worker_count;
    worker workers[CLI_MAX_THREADS];
};

static void run_unclaimed_jobs(cli_pool *pool, uint32_t thread)
{
    unsigned left = atomic_load(&pool->unclaimed);
    while (left > 0) {
        if (!atomic_compare_exchange_weak(&pool->unclaimed, &left, left - 1))
            continue;
        pool->job(pool->context, pool->count - left, thread);
        atomic_fetch_sub(&pool->unfinished, 1);
        left = atomic_load(&pool->unclaimed);
    }
}

static bool is_wanted(cli_pool *pool)
{
    return atomic_load(&pool->unclaimed) > 0 || atomic_load(&pool->stopping);
}

static void sleep_until_alarm(cli_pool *pool)
{
    (void)pthread_mutex_lock(&pool->lock);
    atomic_fetch_add(&pool->sleepers, 1);
    for (uint32_t heard = pool->alarms; heard == pool->alarms && !is_wanted(pool);)
        (void)pthread_cond_wait(&pool->alarm, &pool->lock);
    atomic_fetch_sub(&pool->sleepers, 1);
    (void)pthread_mutex_unlock(&pool->lock);
}

/* Yielding keeps a spinning worker from starving the others where threads outnumber cores. */
static void wait_until_wanted(cli_pool *pool)
{
    double bedtime = cli_seconds() + SPIN_SECONDS;
    while (!is_wanted(pool)) {
        if (cli_seconds() > bedtime) {
            sleep_until_alarm(pool);
            return;
        }
        (void)sched_yield();
    }
}

static void *work(void *argument)
{
    const worker *self = argument;
    while (!atomic_load(&self->pool->stopping)) {
        wait_until_wanted(self->pool);
        run_unclaimed_jobs(self->pool, self->thread);
    }
    return NULL;
}

cli_pool *cli_pool_create(uint32_t threads, cli_error *error)
{
    cli_pool *pool = calloc(1, sizeof *pool);
    if (!pool) {
        cli_error_set(error, "out of memory");
        return NULL;
    }
    (void)pthread_mutex_init(&pool->lock, NULL);
    (void)pthread_cond_init(&pool->alarm, NULL);
    for (uint32_t thread = 1; thread < threads && thread < CLI_MAX_THREADS; thread++) {
        worker *next = &pool->workers[pool->worker_count];
        *next = (worker){.pool = pool, .thread = thread};
        int failure = pthread_create(&next->handle, NULL, work, next);
        if (failure) {
            cli_error_set(error, "cannot start %u threads: %s", threads, strerror(failure));
            cli_pool_destroy(pool);
            return NULL;
        }
        pool->worker_count++;
    }
    return pool;
}

void cli_pool_destroy(cli_pool *pool)
{
    if (!pool)
        return;
    atomic_store(&pool->stopping, true);
    cli_pool_rouse(pool);
    for (uint32_t i = 0; i < pool->worker_count; i++)
        (void)pthread_join(pool->workers[i].handle, NULL);
    (void)pthread_cond_destroy(&pool->alarm);
    (void)pthread_mutex_destroy(&pool->lock);
    free(pool);
}

void cli_pool_rouse(cli_pool *pool)
{
    if (atomic_load(&pool->sleepers) == 0)
        return;
    (void)pthread_mutex_lock(&pool->lock);
    pool->alarms++;
    (void)pthread_cond_broadcast(&pool->alarm);
    (void)pthread_mutex_unlock(&pool->lock);
}

void cli_pool_run(cli_pool *pool, uint32_t count, cli_job *job, void *context)
{
    pool->job = job;
    pool->context = context;
    pool->count = count;
    atomic_store(&pool->unfinished, count);
    atomic_store(&pool->unclaimed, count);
    cli_pool_rouse(pool);
    run_unclaimed_jobs(pool, 0);
    while (atomic_load(&pool->unfinished) > 0)
        (void)sched_yield();
}

typedef struct library_job {
    void (*run)(void *context, uint32_t index);
    void *context;
} library_job;

static void run_library_job(void *context, uint32_t index, uint32_t thread)
{
    (void)thread;
    const library_job *job = context;
    job->run(job->context, index);
}

void cli_pool_parallel_for(void *pool, uint32_t count, void (*job)(void *context, uint32_t index),
                           void *context)
{
    cli_pool_run(pool, count, run_library_job, &(library_job){job, context});
}
