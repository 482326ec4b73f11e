#include "bench/micro/shim.h"

#include <cinttypes>
#include <cstdio>
#include <vector>

#include <benchmark/benchmark.h>

struct bench_state {
    benchmark::State &inner;
};

namespace
{

// Google Benchmark exits with 0 whatever its benchmarks report.
bool &any_failed()
{
    static bool failed = false;
    return failed;
}

} // namespace

void bench_register(const char *name, bench_function *function, const void *argument, size_t size)
{
    const auto *bytes = static_cast<const unsigned char *>(argument);
    const std::vector<unsigned char> copy(bytes, bytes + size);
    const auto run = [function, copy](benchmark::State &inner) {
        bench_state state{inner};
        function(&state, copy.data());
    };
    // NOLINTNEXTLINE(clang-analyzer-cplusplus.NewDeleteLeaks): the registry owns it.
    benchmark::RegisterBenchmark(name, run)->Unit(benchmark::kMicrosecond);
}

int bench_run_all(int argc, char **argv)
{
    benchmark::Initialize(&argc, argv);
    if (benchmark::ReportUnrecognizedArguments(argc, argv))
        return 2;
    const size_t selected = benchmark::RunSpecifiedBenchmarks();
    benchmark::Shutdown();
    if (selected == 0) {
        (void)std::fputs("raysalvo-bench: the filter matches no benchmark; "
                         "--benchmark_list_tests names them all\n",
                         stderr);
        return 2;
    }
    return any_failed() ? 1 : 0;
}

bool bench_keep_running(bench_state *state)
{
    return state->inner.KeepRunning();
}

void bench_pause(bench_state *state)
{
    state->inner.PauseTiming();
}

void bench_resume(bench_state *state)
{
    state->inner.ResumeTiming();
}

void bench_set_items(bench_state *state, uint64_t items_per_iteration)
{
    const auto items = static_cast<int64_t>(items_per_iteration);
    state->inner.SetItemsProcessed(state->inner.iterations() * items);
}

void bench_set_counter(bench_state *state, const char *name, double value)
{
    state->inner.counters[name] = value;
}

void bench_set_hash(bench_state *state, uint64_t hash)
{
    char label[32];
    (void)std::snprintf(label, sizeof label, "hash %016" PRIx64, hash);
    state->inner.SetLabel(label);
}

void bench_fail(bench_state *state, const char *cause)
{
    any_failed() = true;
    state->inner.SkipWithError(cause);
}
