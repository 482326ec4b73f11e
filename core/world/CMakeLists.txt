raysalvo_add_layer(world
  body.c bones.c change.c commit.c create.c demand.c extras.c heightfield.c hitbox_sets.c mesh.c
  movers.c pose.c solids.c static.c triangles.c)
