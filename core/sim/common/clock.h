#ifndef SIM_COMMON_CLOCK_H
#define SIM_COMMON_CLOCK_H

/* Seconds on a clock that only goes forward. */
double sim_seconds(void);

/* This thread's CPU time, to which other programs add little. */
double sim_thread_seconds(void);

#endif
