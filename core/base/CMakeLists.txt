raysalvo_add_layer(base float_mode.c memory.c status.c trigonometry.c)
