#include "jobs.h"

#include <pthread.h>
#include <stdbool.h>

struct job {
    job_function *function;
    void *context;
    uint32_t index;
    bool on_thread;
    pthread_t thread;
};

static void *run(void *argument)
{
    const struct job *job = argument;
    job->function(job->context, job->index);
    return NULL;
}

/* An engine keeps its threads: starting one costs more than dozens of shots. */
void jobs_run(job_function *function, void *context)
{
    struct job jobs[JOB_COUNT];
    for (uint32_t i = 0; i < JOB_COUNT; i++) {
        jobs[i] = (struct job){.function = function, .context = context, .index = i};
        jobs[i].on_thread = pthread_create(&jobs[i].thread, NULL, run, &jobs[i]) == 0;
    }
    for (uint32_t i = 0; i < JOB_COUNT; i++) {
        if (jobs[i].on_thread)
            pthread_join(jobs[i].thread, NULL);
        else
            run(&jobs[i]);
    }
}
