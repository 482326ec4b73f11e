# How the project's targets are made.

# The settings of every target in the project. No multiply may be fused with an add behind the
# source's back: watertightness and identical bits both rest on that. These flags follow those of
# an embedding project, so they also undo its -ffast-math. Where FMA is enabled, gcc 12's SLP pass
# fuses quaternion products whatever -ffp-contract says, and it gains the library nothing.
function(raysalvo_configure_target target)
  set_target_properties(${target} PROPERTIES
    C_STANDARD 11 C_STANDARD_REQUIRED ON C_EXTENSIONS OFF
    C_VISIBILITY_PRESET hidden POSITION_INDEPENDENT_CODE ON)
  get_filename_component(no_fusing ${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../core/base/no_fusing.h ABSOLUTE)
  if(MSVC)
    target_compile_options(${target} PRIVATE /W4 /fp:precise "/FI${no_fusing}"
      $<$<C_COMPILER_ID:Clang>:/clang:-ffp-contract=off>)
  else()
    target_compile_options(${target} PRIVATE "SHELL:-include \"${no_fusing}\""
      -fno-fast-math -ffp-contract=off -fno-math-errno
      $<$<C_COMPILER_ID:GNU>:-fno-tree-slp-vectorize>
      -Wall -Wextra -Wconversion -Wshadow -Wvla $<$<BOOL:${RAYSALVO_WERROR}>:-Werror>)
  endif()
  # gcc's loop vectoriser shares that pass's patterns, so it gets no FMA from an embedding project.
  # The AVX2 kernels turn it back on, and a test looks for the fault in them.
  if(CMAKE_C_COMPILER_ID STREQUAL "GNU" AND CMAKE_SYSTEM_PROCESSOR MATCHES "^(x86_64|AMD64|amd64)$")
    target_compile_options(${target} PRIVATE -mno-avx)
    # It would clear a struct of a hundred bytes with a string instruction, which is slow to start.
    target_compile_options(${target} PRIVATE -mstringop-strategy=libcall)
  elseif(CMAKE_C_COMPILER_ID STREQUAL "GNU")
    target_compile_options(${target} PRIVATE -fno-tree-vectorize)
  endif()
endfunction()

# Library code: it sees the private headers, and on Windows it exports what RSV_API marks.
function(raysalvo_configure_library_code target)
  raysalvo_configure_target(${target})
  target_include_directories(${target} PRIVATE
    ${PROJECT_SOURCE_DIR} ${PROJECT_SOURCE_DIR}/core/include)
  if(WIN32 AND RAYSALVO_BUILD_SHARED)
    target_compile_definitions(${target} PRIVATE RSV_BUILDING_DLL)
  endif()
endfunction()

# A part of libraysalvo, compiled once for the static and the shared library alike.
function(raysalvo_add_layer name)
  add_library(raysalvo_${name} OBJECT ${ARGN})
  raysalvo_configure_library_code(raysalvo_${name})
  target_compile_definitions(raysalvo_${name} PRIVATE ${raysalvo_isa_definitions})
  target_sources(raysalvo PRIVATE $<TARGET_OBJECTS:raysalvo_${name}>)
endfunction()

# raysalvo_add_library(target STATIC|SHARED FILE name ALIAS alias [SOURCES files...])
# A library that users link, as raysalvo::alias, whether it is embedded or installed.
function(raysalvo_add_library target type)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "FILE;ALIAS" "SOURCES")
  add_library(${target} ${type} ${arg_SOURCES})
  add_library(raysalvo::${arg_ALIAS} ALIAS ${target})
  raysalvo_configure_library_code(${target})
  set_target_properties(${target} PROPERTIES
    OUTPUT_NAME ${arg_FILE} EXPORT_NAME ${arg_ALIAS} LINKER_LANGUAGE C
    VERSION ${PROJECT_VERSION} SOVERSION ${PROJECT_VERSION_MAJOR})
  target_include_directories(${target} INTERFACE
    $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/core/include>
    $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
  if(UNIX)
    # Public, because the inline functions of <raysalvo/toolkit.h> take square roots.
    target_link_libraries(${target} PUBLIC m)
  endif()
  if(MSVC AND type STREQUAL "SHARED")
    # The import library would otherwise overwrite the static one.
    set_target_properties(${target} PROPERTIES ARCHIVE_OUTPUT_NAME ${arg_FILE}-import)
  endif()
endfunction()
