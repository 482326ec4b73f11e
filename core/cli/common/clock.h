#ifndef CLI_COMMON_CLOCK_H
#define CLI_COMMON_CLOCK_H

/* Seconds on a clock that only goes forward. */
double cli_seconds(void);

/* This thread's CPU time, to which other programs add little. */
double cli_thread_seconds(void);

#endif
