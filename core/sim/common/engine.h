/* A back end, an instruction set and threads, set up and ready to use. */
#ifndef SIM_COMMON_ENGINE_H
#define SIM_COMMON_ENGINE_H

#include <raysalvo/query.h>

#include "core/sim/common/pool.h"

enum { SIM_BACKEND_NATIVE, SIM_BACKEND_EMBREE };

/* All zero is the default. */
typedef struct sim_engine_options {
    uint32_t backend;
    rsv_isa isa;
    uint32_t threads;
} sim_engine_options;

typedef struct sim_engine {
    rsv_backend *backend; /* NULL for the library's own kernels */
    rsv_isa isa;          /* for rsv_world_desc; never RSV_ISA_BEST */
    uint32_t threads;
    sim_pool *pool;
    rsv_scratch *scratches[SIM_MAX_THREADS]; /* one for each of the pool's threads */
} sim_engine;

/* Fails if this CPU or this build lacks what is asked for, and then leaves nothing to stop. */
bool sim_engine_start(sim_engine *engine, const sim_engine_options *options, sim_error *error);

/* Destroy its meshes first. Takes an engine that is all zero. */
void sim_engine_stop(sim_engine *engine);

/* "native" or "embree". */
const char *sim_engine_backend_name(const sim_engine *engine);

/* rsv_mesh_create with this back end, on these threads. */
bool sim_engine_build_mesh(const sim_engine *engine, rsv_mesh_desc desc, rsv_mesh **mesh,
                           sim_error *error);

#endif
