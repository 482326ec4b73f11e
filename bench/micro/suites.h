/* Each file of benchmarks registers them in one function. */
#ifndef RAYSALVO_BENCH_SUITES_H
#define RAYSALVO_BENCH_SUITES_H

void register_rig_benchmarks(void);

#endif
