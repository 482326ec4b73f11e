raysalvo_add_layer(base block.c float_mode.c memory.c status.c trigonometry.c)
