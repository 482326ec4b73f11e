if(NOT CMAKE_SYSTEM_NAME STREQUAL "Linux")
  return()
endif()

raysalvo_add_script_test(headers_compile_alone LABEL interface SCRIPT headers.sh)
raysalvo_add_script_test(includes_point_one_way LABEL interface SCRIPT includes.sh)
raysalvo_add_script_test(reference_names_every_function LABEL interface SCRIPT reference.sh)
if(TARGET raysalvo_shared)
  raysalvo_add_script_test(library_keeps_to_itself LABEL interface SCRIPT linkage.sh
    ARGUMENTS $<TARGET_FILE:raysalvo> $<TARGET_FILE:raysalvo_shared>)
endif()
