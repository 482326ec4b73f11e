foreach(subject all_hits footprint hard_meshes heightfields hitboxes meshes solids triangles watertight)
  raysalvo_add_test(geometry_${subject} LABEL geometry SOURCES ${subject}.c LIBRARIES test_variants)
endforeach()
raysalvo_add_test(geometry_convex LABEL geometry SOURCES convex.c LIBRARIES test_support)
