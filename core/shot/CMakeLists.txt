raysalvo_add_layer(shot admit.c lookahead.c path.c report.c rules.c shoot.c spread.c)
raysalvo_add_kernels(lines.c)
