find_package(Threads REQUIRED)

add_library(test_digest STATIC digest.c)
raysalvo_configure_target(test_digest)
target_link_libraries(test_digest PUBLIC test_random_world)

raysalvo_add_test(allocation_failures LABEL robustness SOURCES allocation.c LIBRARIES test_digest)
if(TARGET raysalvo_embree)
  target_link_libraries(test_allocation_failures PRIVATE raysalvo_embree RaysalvoEmbree::Embree)
endif()

raysalvo_add_test(threads LABEL threads SOURCES threads.c LIBRARIES test_digest Threads::Threads)
raysalvo_add_test(player_threads LABEL threads SOURCES player_threads.c
  LIBRARIES test_range Threads::Threads)
raysalvo_add_test(soak LABEL robustness SOURCES soak.c LIBRARIES test_support)

raysalvo_add_test(limits LABEL robustness SOURCES limits.c LIBRARIES test_support)
raysalvo_add_test(layer_limits LABEL robustness SOURCES layer_limits.c LIBRARIES test_support)

add_executable(test_memory_cap memory_cap.c)
raysalvo_configure_target(test_memory_cap)
target_link_libraries(test_memory_cap PRIVATE test_support)
add_dependencies(tests_robustness test_memory_cap)

# The sanitizers reserve terabytes of addresses, which no cap allows.
if(CMAKE_SYSTEM_NAME STREQUAL "Linux" AND NOT CMAKE_C_FLAGS MATCHES "-fsanitize")
  foreach(name limits layer_limits memory_cap)
    add_test(NAME ${name}_within_4_gib
      COMMAND sh -c "ulimit -v 4194304 && exec \"$0\"" $<TARGET_FILE:test_${name}>)
    set_tests_properties(${name}_within_4_gib PROPERTIES LABELS robustness)
  endforeach()
  if(TARGET raysalvo_command)
    add_test(NAME command_limits_within_4_gib
      COMMAND sh ${CMAKE_CURRENT_SOURCE_DIR}/command_limits.sh $<TARGET_FILE:raysalvo_command>)
    set_tests_properties(command_limits_within_4_gib PROPERTIES LABELS robustness)
    add_dependencies(tests_robustness raysalvo_command)
  endif()
endif()

# These need the linker's --wrap and glibc's allocator. Sanitizers replace that, and grow the stack.
include(CheckFunctionExists)
check_function_exists(__libc_memalign RAYSALVO_HAS_GLIBC_MALLOC)
if(NOT RAYSALVO_HAS_GLIBC_MALLOC OR CMAKE_C_FLAGS MATCHES "-fsanitize")
  return()
endif()

file(STRINGS watched.inl wrapped REGEX "^WATCH")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS watched.inl)
list(TRANSFORM wrapped REPLACE "^WATCH\\(([a-z_]+).*" "LINKER:--wrap=\\1")
add_library(test_watch OBJECT tour.c watch.c)
raysalvo_configure_target(test_watch)
target_link_libraries(test_watch PUBLIC test_digest test_range test_rig_character test_variants)
target_link_options(test_watch INTERFACE ${wrapped})

raysalvo_add_test(no_allocation LABEL robustness SOURCES no_allocation.c LIBRARIES test_watch)

# The limits are those of an optimised build.
if(CMAKE_BUILD_TYPE MATCHES "Rel")
  raysalvo_add_test(stack LABEL robustness SOURCES stack.c LIBRARIES test_watch Threads::Threads)
  target_compile_definitions(test_stack PRIVATE
    PROMISES_PAGE="${PROJECT_SOURCE_DIR}/docs/promises.md")
endif()
