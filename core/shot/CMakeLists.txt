raysalvo_add_layer(shot admit.c flight.c report.c rules.c shoot.c spread.c)
