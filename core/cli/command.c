#include "core/cli/command.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

#include "core/cli/bake/bake.h"
#include "core/cli/explain/explain.h"
#include "core/cli/inspect/inspect.h"
#include "core/cli/simulate/simulate.h"
#include "core/cli/trace/trace.h"
#include "core/sim/program/arguments.h"

typedef struct command {
    const char *name, *summary;
    int (*run)(int argc, char **argv);
} command;

static const command COMMANDS[] = {
    {"simulate", "times a crowd's shots on a level against the tick", cli_simulate},
    {"inspect", "says what a level holds, and whether its unit looks right", cli_inspect},
    {"bake", "stores a level's built mesh, for servers to map", cli_bake},
    {"trace", "runs a scenario, and prints each query's answer as JSON", cli_trace},
    {"explain", "tells why a shot ended as it did, in words or on a page", cli_explain},
    {NULL, NULL, NULL},
};

static void print_help(FILE *stream)
{
    (void)fputs("usage: raysalvo COMMAND [arguments]\n\ncommands:\n", stream);
    for (const command *each = COMMANDS; each->name; each++)
        (void)fprintf(stream, "  %-10s%s\n", each->name, each->summary);
    (void)fputs("\n\"raysalvo COMMAND --help\" lists a command's options, and\n"
                "\"raysalvo --version\" prints the version.\n",
                stream);
}

static int dispatch(int argc, char **argv)
{
    const char *name = argv[0];
    for (const command *each = COMMANDS; each->name; each++)
        if (strcmp(name, each->name) == 0)
            return each->run(argc, argv);
    if (strcmp(name, "help") == 0 || strcmp(name, "--help") == 0 || strcmp(name, "-h") == 0) {
        print_help(stdout);
        return SIM_EXIT_OK;
    }
    if (strcmp(name, "--version") == 0) {
        (void)printf("raysalvo %s\n", rsv_version());
        return SIM_EXIT_OK;
    }
    sim_error error;
    sim_error_set(&error, "unknown command \"%s\"", name);
    return sim_usage_report("", &error);
}

int cli_main(int argc, char **argv)
{
    if (argc < 2) {
        print_help(stderr);
        return SIM_EXIT_BAD_USAGE;
    }
    int status = dispatch(argc - 1, argv + 1);
    if (fflush(stdout) == 0 && !ferror(stdout))
        return status;
    sim_error error;
    sim_error_set(&error, "cannot write to standard output: %s", strerror(errno));
    return sim_error_report(&error);
}
