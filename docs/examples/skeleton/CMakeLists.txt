cmake_minimum_required(VERSION 3.21)
project(raysalvo_example_skeleton LANGUAGES C)

if(NOT TARGET raysalvo::raysalvo)
  find_package(raysalvo REQUIRED)
endif()
find_package(PkgConfig REQUIRED)
pkg_check_modules(example_assimp REQUIRED IMPORTED_TARGET assimp)

add_executable(write-athlete write_athlete.c)
target_link_libraries(write-athlete PRIVATE raysalvo::raysalvo)
add_custom_command(OUTPUT athlete.gltf athlete.bin COMMAND write-athlete DEPENDS write-athlete)

add_executable(example-skeleton main.c animation.c athlete.gltf)
target_link_libraries(example-skeleton PRIVATE raysalvo::raysalvo PkgConfig::example_assimp)
