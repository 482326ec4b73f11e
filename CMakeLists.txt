cmake_minimum_required(VERSION 3.21)
project(raysalvo VERSION 1.0.0 LANGUAGES C
  DESCRIPTION "Lag-compensated third-person shots for game servers")

# Embedded in another project, the defaults leave only the static library.
option(RAYSALVO_BUILD_SHARED "Build shared libraries beside the static ones" ${PROJECT_IS_TOP_LEVEL})
option(RAYSALVO_BUILD_EMBREE "Build the Embree back end, if Embree is found" ${PROJECT_IS_TOP_LEVEL})
option(RAYSALVO_BUILD_CLI "Build the raysalvo command" ${PROJECT_IS_TOP_LEVEL})
option(RAYSALVO_BUILD_TESTS "Build the tests and the examples" ${PROJECT_IS_TOP_LEVEL})
option(RAYSALVO_BUILD_BENCH "Build the benchmarks" OFF)
option(RAYSALVO_INSTALL "Add the install rules" ${PROJECT_IS_TOP_LEVEL})
option(RAYSALVO_WERROR "Treat warnings as errors" OFF)

if(PROJECT_IS_TOP_LEVEL)
  if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "Build type" FORCE)
  endif()
  set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
endif()

list(PREPEND CMAKE_MODULE_PATH ${PROJECT_SOURCE_DIR}/cmake)
include(GNUInstallDirs)
include(RaysalvoTargets)

raysalvo_add_library(raysalvo STATIC FILE raysalvo ALIAS raysalvo)

if(RAYSALVO_BUILD_EMBREE)
  find_package(Embree 3.13)
  if(Embree_FOUND)
    add_subdirectory(bvh/embree)
  endif()
endif()
add_subdirectory(core)

if(RAYSALVO_BUILD_SHARED)
  get_target_property(layers raysalvo SOURCES)
  raysalvo_add_library(raysalvo_shared SHARED FILE raysalvo ALIAS shared SOURCES ${layers})
endif()

if(RAYSALVO_BUILD_CLI)
  add_subdirectory(core/cli)
endif()
if(RAYSALVO_BUILD_BENCH)
  add_subdirectory(bench)
endif()
if(RAYSALVO_BUILD_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
