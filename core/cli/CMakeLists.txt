find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(jansson REQUIRED IMPORTED_TARGET GLOBAL jansson)
pkg_check_modules(assimp REQUIRED IMPORTED_TARGET GLOBAL assimp)

# What needs neither Assimp nor Jansson. The benchmarks link it, so that their baseline gets the
# same levels, poses and shots as `raysalvo simulate`.
add_library(raysalvo_cli_base STATIC
  common/array.c
  common/clock.c
  common/csv.c
  common/engine.c
  common/error.c
  common/file.c
  common/number.c
  common/options.c
  common/pool.c
  common/text.c
  crowd/bots.c
  crowd/circling.c
  crowd/crowd.c
  crowd/places.c
  crowd/roaming.c
  crowd/shot_file.c
  crowd/shot_header.c
  crowd/stage.c
  crowd/tally.c
  crowd/timing.c
  level/arena.c
  level/level.c
  level/obj.c
  level/open_world.c
  level/polygon.c
  level/shapes.c
  level/words.c
)
raysalvo_configure_target(raysalvo_cli_base)
target_include_directories(raysalvo_cli_base PUBLIC ${PROJECT_SOURCE_DIR})
target_compile_definitions(raysalvo_cli_base PUBLIC _POSIX_C_SOURCE=200809L)
target_link_libraries(raysalvo_cli_base PUBLIC raysalvo Threads::Threads)
if(TARGET raysalvo_embree)
  target_link_libraries(raysalvo_cli_base PUBLIC raysalvo_embree)
  target_compile_definitions(raysalvo_cli_base PUBLIC CLI_HAS_EMBREE)
endif()

# All of the command but main, for tests and fuzzers to link.
add_library(raysalvo_cli STATIC
  command.c
  common/json.c
  inspect/doubts.c
  inspect/inspect.c
  level/completeness.c
  level/import.c
  level/import_files.c
  level/isolate.c
  level/load.c
)
raysalvo_configure_target(raysalvo_cli)
target_link_libraries(raysalvo_cli PUBLIC raysalvo_cli_base PkgConfig::jansson PkgConfig::assimp)
add_subdirectory(match)
add_subdirectory(page)
add_subdirectory(scenario)
add_subdirectory(simulate)
add_subdirectory(explain)

add_executable(raysalvo_command main.c)
raysalvo_configure_target(raysalvo_command)
target_link_libraries(raysalvo_command PRIVATE raysalvo_cli)
set_target_properties(raysalvo_command PROPERTIES
  OUTPUT_NAME raysalvo RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
