# Helpers that every group of tests may link: raysalvo_add_test(... LIBRARIES test_support).
add_library(test_support STATIC allocator.c ask.c check.c random.c scene.c)
raysalvo_configure_target(test_support)
target_include_directories(test_support PUBLIC ${PROJECT_SOURCE_DIR})
target_link_libraries(test_support PUBLIC raysalvo PkgConfig::cmocka)
