/* A pool of threads, standing in for a game server's job system. */
#ifndef CLI_COMMON_POOL_H
#define CLI_COMMON_POOL_H

#include "core/cli/common/error.h"

#define CLI_MAX_THREADS 256u

typedef struct cli_pool cli_pool;

/* `thread` is below the pool's count of threads, and picks this thread's scratch. */
typedef void cli_job(void *context, uint32_t index, uint32_t thread);

/* The caller is one of the `threads`, so a pool of one starts none. NULL on failure. */
cli_pool *cli_pool_create(uint32_t threads, cli_error *error);

/* Takes NULL. */
void cli_pool_destroy(cli_pool *pool);

/* Runs job(context, i, thread) for each i below count, and returns when all are done. Only the
 * thread that made the pool may call it, and not from inside a job. */
void cli_pool_run(cli_pool *pool, uint32_t count, cli_job *job, void *context);

/* Says that work is about to come, so that sleeping workers are awake when it does. */
void cli_pool_rouse(cli_pool *pool);

/* An rsv_parallel_for whose user pointer is the pool. */
void cli_pool_parallel_for(void *pool, uint32_t count, void (*job)(void *context, uint32_t index),
                           void *context);

#endif
