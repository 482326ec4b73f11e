add_library(test_rig_character STATIC character.c robot.c)
raysalvo_configure_target(test_rig_character)
target_link_libraries(test_rig_character PUBLIC test_support)

foreach(subject IN ITEMS batch golden poses refusals shots sticks sweep turns)
  raysalvo_add_test(rig_${subject} LABEL rig SOURCES ${subject}.c LIBRARIES test_rig_character)
endforeach()

# The same hash from the rig as a game might compile it, with all that this CPU has.
include(CheckCCompilerFlag)
check_c_compiler_flag(-march=native RAYSALVO_HAS_MARCH_NATIVE)
if(RAYSALVO_HAS_MARCH_NATIVE AND NOT CMAKE_CROSSCOMPILING)
  get_target_property(rig_sources raysalvo_rig SOURCES)
  list(TRANSFORM rig_sources PREPEND ${PROJECT_SOURCE_DIR}/core/rig/)
  raysalvo_add_test(rig_golden_native LABEL rig SOURCES golden.c ${rig_sources}
    LIBRARIES test_rig_character)
  target_compile_options(test_rig_golden_native PRIVATE -march=native)
endif()

foreach(example IN ITEMS aim_and_shoot aim_sweep)
  add_executable(${example} ${PROJECT_SOURCE_DIR}/docs/examples/rig/${example}.c)
  raysalvo_configure_target(${example})
  target_link_libraries(${example} PRIVATE raysalvo)
  add_dependencies(tests_rig ${example})
endforeach()

add_test(NAME rig_example COMMAND aim_and_shoot)
set_tests_properties(rig_example PROPERTIES LABELS rig
  PASS_REGULAR_EXPRESSION "first person: hit the head.*third person: hit the head")

add_test(NAME rig_picture_is_current COMMAND ${CMAKE_COMMAND}
  "-DCOMMAND=${CMAKE_CROSSCOMPILING_EMULATOR};$<TARGET_FILE:aim_sweep>"
  -DPICTURE=${PROJECT_SOURCE_DIR}/docs/images/aim-sweep.svg
  -P ${PROJECT_SOURCE_DIR}/tests/support/picture.cmake)
set_tests_properties(rig_picture_is_current PROPERTIES LABELS rig)
