/* Building a level's mesh on one thread. */
#include "bench/micro/fixture.h"
#include "bench/micro/suites.h"

static void build(bench_state *state, const void *argument)
{
    const fixture_variant *variant = argument;
    const bench_workload *workload = fixture_workload(state, variant->level);
    if (!workload)
        return;
    const sim_engine_options options = {.backend = variant->backend};
    double bytes = 0;
    while (bench_keep_running(state)) {
        sim_stage stage;
        sim_error error;
        if (!sim_stage_open(&stage, &workload->level, &options, &error)) {
            bench_fail(state, error.message);
            return;
        }
        bench_pause(state);
        bytes = (double)stage.mesh_info.bytes;
        sim_stage_close(&stage);
        bench_resume(state);
    }
    bench_set_items(state, workload->level.triangle_count);
    if (variant->backend == SIM_BACKEND_NATIVE) /* Embree's own memory is not counted */
        bench_set_counter(state, "bytes_per_triangle", bytes / workload->level.triangle_count);
}

void register_build_benchmarks(void)
{
    for (fixture_level level = 0; level < FIXTURE_LEVEL_COUNT; level++)
        fixture_register("build", build, (fixture_variant){.level = level}, FIXTURE_EACH_BACKEND);
}
