# The example reads its file with Assimp, which only the command requires.
if(NOT TARGET raysalvo_sim)
  return()
endif()

add_subdirectory(${PROJECT_SOURCE_DIR}/docs/examples/skeleton example)
raysalvo_configure_target(write-athlete)
raysalvo_configure_target(example-skeleton)
add_custom_target(tests_skeleton DEPENDS example-skeleton)

# At the top of the jump the forearm, of radius 5, stands upright in the line of fire at 500 cm.
add_test(NAME skeleton_example COMMAND example-skeleton example/athlete.gltf)
set_tests_properties(skeleton_example PROPERTIES LABELS skeleton PASS_REGULAR_EXPRESSION
  "^65 joints, 15 hitboxes\ntick 15: hit right_forearm at 495\\.0 cm\ntick 30: missed\n$")
