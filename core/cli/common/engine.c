#include "core/cli/common/engine.h"

#include <stdio.h>

#include <raysalvo/embree.h>

#ifdef CLI_HAS_EMBREE
static bool start_embree(cli_engine *engine, cli_error *error)
{
    char config[32];
    (void)snprintf(config, sizeof config, "threads=%u", engine->threads);
    rsv_embree_desc desc = {.size = sizeof desc, .config = config};
    rsv_error failure;
    return rsv_embree_create(&desc, &engine->backend, &failure) == RSV_OK ||
           CLI_FAIL(error, "--backend embree: %s", failure.message);
}

static void stop_embree(cli_engine *engine)
{
    rsv_embree_destroy(engine->backend);
}
#else
static bool start_embree(cli_engine *engine, cli_error *error)
{
    (void)engine;
    return CLI_FAIL(error, "--backend embree: this build has no Embree; install it and rebuild");
}

static void stop_embree(cli_engine *engine)
{
    (void)engine;
}
#endif

static bool start_threads(cli_engine *engine, cli_error *error)
{
    rsv_error failure;
    for (uint32_t thread = 0; thread < engine->threads; thread++)
        if (rsv_scratch_create(NULL, &engine->scratches[thread], &failure) != RSV_OK)
            return CLI_FAIL(error, "%s", failure.message);
    engine->pool = cli_pool_create(engine->threads, error);
    return engine->pool != NULL;
}

bool cli_engine_start(cli_engine *engine, const cli_engine_options *options, cli_error *error)
{
    *engine = (cli_engine){.isa = options->isa == RSV_ISA_BEST ? rsv_isa_best() : options->isa,
                           .threads = options->threads ? options->threads : 1};
    if (engine->isa > rsv_isa_best())
        return CLI_FAIL(error, "--isa %s: the best that this CPU has is %s",
                        rsv_isa_name(engine->isa), rsv_isa_name(rsv_isa_best()));
    if ((options->backend == CLI_BACKEND_NATIVE || start_embree(engine, error)) &&
        start_threads(engine, error))
        return true;
    cli_engine_stop(engine);
    return false;
}

void cli_engine_stop(cli_engine *engine)
{
    cli_pool_destroy(engine->pool);
    for (uint32_t thread = 0; thread < engine->threads; thread++)
        rsv_scratch_destroy(engine->scratches[thread]);
    stop_embree(engine);
    *engine = (cli_engine){0};
}

const char *cli_engine_backend_name(const cli_engine *engine)
{
    return engine->backend ? "embree" : "native";
}

bool cli_engine_build_mesh(const cli_engine *engine, rsv_mesh_desc desc, rsv_mesh **mesh,
                           cli_error *error)
{
    desc.backend = engine->backend;
    if (engine->threads > 1) {
        desc.parallel_for = cli_pool_parallel_for;
        desc.parallel_user = engine->pool;
    }
    rsv_error failure;
    return rsv_mesh_create(&desc, mesh, &failure) == RSV_OK ||
           CLI_FAIL(error, "%s", failure.message);
}
