/* Stands in for the engine's job system. */
#ifndef JOBS_H
#define JOBS_H

#include <stdint.h>

enum { JOB_COUNT = 2 };

typedef void job_function(void *context, uint32_t index);

/* Calls the function for each index below JOB_COUNT, side by side, and waits for all. */
void jobs_run(job_function *function, void *context);

#endif
