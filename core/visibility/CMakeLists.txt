raysalvo_add_layer(visibility
  burial.c changes.c extent.c looks.c plan.c players.c polygon.c query.c search.c sets.c
  spoke_plans.c surroundings.c tracker.c)
raysalvo_add_kernels(packet.c)
