#ifndef CLI_INSPECT_INSPECT_H
#define CLI_INSPECT_INSPECT_H

/* `raysalvo inspect`. */
int cli_inspect(int argc, char **argv);

#endif
