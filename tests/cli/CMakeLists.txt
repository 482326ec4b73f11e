if(NOT TARGET raysalvo_command)
  return()
endif()

# For any test that reads files or runs the command.
add_library(test_cli_support STATIC browser.c files.c levels.c run.c)
raysalvo_configure_target(test_cli_support)
target_compile_definitions(test_cli_support PRIVATE
  RAYSALVO_COMMAND="$<TARGET_FILE:raysalvo_command>")
find_program(RAYSALVO_CHROMIUM NAMES chromium chromium-browser google-chrome)
if(RAYSALVO_CHROMIUM)
  target_compile_definitions(test_cli_support PRIVATE RAYSALVO_CHROMIUM="${RAYSALVO_CHROMIUM}")
endif()
target_link_libraries(test_cli_support PUBLIC raysalvo_cli test_support)
add_dependencies(test_cli_support raysalvo_command)

foreach(name command crowd import obj pool shot_file simulate simulate_files)
  raysalvo_add_test(cli_${name} LABEL cli SOURCES ${name}.c LIBRARIES test_cli_support)
endforeach()
