/* The raysalvo command. Each function takes its own name as argv[0], and returns an exit status. */
#ifndef CLI_COMMAND_H
#define CLI_COMMAND_H

int cli_main(int argc, char **argv);

#endif
