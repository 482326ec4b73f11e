raysalvo_add_layer(view actors.c camera.c playback.c)
