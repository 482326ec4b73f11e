/* The race's table, printed a row at a time as the results come in. */
#ifndef BENCH_RACE_REPORT_H
#define BENCH_RACE_REPORT_H

#include "bench/race/heat.h"

/* A ratio or an amount, and what the project holds it to. */
typedef struct race_target {
    enum { AT_LEAST, AT_MOST } bound;
    double must, aim;
} race_target;

/* The versions, the kernels and the CPU, in a line. */
void report_describe_setup(char *text, size_t size);

/* Names the level, and the columns if rows are to follow. */
void report_heading(const race_track *track, bool columns);

void report_row(const char *work, double value, race_target target);

/* The times and the endings behind the row above. */
void report_detail(const char *side, const heat_result *result);

#endif
