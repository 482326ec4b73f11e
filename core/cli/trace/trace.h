#ifndef CLI_TRACE_TRACE_H
#define CLI_TRACE_TRACE_H

/* `raysalvo trace`. */
int cli_trace(int argc, char **argv);

#endif
