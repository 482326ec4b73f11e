/* raysalvo bake */
#ifndef CLI_BAKE_BAKE_H
#define CLI_BAKE_BAKE_H

int cli_bake(int argc, char **argv);

#endif
