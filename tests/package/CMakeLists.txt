# Built here too, so that the warnings, the sanitizers and clang-tidy see it.
add_executable(quickstart ${PROJECT_SOURCE_DIR}/docs/examples/quickstart/quickstart.c)
raysalvo_configure_target(quickstart)
target_link_libraries(quickstart PRIVATE raysalvo)
add_test(NAME quickstart COMMAND quickstart)
set_tests_properties(quickstart PROPERTIES
  LABELS package PASS_REGULAR_EXPRESSION "^hit at \\(0\\.45, 1\\.70, 19\\.85\\)\n$")

if(NOT (PROJECT_IS_TOP_LEVEL AND RAYSALVO_INSTALL AND TARGET raysalvo_shared AND
        TARGET raysalvo_command AND CMAKE_SYSTEM_NAME STREQUAL "Linux"))
  return()
endif()

set(generators TGZ)
if(RAYSALVO_DPKG)
  list(APPEND generators DEB)
endif()
foreach(generator IN LISTS generators)
  raysalvo_add_script_test(package_${generator} LABEL package SCRIPT unpacked.sh
    ARGUMENTS ${generator} ${PROJECT_BINARY_DIR} $<TARGET_EXISTS:raysalvo_embree>)
  set_tests_properties(package_${generator} PROPERTIES RESOURCE_LOCK install_manifest)
endforeach()
raysalvo_add_script_test(package_fetched LABEL package SCRIPT fetched.sh)
raysalvo_add_script_test(package_embree_elsewhere LABEL package SCRIPT embree_elsewhere.sh)
