#include "core/sim/common/engine.h"

#include <stdio.h>

#include <raysalvo/embree.h>

#ifdef SIM_HAS_EMBREE
static bool start_embree(sim_engine *engine, sim_error *error)
{
    char config[32];
    (void)snprintf(config, sizeof config, "threads=%u", engine->threads);
    rsv_embree_desc desc = {.size = sizeof desc, .config = config};
    rsv_error failure;
    return rsv_embree_create(&desc, &engine->backend, &failure) == RSV_OK ||
           SIM_FAIL(error, "--backend embree: %s", failure.message);
}

static void stop_embree(sim_engine *engine)
{
    rsv_embree_destroy(engine->backend);
}
#else
static bool start_embree(sim_engine *engine, sim_error *error)
{
    (void)engine;
    return SIM_FAIL(error, "--backend embree: this build has no Embree; install it and rebuild");
}

static void stop_embree(sim_engine *engine)
{
    (void)engine;
}
#endif

static bool start_threads(sim_engine *engine, sim_error *error)
{
    rsv_error failure;
    for (uint32_t thread = 0; thread < engine->threads; thread++)
        if (rsv_scratch_create(NULL, &engine->scratches[thread], &failure) != RSV_OK)
            return SIM_FAIL(error, "%s", failure.message);
    engine->pool = sim_pool_create(engine->threads, error);
    return engine->pool != NULL;
}

bool sim_engine_start(sim_engine *engine, const sim_engine_options *options, sim_error *error)
{
    *engine = (sim_engine){.isa = options->isa == RSV_ISA_BEST ? rsv_isa_best() : options->isa,
                           .threads = options->threads ? options->threads : 1};
    if (!rsv_isa_supported(engine->isa))
        return SIM_FAIL(error, "--isa: this CPU lacks %s; the best that it has is %s",
                        rsv_isa_name(engine->isa), rsv_isa_name(rsv_isa_best()));
    if ((options->backend == SIM_BACKEND_NATIVE || start_embree(engine, error)) &&
        start_threads(engine, error))
        return true;
    sim_engine_stop(engine);
    return false;
}

void sim_engine_stop(sim_engine *engine)
{
    sim_pool_destroy(engine->pool);
    for (uint32_t thread = 0; thread < engine->threads; thread++)
        rsv_scratch_destroy(engine->scratches[thread]);
    stop_embree(engine);
    *engine = (sim_engine){0};
}

const char *sim_engine_backend_name(const sim_engine *engine)
{
    return engine->backend ? "embree" : "native";
}

bool sim_engine_build_mesh(const sim_engine *engine, rsv_mesh_desc desc, rsv_mesh **mesh,
                           sim_error *error)
{
    desc.backend = engine->backend;
    if (engine->threads > 1) {
        desc.parallel_for = sim_pool_parallel_for;
        desc.parallel_user = engine->pool;
    }
    rsv_error failure;
    return rsv_mesh_create(&desc, mesh, &failure) == RSV_OK ||
           SIM_FAIL(error, "%s", failure.message);
}
