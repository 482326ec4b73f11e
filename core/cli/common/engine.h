/* What --backend, --isa and --threads ask for, set up and ready to use. */
#ifndef CLI_COMMON_ENGINE_H
#define CLI_COMMON_ENGINE_H

#include <raysalvo/query.h>

#include "core/cli/common/options.h"
#include "core/cli/common/pool.h"

enum { CLI_BACKEND_NATIVE, CLI_BACKEND_EMBREE };

/* All zero is the default. */
typedef struct cli_engine_options {
    uint32_t backend;
    rsv_isa isa;
    uint32_t threads;
} cli_engine_options;

/* Three entries of a command's options, which fill a cli_engine_options. */
/* clang-format off */
#define CLI_ENGINE_OPTIONS(options)                                                                \
    {"--backend", "native|embree", "what traces the triangles (default native)",                   \
     .choice = &(options)->backend},                                                               \
    {"--isa", "best|scalar|sse|avx2", "the kernels (default the best that this CPU has)",          \
     .choice = &(options)->isa},                                                                   \
    {"--threads", "N", "threads that share the work (default 1)",                                  \
     .count = &(options)->threads, .least = 1, .most = CLI_MAX_THREADS}
/* clang-format on */

typedef struct cli_engine {
    rsv_backend *backend; /* NULL for the library's own kernels */
    rsv_isa isa;          /* for rsv_world_desc; never RSV_ISA_BEST */
    uint32_t threads;
    cli_pool *pool;
    rsv_scratch *scratches[CLI_MAX_THREADS]; /* one for each of the pool's threads */
} cli_engine;

/* Fails if this CPU or this build lacks what is asked for, and then leaves nothing to stop. */
bool cli_engine_start(cli_engine *engine, const cli_engine_options *options, cli_error *error);

/* Destroy its meshes first. Takes an engine that is all zero. */
void cli_engine_stop(cli_engine *engine);

/* "native" or "embree". */
const char *cli_engine_backend_name(const cli_engine *engine);

/* rsv_mesh_create with this back end, on these threads. */
bool cli_engine_build_mesh(const cli_engine *engine, rsv_mesh_desc desc, rsv_mesh **mesh,
                           cli_error *error);

#endif
