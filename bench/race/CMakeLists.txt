# All of the race but main, for its tests to link.
add_library(raysalvo_race STATIC
  baseline_crowd.c
  baseline_level.c
  baseline_shots.c
  chart.c
  trial.c
  players.c
  ratios.c
  report.c
  runner.c
)
raysalvo_configure_target(raysalvo_race)
target_link_libraries(raysalvo_race PUBLIC raysalvo_bench_common RaysalvoEmbree::Embree)

# The baseline promises no identical bits and runs only where it is built, so it gets every help
# that the compiler can give.
include(CheckCSourceRuns)
check_c_source_runs(
  "int main(void) { return !(__builtin_cpu_supports(\"avx2\") && __builtin_cpu_supports(\"fma\")); }"
  RAYSALVO_HOST_HAS_AVX2)
set_source_files_properties(baseline_crowd.c baseline_shots.c PROPERTIES COMPILE_OPTIONS
  "-ffp-contract=fast;$<$<BOOL:${RAYSALVO_HOST_HAS_AVX2}>:-mavx2;-mfma>")

add_executable(raysalvo-race main.c)
raysalvo_configure_target(raysalvo-race)
target_link_libraries(raysalvo-race PRIVATE raysalvo_race)
set_target_properties(raysalvo-race PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
