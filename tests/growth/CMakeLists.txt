# Structs grow as <raysalvo/base.h> promises. A padded library stands in for a later release: it is
# built from today's sources, and from headers in which every growable struct is longer.
if(NOT UNIX OR NOT TARGET raysalvo_rig)
  return()
endif()

set(padding 16)
set(generated ${CMAKE_CURRENT_BINARY_DIR})
set(released_headers ${PROJECT_SOURCE_DIR}/tests/compat/1.0.0/include)
set(current_headers ${PROJECT_SOURCE_DIR}/core/include)
set(padded_headers ${generated}/padded)

file(GLOB headers CONFIGURE_DEPENDS RELATIVE ${current_headers} ${current_headers}/raysalvo/*.h)
list(TRANSFORM headers PREPEND ${current_headers}/ OUTPUT_VARIABLE originals)
list(TRANSFORM headers PREPEND ${padded_headers}/ OUTPUT_VARIABLE copies)
set(script ${CMAKE_CURRENT_SOURCE_DIR}/pad_headers.cmake)
add_custom_command(
  OUTPUT ${copies} padded/structs.inl current/structs.inl released/structs.inl
  COMMAND ${CMAKE_COMMAND} -DHEADERS=${current_headers} -DOUTPUT=padded -DPADDING=${padding} -P ${script}
  COMMAND ${CMAKE_COMMAND} -DHEADERS=${current_headers} -DOUTPUT=current -P ${script}
  COMMAND ${CMAKE_COMMAND} -DHEADERS=${released_headers} -DOUTPUT=released -P ${script}
  DEPENDS ${script} ${originals})
add_custom_target(padded_headers DEPENDS ${copies})

# use_headers(target released|current|padded)
function(use_headers target kind)
  raysalvo_configure_target(${target})
  target_include_directories(${target} BEFORE PRIVATE
    ${${kind}_headers} ${generated}/${kind} ${PROJECT_SOURCE_DIR})
  target_compile_definitions(${target} PRIVATE HAS_EMBREE=$<TARGET_EXISTS:raysalvo_embree>
    PADDING=${padding} PADDED_HEADERS=$<STREQUAL:${kind},padded>
    RELEASED_HEADERS=$<STREQUAL:${kind},released>)
  add_dependencies(${target} padded_headers)
endfunction()

# clang-tidy would otherwise read a source once for each time that it is compiled.
function(hide_from_lint)
  set_target_properties(${ARGN} PROPERTIES EXPORT_COMPILE_COMMANDS OFF)
endfunction()

# All of the library is compiled again, but with the scalar kernels alone and little optimisation.
get_target_property(layers raysalvo SOURCES)
list(TRANSFORM layers REPLACE "^\\$<TARGET_OBJECTS:(.*)>$" "\\1")
list(FILTER layers EXCLUDE REGEX "_(sse|avx|neon)")
set(normal_library raysalvo)
set(padded_library raysalvo_padded)
add_library(raysalvo_padded STATIC)
target_link_libraries(raysalvo_padded PUBLIC m)
if(TARGET raysalvo_embree)
  set(normal_library raysalvo_embree)
  list(APPEND layers raysalvo_embree)
  target_link_libraries(raysalvo_padded PRIVATE RaysalvoEmbree::Embree)
endif()
foreach(layer IN LISTS layers)
  get_target_property(folder ${layer} SOURCE_DIR)
  get_target_property(sources ${layer} SOURCES)
  list(TRANSFORM sources PREPEND ${folder}/ REGEX "^[^/]")
  target_sources(raysalvo_padded PRIVATE ${sources})
endforeach()
use_headers(raysalvo_padded padded)
target_compile_definitions(raysalvo_padded PRIVATE BVH_ISA_SCALAR)
target_compile_options(raysalvo_padded PRIVATE -O1 -Wno-missing-field-initializers)
hide_from_lint(raysalvo_padded)

file(GLOB client ${PROJECT_SOURCE_DIR}/tests/compat/1.0.0/client/*.c)
add_executable(client_on_padded ${client})
use_headers(client_on_padded released)
target_link_libraries(client_on_padded PRIVATE raysalvo_padded PkgConfig::cmocka)
hide_from_lint(client_on_padded)
add_test(NAME growth_client_of_1.0.0 COMMAND client_on_padded)

foreach(kind released current padded)
  add_library(layouts_${kind} OBJECT layouts.c)
  use_headers(layouts_${kind} ${kind})
  target_compile_definitions(layouts_${kind} PRIVATE LAYOUTS=${kind}_layouts)

  add_library(calls_${kind} OBJECT
    calls/combat.c calls/main.c calls/queries.c calls/rig.c calls/scenery.c calls/shots.c
    calls/transcript.c calls/views.c calls/visibility.c calls/world.c)
  use_headers(calls_${kind} ${kind})
  foreach(library normal padded)
    if(kind STREQUAL "padded" AND library STREQUAL "normal")
      continue()
    endif()
    add_executable(calls_${kind}_on_${library} $<TARGET_OBJECTS:calls_${kind}>)
    target_link_libraries(calls_${kind}_on_${library} PRIVATE ${${library}_library})
    list(APPEND programs calls_${kind}_on_${library})
  endforeach()
endforeach()
hide_from_lint(layouts_released layouts_padded calls_released calls_padded)
raysalvo_add_script_test(growth_same_bits LABEL growth SCRIPT same_bits.sh ARGUMENTS ${generated})

add_executable(test_growth_sizes sizes.c)
use_headers(test_growth_sizes padded)
target_link_libraries(test_growth_sizes PRIVATE
  layouts_released layouts_current layouts_padded raysalvo_padded PkgConfig::cmocka)
add_test(NAME growth_sizes COMMAND test_growth_sizes)

set_tests_properties(growth_client_of_1.0.0 growth_sizes PROPERTIES LABELS growth)
add_custom_target(tests_growth)
add_dependencies(tests_growth client_on_padded test_growth_sizes ${programs})
