# Seeded worlds, with a model of all that happened in them, and seeded questions about them.
add_library(test_random_world STATIC model.c questions.c random_world.c solid.c)
raysalvo_configure_target(test_random_world)
target_link_libraries(test_random_world PUBLIC test_support)

# The contract written out a second time, in doubles, with no tree and none of the library's code.
add_library(test_reference STATIC compare.c contacts.c scripted_world.c shot.c)
raysalvo_configure_target(test_reference)
target_link_libraries(test_reference PUBLIC test_random_world test_variants)
