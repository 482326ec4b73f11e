add_library(test_range STATIC range.c)
raysalvo_configure_target(test_range)
target_link_libraries(test_range PUBLIC test_support)

foreach(subject blasts damage definitions firing inventory projectiles recoil replication)
  raysalvo_add_test(combat_${subject} LABEL combat SOURCES ${subject}.c LIBRARIES test_range)
endforeach()
