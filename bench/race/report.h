/* The race's table, printed a row at a time as the results come in. */
#ifndef BENCH_RACE_REPORT_H
#define BENCH_RACE_REPORT_H

#include "bench/race/trial.h"

/* The versions, the kernels and the CPU, in a line. */
void report_describe_setup(char *text, size_t size);

/* Names the level. */
void report_heading(const race_scene *scene);

void report_row(const char *work, double value);

/* The times and the endings behind the row above. */
void report_detail(const char *side, const trial_result *result);

#endif
