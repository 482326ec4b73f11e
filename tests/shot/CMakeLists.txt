foreach(subject articles piercing results rules spread units untrusted)
  raysalvo_add_test(shot_${subject} LABEL shot SOURCES ${subject}.c LIBRARIES test_variants)
endforeach()
raysalvo_add_test(shot_brute_force LABEL shot SOURCES brute_force.c LIBRARIES test_reference)
