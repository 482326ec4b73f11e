raysalvo_add_layer(world body.c commit.c create.c hitbox_sets.c mesh.c movers.c pose.c static.c)
