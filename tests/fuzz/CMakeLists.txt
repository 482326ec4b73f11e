# Under Clang's AddressSanitizer these are libFuzzer programs, and their tests a short seeded run.
# In any other build they only replay their seeds. The `fuzz` preset, which `./dev fuzz` uses, also
# lets libFuzzer see which branches an input takes in the library and the readers.
if(NOT TARGET raysalvo_sim)
  return()
endif()

function(raysalvo_add_fuzzer name runs)
  add_executable(fuzz_${name} ${name}.c ${ARGN})
  raysalvo_configure_target(fuzz_${name})
  target_link_libraries(fuzz_${name} PRIVATE raysalvo_sim)
  file(GLOB seeds CONFIGURE_DEPENDS ${CMAKE_CURRENT_SOURCE_DIR}/seeds/${name}/*)

  if(CMAKE_C_COMPILER_ID STREQUAL "Clang" AND CMAKE_C_FLAGS MATCHES "-fsanitize=address")
    target_compile_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
    target_link_options(fuzz_${name} PRIVATE -fsanitize=fuzzer)
    list(JOIN seeds "," seeds)
    add_test(NAME fuzz_${name} COMMAND fuzz_${name} -seed=1 -runs=${runs} -seed_inputs=${seeds})
  else()
    target_sources(fuzz_${name} PRIVATE replay.c)
    add_test(NAME fuzz_${name} COMMAND fuzz_${name} ${seeds})
  endif()
  set_tests_properties(fuzz_${name} PROPERTIES LABELS fuzz)
  add_dependencies(tests_fuzz fuzz_${name})
endfunction()

add_custom_target(tests_fuzz)
raysalvo_add_fuzzer(obj 10000)
raysalvo_add_fuzzer(csv 20000)
raysalvo_add_fuzzer(scenario 3000)
set(script api_changes.c api_questions.c draw.c)
raysalvo_add_fuzzer(api 2000 ${script})
raysalvo_add_fuzzer(combat 2000 ${script})
raysalvo_add_fuzzer(rig 10000 draw.c)
