if(NOT TARGET raysalvo_sim)
  return()
endif()

add_library(test_levels STATIC levels.c)
raysalvo_configure_target(test_levels)
target_link_libraries(test_levels PUBLIC test_files)

foreach(name crowd import obj pool shot_file)
  raysalvo_add_test(sim_${name} LABEL sim SOURCES ${name}.c LIBRARIES test_levels)
endforeach()
