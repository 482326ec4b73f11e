raysalvo_add_layer(world body.c bones.c commit.c create.c hitbox_sets.c mesh.c movers.c pose.c static.c)
