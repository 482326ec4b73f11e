cmake_minimum_required(VERSION 3.21)
project(quickstart LANGUAGES C)

find_package(raysalvo 1.0 REQUIRED)

add_executable(quickstart quickstart.c)
target_link_libraries(quickstart PRIVATE raysalvo::raysalvo)
