if(NOT TARGET raysalvo_sim)
  return()
endif()

add_library(test_levels STATIC gltf_file.c levels.c)
raysalvo_configure_target(test_levels)
target_link_libraries(test_levels PUBLIC test_files)

foreach(name collision crowd exports gltf_data gltf_scene heights import obj pool shot_file)
  raysalvo_add_test(sim_${name} LABEL sim SOURCES ${name}.c LIBRARIES test_levels)
endforeach()

target_compile_definitions(test_sim_exports PRIVATE EXPORTED="${CMAKE_CURRENT_SOURCE_DIR}/exported/")
find_package(meshoptimizer CONFIG REQUIRED)
target_link_libraries(test_sim_gltf_data PRIVATE meshoptimizer::meshoptimizer)
