enable_language(CXX)
find_package(benchmark REQUIRED)

add_executable(raysalvo-bench
  micro/main.c
  micro/rig.c
  micro/shim.cpp
)
raysalvo_configure_target(raysalvo-bench)
target_compile_features(raysalvo-bench PRIVATE cxx_std_11)
target_include_directories(raysalvo-bench PRIVATE ${PROJECT_SOURCE_DIR})
target_link_libraries(raysalvo-bench PRIVATE raysalvo benchmark::benchmark)
set_target_properties(raysalvo-bench PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
