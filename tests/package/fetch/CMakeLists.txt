# A game that embeds the library.
cmake_minimum_required(VERSION 3.21)
project(game LANGUAGES C)

include(FetchContent)
FetchContent_Declare(raysalvo GIT_REPOSITORY ${REPOSITORY} GIT_TAG release)
FetchContent_MakeAvailable(raysalvo)

add_executable(quickstart quickstart.c)
target_link_libraries(quickstart PRIVATE raysalvo::raysalvo)
