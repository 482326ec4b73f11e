# raysalvo_embed(target symbol files...) gives the target `const char symbol[]`: the files' text,
# one after the other. Pages are thus written as plain HTML, CSS and JavaScript.
function(raysalvo_embed target symbol)
  set(output ${CMAKE_CURRENT_BINARY_DIR}/embedded/${symbol}.c)
  list(TRANSFORM ARGN PREPEND ${CMAKE_CURRENT_SOURCE_DIR}/ OUTPUT_VARIABLE inputs)
  add_custom_command(OUTPUT ${output}
    COMMAND ${CMAKE_COMMAND} -Dsymbol=${symbol} "-Dinputs=${inputs}" -Doutput=${output}
            -P ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
    DEPENDS ${inputs} ${CMAKE_CURRENT_FUNCTION_LIST_FILE}
    VERBATIM)
  # The rule above is known only to targets of this folder, which `target` need not be.
  add_custom_target(${symbol} DEPENDS ${output})
  add_dependencies(${target} ${symbol})
  target_sources(${target} PRIVATE ${output})
endfunction()

if(CMAKE_SCRIPT_MODE_FILE)
  set(bytes "")
  foreach(input IN LISTS inputs)
    file(READ ${input} hex HEX)
    string(REGEX REPLACE "(..)" "'\\\\x\\1'," characters "${hex}")
    string(APPEND bytes "${characters}\n")
  endforeach()
  file(WRITE ${output} "const char ${symbol}[] = {\n${bytes}0};\n")
endif()
