raysalvo_add_layer(bvh
  build/collapse.c build/morton.c build/pairing.c build/quantise.c build/reinsert.c
  build/rtree.c build/sah.c build/topology.c
  hitbox/pose.c hitbox/set.c
  kernel/dispatch.c
  shape/hitbox.c shape/triangle.c)

raysalvo_add_kernels(kernel/table.c)
