foreach(subject all_hits hard_meshes hitboxes meshes triangles watertight)
  raysalvo_add_test(geometry_${subject} LABEL geometry SOURCES ${subject}.c LIBRARIES test_variants)
endforeach()
