raysalvo_add_layer(capture
  bodies.c candidates.c capture.c hitboxes.c mesh.c page.c poses.c query.c region.c
  visibility.c writer.c)
