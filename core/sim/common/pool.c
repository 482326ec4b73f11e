#include "core/sim/common/pool.h"

#include <pthread.h>
#include <sched.h>
#include <stdatomic.h>
#include <stdlib.h>
#include <string.h>

#include "core/sim/common/clock.h"

/* Waking a thread costs as much as a hundred shots, so workers stay up between a tick's phases. */
static const double SPIN_SECONDS = 2e-3;

typedef struct worker {
    sim_pool *pool;
    pthread_t handle;
    uint32_t thread;
} worker;

struct sim_pool {
    /* A run cannot end before its last job does, so whoever claims a job may read these. */
    sim_job *job;
    void *context;
    uint32_t count;
    atomic_uint unclaimed, unfinished;

    pthread_mutex_t lock;
    pthread_cond_t alarm;
    uint32_t alarms; /* how often it has rung; under the lock */
    atomic_uint sleepers;
    atomic_bool stopping;

    uint32_t worker_count;
    worker workers[SIM_MAX_THREADS];
};

static void run_unclaimed_jobs(sim_pool *pool, uint32_t thread)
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

static bool is_wanted(sim_pool *pool)
{
    return atomic_load(&pool->unclaimed) > 0 || atomic_load(&pool->stopping);
}

static void sleep_until_alarm(sim_pool *pool)
{
    (void)pthread_mutex_lock(&pool->lock);
    atomic_fetch_add(&pool->sleepers, 1);
    for (uint32_t heard = pool->alarms; heard == pool->alarms && !is_wanted(pool);)
        (void)pthread_cond_wait(&pool->alarm, &pool->lock);
    atomic_fetch_sub(&pool->sleepers, 1);
    (void)pthread_mutex_unlock(&pool->lock);
}

/* Yielding keeps a spinning worker from starving the others where threads outnumber cores. */
static void wait_until_wanted(sim_pool *pool)
{
    double bedtime = sim_seconds() + SPIN_SECONDS;
    while (!is_wanted(pool)) {
        if (sim_seconds() > bedtime) {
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

sim_pool *sim_pool_create(uint32_t threads, sim_error *error)
{
    sim_pool *pool = calloc(1, sizeof *pool);
    if (!pool) {
        sim_error_set(error, "out of memory");
        return NULL;
    }
    (void)pthread_mutex_init(&pool->lock, NULL);
    (void)pthread_cond_init(&pool->alarm, NULL);
    for (uint32_t thread = 1; thread < threads && thread < SIM_MAX_THREADS; thread++) {
        worker *next = &pool->workers[pool->worker_count];
        *next = (worker){.pool = pool, .thread = thread};
        int failure = pthread_create(&next->handle, NULL, work, next);
        if (failure) {
            sim_error_set(error, "cannot start %u threads: %s", threads, strerror(failure));
            sim_pool_destroy(pool);
            return NULL;
        }
        pool->worker_count++;
    }
    return pool;
}

void sim_pool_destroy(sim_pool *pool)
{
    if (!pool)
        return;
    atomic_store(&pool->stopping, true);
    sim_pool_rouse(pool);
    for (uint32_t i = 0; i < pool->worker_count; i++)
        (void)pthread_join(pool->workers[i].handle, NULL);
    (void)pthread_cond_destroy(&pool->alarm);
    (void)pthread_mutex_destroy(&pool->lock);
    free(pool);
}

void sim_pool_rouse(sim_pool *pool)
{
    if (atomic_load(&pool->sleepers) == 0)
        return;
    (void)pthread_mutex_lock(&pool->lock);
    pool->alarms++;
    (void)pthread_cond_broadcast(&pool->alarm);
    (void)pthread_mutex_unlock(&pool->lock);
}

void sim_pool_run(sim_pool *pool, uint32_t count, sim_job *job, void *context)
{
    pool->job = job;
    pool->context = context;
    pool->count = count;
    atomic_store(&pool->unfinished, count);
    atomic_store(&pool->unclaimed, count);
    sim_pool_rouse(pool);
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

void sim_pool_parallel_for(void *pool, uint32_t count, void (*job)(void *context, uint32_t index),
                           void *context)
{
    sim_pool_run(pool, count, run_library_job, &(library_job){job, context});
}
