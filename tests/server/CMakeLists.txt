add_subdirectory(${PROJECT_SOURCE_DIR}/docs/examples/server example)
raysalvo_configure_target(example_session)
raysalvo_configure_target(example-server)
set_target_properties(example-server PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

raysalvo_add_test(server LABEL server SOURCES server.c LIBRARIES example_session test_support)

add_test(NAME server_stops_by_itself COMMAND example-server)
set_tests_properties(server_stops_by_itself PROPERTIES LABELS server TIMEOUT 120)
