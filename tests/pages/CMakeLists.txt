if(NOT TARGET raysalvo_command)
  return()
endif()

foreach(name budget shot_controls shot_pictures)
  raysalvo_add_script_test(page_${name} LABEL pages SCRIPT run.sh
    ARGUMENTS ${name}.js $<TARGET_FILE:raysalvo_command>)
  set_tests_properties(page_${name} PROPERTIES SKIP_RETURN_CODE 77)
endforeach()
add_custom_target(tests_pages)
add_dependencies(tests_pages raysalvo_command)
