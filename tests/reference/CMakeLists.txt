# The contract written out a second time, in doubles, with no tree and none of the library's code,
# and random matches to hold the library against it.
add_library(test_reference STATIC
  compare.c contacts.c match.c model.c questions.c shot.c solid.c)
raysalvo_configure_target(test_reference)
target_link_libraries(test_reference PUBLIC test_variants)
