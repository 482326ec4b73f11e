#ifndef CLI_COMMON_CLOCK_H
#define CLI_COMMON_CLOCK_H

/* Seconds on a clock that only goes forward. */
double cli_seconds(void);

#endif
