#ifndef CLI_SIMULATE_SIMULATE_H
#define CLI_SIMULATE_SIMULATE_H

/* `raysalvo simulate`. */
int cli_simulate(int argc, char **argv);

#endif
