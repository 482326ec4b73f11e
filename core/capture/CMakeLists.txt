raysalvo_add_layer(capture bodies.c capture.c mesh.c poses.c query.c region.c writer.c)
