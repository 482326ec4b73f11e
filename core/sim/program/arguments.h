/* A command's arguments: one operand, and options as "--name value" or "--name=value". */
#ifndef SIM_PROGRAM_ARGUMENTS_H
#define SIM_PROGRAM_ARGUMENTS_H

#include "core/sim/program/terminal.h"

/* Exactly one of the pointers is set. It says what kind of value the option takes, and where that
 * goes; an option that is not given leaves it alone. */
typedef struct sim_option {
    const char *name;  /* "--players" */
    const char *value; /* for the help: "N". For a choice, its words: "native|embree" */
    const char *help;
    bool *flag;
    uint32_t *count;
    double *number;
    const char **text;
    uint32_t *choice;   /* receives the word's place in `value` */
    double least, most; /* of a count or a number */
} sim_option;

typedef struct sim_usage {
    const char *command; /* "trace"; or "-race", for the program raysalvo-race */
    const char *operand; /* "SCENARIO.json", or in square brackets if it may be left out */
    const char *summary; /* whole lines */
    const sim_option *options;
    size_t option_count;
} sim_usage;

/* Reads argv[1] onward. Returns false if the command should end at once with *exit_status: it has
 * then printed the help that was asked for, or what was wrong. */
bool sim_arguments_parse(const sim_usage *usage, int argc, char **argv, const char **operand,
                         int *exit_status);

/* Prints a complaint about a command's arguments, and returns SIM_EXIT_BAD_USAGE. */
int sim_usage_report(const char *command, const sim_error *error);

#endif
