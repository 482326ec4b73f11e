#include "bench/micro/fixture.h"

#include <stdio.h>

#include "core/sim/common/isa.h"

static const char *const level_names[FIXTURE_LEVEL_COUNT] = {"arena", "open-world"};

/* Google Benchmark calls a benchmark many times, and a large level takes seconds to build. */
static bench_workload workloads[FIXTURE_LEVEL_COUNT];
static sim_stage embree_stages[FIXTURE_LEVEL_COUNT];

static void register_variant(const char *name, bench_function *function, fixture_variant variant)
{
    char full_name[128];
    (void)snprintf(full_name, sizeof full_name, "%s/%s/%s/%s", name, level_names[variant.level],
                   variant.backend == SIM_BACKEND_EMBREE ? "embree" : "native",
                   rsv_isa_name(variant.isa));
    bench_register(full_name, function, &variant, sizeof variant);
}

void fixture_register(const char *name, bench_function *function, fixture_variant variant,
                      uint32_t each)
{
    const rsv_isa best = rsv_isa_best();
    variant.backend = SIM_BACKEND_NATIVE;
    for (variant.isa = RSV_ISA_SCALAR; variant.isa; variant.isa = sim_isa_next(variant.isa))
        if (variant.isa == best || (each & FIXTURE_EACH_ISA))
            register_variant(name, function, variant);
#ifdef SIM_HAS_EMBREE
    variant.backend = SIM_BACKEND_EMBREE;
    variant.isa = best;
    if (each & FIXTURE_EACH_BACKEND)
        register_variant(name, function, variant);
#endif
}

const bench_workload *fixture_workload(bench_state *state, fixture_level level)
{
    sim_error error;
    if (workloads[level].name ||
        bench_workload_open(&workloads[level], &(bench_workload_desc){.level = level_names[level]},
                            &error))
        return &workloads[level];
    bench_fail(state, error.message);
    return NULL;
}

bool fixture_open_simulation(bench_state *state, const fixture_variant *variant,
                             bench_simulation *simulation)
{
    const bench_workload *workload = fixture_workload(state, variant->level);
    if (!workload)
        return false;
    bench_simulation_desc desc = {workload, variant->players, variant->shots, .isa = variant->isa};
    sim_error error;
    bool ok = true;
    if (variant->backend == SIM_BACKEND_EMBREE) {
        sim_stage *stage = &embree_stages[variant->level];
        const sim_engine_options embree = {.backend = SIM_BACKEND_EMBREE};
        ok = stage->mesh || sim_stage_open(stage, &workload->level, &embree, &error);
        desc.mesh = stage->mesh;
    }
    if (ok && bench_simulation_open(simulation, &desc, &error))
        return true;
    bench_fail(state, error.message);
    return false;
}

void fixture_close_all(void)
{
    for (fixture_level level = 0; level < FIXTURE_LEVEL_COUNT; level++) {
        sim_stage_close(&embree_stages[level]);
        bench_workload_close(&workloads[level]);
    }
}
