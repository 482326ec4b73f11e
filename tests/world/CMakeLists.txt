foreach(subject bodies refusals rewind scenery)
  raysalvo_add_test(world_${subject} LABEL world SOURCES ${subject}.c LIBRARIES test_variants)
endforeach()
raysalvo_add_test(world_memory LABEL world SOURCES memory.c LIBRARIES test_reference)
