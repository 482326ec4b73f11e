raysalvo_add_layer(query cast.c hit.c locate.c meet.c overlap.c scratch.c trace.c)
