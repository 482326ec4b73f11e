cmake_minimum_required(VERSION 3.21)
project(raysalvo VERSION 1.0.0 LANGUAGES C)

option(RAYSALVO_BUILD_CLI "Build the raysalvo command" ${PROJECT_IS_TOP_LEVEL})
option(RAYSALVO_BUILD_TESTS "Build the tests and the examples" ${PROJECT_IS_TOP_LEVEL})
option(RAYSALVO_BUILD_BENCH "Build the benchmarks" OFF)
option(RAYSALVO_WERROR "Treat warnings as errors" OFF)

if(PROJECT_IS_TOP_LEVEL)
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
  endif()
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
endif()

# The settings of every target in the project. No multiply may be fused with an add behind the
# source's back: watertightness and identical bits both rest on that.
function(raysalvo_configure_target target)
  set_target_properties(${target} PROPERTIES
    C_STANDARD 11 C_STANDARD_REQUIRED ON C_EXTENSIONS OFF
    C_VISIBILITY_PRESET hidden POSITION_INDEPENDENT_CODE ON)
  if(MSVC)
    target_compile_options(${target} PRIVATE /W4 /fp:precise)
  else()
    target_compile_options(${target} PRIVATE
      -fno-fast-math -ffp-contract=off -fno-math-errno
      -Wall -Wextra -Wconversion -Wshadow -Wvla $<$<BOOL:${RAYSALVO_WERROR}>:-Werror>)
  endif()
endfunction()

# A part of libraysalvo, compiled once for the static and the shared library alike.
function(raysalvo_add_layer name)
  add_library(raysalvo_${name} OBJECT ${ARGN})
  raysalvo_configure_target(raysalvo_${name})
  target_include_directories(raysalvo_${name} PRIVATE
    ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/core/include)
  target_sources(raysalvo PRIVATE $<TARGET_OBJECTS:raysalvo_${name}>)
endfunction()

add_library(raysalvo STATIC)
add_library(raysalvo::raysalvo ALIAS raysalvo)
set_target_properties(raysalvo PROPERTIES LINKER_LANGUAGE C)
target_include_directories(raysalvo PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/core/include>)
if(UNIX)
  target_link_libraries(raysalvo PUBLIC m)
endif()

add_subdirectory(core)
if(RAYSALVO_BUILD_CLI)
  add_subdirectory(core/cli)
endif()
if(RAYSALVO_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
if(RAYSALVO_BUILD_BENCH)
  add_subdirectory(bench)
endif()
