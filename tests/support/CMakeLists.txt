# Helpers that every group of tests may link: raysalvo_add_test(... LIBRARIES test_support).
add_library(test_support STATIC allocator.c ask.c check.c random.c scene.c triangles.c)
raysalvo_configure_target(test_support)
target_include_directories(test_support PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(test_support PUBLIC raysalvo PkgConfig::cmocka)

# The same, for tests that run once on each instruction set and back end.
add_library(test_variants STATIC variants.c)
raysalvo_configure_target(test_variants)
target_link_libraries(test_variants PUBLIC test_support)
if(TARGET raysalvo_embree)
  target_compile_definitions(test_variants PRIVATE WITH_EMBREE)
  target_link_libraries(test_variants PRIVATE raysalvo_embree)
endif()

# For tests that write and read files.
if(TARGET raysalvo_sim)
  add_library(test_files STATIC files.c)
  raysalvo_configure_target(test_files)
  target_link_libraries(test_files PUBLIC test_support raysalvo_sim)
endif()
