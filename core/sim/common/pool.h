/* A pool of threads, standing in for a game server's job system. */
#ifndef SIM_COMMON_POOL_H
#define SIM_COMMON_POOL_H

#include "core/sim/common/error.h"

#define SIM_MAX_THREADS 256u

typedef struct sim_pool sim_pool;

/* `thread` is below the pool's count of threads, and picks this thread's scratch. */
typedef void sim_job(void *context, uint32_t index, uint32_t thread);

/* The caller is one of the `threads`, so a pool of one starts none. NULL on failure. */
sim_pool *sim_pool_create(uint32_t threads, sim_error *error);

/* Takes NULL. */
void sim_pool_destroy(sim_pool *pool);

/* Runs job(context, i, thread) for each i below count, and returns when all are done. Only the
 * thread that made the pool may call it, and not from inside a job. */
void sim_pool_run(sim_pool *pool, uint32_t count, sim_job *job, void *context);

/* Says that work is about to come, so that sleeping workers are awake when it does. */
void sim_pool_rouse(sim_pool *pool);

/* An rsv_parallel_for whose user pointer is the pool. */
void sim_pool_parallel_for(void *pool, uint32_t count, void (*job)(void *context, uint32_t index),
                           void *context);

#endif
