find_package(Threads REQUIRED)

raysalvo_add_test(visibility_query LABEL visibility SOURCES query.c LIBRARIES test_reference)
raysalvo_add_test(visibility_tracker LABEL visibility SOURCES tracker.c LIBRARIES test_reference)
raysalvo_add_test(visibility_threads LABEL threads SOURCES threads.c
  LIBRARIES test_random_world Threads::Threads)
if(TARGET raysalvo_command)
  raysalvo_add_test(visibility_command LABEL visibility SOURCES command.c
    LIBRARIES test_cli_support scenario_fixture test_random_world)
endif()
