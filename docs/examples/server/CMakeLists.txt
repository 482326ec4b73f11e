cmake_minimum_required(VERSION 3.21)
project(raysalvo_example_server LANGUAGES C)

if(NOT TARGET raysalvo::raysalvo)
  find_package(raysalvo REQUIRED)
endif()
find_package(Threads REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(enet REQUIRED IMPORTED_TARGET GLOBAL libenet>=1.3.14)

add_library(example_session STATIC bot.c game.c jobs.c server.c session.c view.c)
target_compile_definitions(example_session PUBLIC _POSIX_C_SOURCE=200809L)
target_link_libraries(example_session PUBLIC raysalvo::raysalvo PkgConfig::enet Threads::Threads)

add_executable(example-server main.c)
target_link_libraries(example-server PRIVATE example_session)
