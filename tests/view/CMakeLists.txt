foreach(subject IN ITEMS actors camera)
  raysalvo_add_test(view_${subject} LABEL view SOURCES ${subject}.c LIBRARIES test_support)
endforeach()
