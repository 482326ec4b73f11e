/* raysalvo explain: why each query of a scenario ended as it did, in words and as a page. */
#ifndef CLI_EXPLAIN_EXPLAIN_H
#define CLI_EXPLAIN_EXPLAIN_H

int cli_explain(int argc, char **argv);

#endif
