raysalvo_add_layer(world body.c commit.c figures.c mesh.c movers.c pose.c still.c world.c)
