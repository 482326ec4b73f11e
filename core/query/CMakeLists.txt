raysalvo_add_layer(query
  bodies.c cast.c collect.c hit.c horizon.c list.c locate.c meshes.c overlap.c scratch.c
  skip_set.c trace.c walls.c)
raysalvo_add_kernels(describe.c)
