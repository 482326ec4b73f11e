/* Working memory, and what every batch does first and last. */
#ifndef RSV_QUERY_SCRATCH_H
#define RSV_QUERY_SCRATCH_H

#include "core/query/tracer.h"

/* How many records of a batch are traced together. */
enum { QUERY_LANES = 192 };

/* Room for one kind of batch's own state; each asserts that it fits. Most of it is for hits. */
enum { SCRATCH_BATCH_BYTES = QUERY_LANES * (260 * sizeof(rsv_hit) + (size_t)2048) };

struct rsv_scratch {
    tracer tracer;
    rsv_allocator allocator;
    void *batch;
};

/* A running batch. */
typedef struct query_run {
    tracer *t;
    void *memory; /* SCRATCH_BATCH_BYTES */
    rsv_counters *counters;
    uint64_t float_mode;
} query_run;

/* Checks that there is a world, and that it has been committed. */
rsv_status rsv_batch_check_world(const rsv_world *world, rsv_error *error);

/* After success the batch runs in the library's float mode, until rsv_batch_end. */
rsv_status rsv_batch_begin(query_run *run, const rsv_world *world, rsv_scratch *scratch,
                           rsv_counters *counters, rsv_error *error);
void rsv_batch_end(const query_run *run);

/* RSV_OK, or why a vector is no direction. */
BVH_INLINE rsv_status direction_status(rsv_vec3 v)
{
    float sum = fabsf(v.x) * 0.25f + fabsf(v.y) * 0.25f + fabsf(v.z) * 0.25f;
    if (sum > 0 && sum < INFINITY)
        return RSV_OK;
    return sum != 0 ? RSV_BAD_NUMBER : vec3_largest(v) > 0 ? RSV_OK : RSV_NO_DIRECTION;
}

/* How many lanes the records from `first` on take. The last two waves are made about equal, which
 * touches less of the scratch than a full one would. */
BVH_INLINE uint32_t lanes_from(uint32_t first, uint32_t count)
{
    const uint32_t left = count - first;
    return left <= QUERY_LANES ? left : left < 2 * QUERY_LANES ? (left + 15) / 16 * 8 : QUERY_LANES;
}

#endif
