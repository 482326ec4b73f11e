find_package(Threads REQUIRED)

add_library(test_digest STATIC digest.c)
raysalvo_configure_target(test_digest)
target_link_libraries(test_digest PUBLIC test_random_world)

raysalvo_add_test(allocation_failures LABEL robustness SOURCES allocation.c LIBRARIES test_digest)
if(TARGET raysalvo_embree)
  target_link_libraries(test_allocation_failures PRIVATE raysalvo_embree RaysalvoEmbree::Embree)
endif()

raysalvo_add_test(threads LABEL threads SOURCES threads.c LIBRARIES test_digest Threads::Threads)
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
