find_package(PkgConfig REQUIRED)
pkg_check_modules(cmocka REQUIRED IMPORTED_TARGET GLOBAL cmocka)

# raysalvo_add_test(name LABEL label SOURCES files... [LIBRARIES targets...])
# The target tests_LABEL builds just what `ctest -L LABEL` runs.
function(raysalvo_add_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "LABEL" "SOURCES;LIBRARIES")
  add_executable(test_${name} ${arg_SOURCES})
  raysalvo_configure_target(test_${name})
  target_include_directories(test_${name} PRIVATE ${PROJECT_SOURCE_DIR})
  target_link_libraries(test_${name} PRIVATE ${arg_LIBRARIES} raysalvo PkgConfig::cmocka)
  add_test(NAME ${name} COMMAND test_${name})
  set_tests_properties(${name} PROPERTIES LABELS ${arg_LABEL})
  if(NOT TARGET tests_${arg_LABEL})
    add_custom_target(tests_${arg_LABEL})
  endif()
  add_dependencies(tests_${arg_LABEL} test_${name})
endfunction()

# raysalvo_add_script_test(name LABEL label SCRIPT file.sh [ARGUMENTS arguments...])
# The script runs at the top of the checkout, with this build's compiler and dependencies.
function(raysalvo_add_script_test name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "LABEL;SCRIPT" "ARGUMENTS")
  add_test(NAME ${name} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR}
    COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/${arg_SCRIPT} ${arg_ARGUMENTS})
  set(environment CC=${CMAKE_C_COMPILER} "CMAKE_GENERATOR=${CMAKE_GENERATOR}"
    Embree_ROOT=${Embree_INCLUDE_DIR})
  set_tests_properties(${name} PROPERTIES LABELS ${arg_LABEL} ENVIRONMENT "${environment}")
endfunction()

set(baked_1_folder BAKED_1_FOLDER="${CMAKE_CURRENT_SOURCE_DIR}/compat/baked1")

# Each folder with a CMakeLists.txt is a group of tests.
file(GLOB groups CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */CMakeLists.txt)
foreach(group IN LISTS groups)
  get_filename_component(folder ${group} DIRECTORY)
  add_subdirectory(${folder})
endforeach()
