# Links each installed library that the quickstart does not.
cmake_minimum_required(VERSION 3.21)
project(libraries LANGUAGES C)

find_package(raysalvo 1.0 REQUIRED)

# Every name of Embree's is still free for a project that has its own.
add_library(Embree::Embree INTERFACE IMPORTED)
get_cmake_property(leaked VARIABLES)
list(FILTER leaked INCLUDE REGEX "^(Embree|EMBREE)_")
if(leaked)
  message(FATAL_ERROR "find_package(raysalvo) set ${leaked}")
endif()

add_executable(shared ../quickstart/quickstart.c)
target_link_libraries(shared PRIVATE raysalvo::shared)

if(HAS_EMBREE)
  find_package(raysalvo 1.0 REQUIRED COMPONENTS embree)
  foreach(library IN ITEMS embree embree_shared)
    add_executable(${library} embree.c)
    target_link_libraries(${library} PRIVATE raysalvo::${library})
  endforeach()
endif()
