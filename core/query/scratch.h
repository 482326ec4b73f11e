/* Working memory, and what every batch does first and last. */
#ifndef RSV_QUERY_SCRATCH_H
#define RSV_QUERY_SCRATCH_H

#include "core/query/trace.h"

/* Room for one kind of batch's own state; each asserts that it fits. Most of it is for hits. */
enum { SCRATCH_BATCH_BYTES = BVH_LANES * (256 * sizeof(rsv_hit) + (size_t)3 * 1024) };

struct rsv_scratch {
    bvh_walk body_walk, mesh_walk; /* the second runs while the first waits at its leaves */
    rsv_allocator allocator;
    void *batch;
};

/* Checks that there is a world, and that it has been committed. */
rsv_status rsv_batch_check_world(const rsv_world *world, rsv_error *error);

/* After success the batch runs in the library's float mode, until rsv_batch_end. */
rsv_status rsv_batch_begin(query_run *run, rsv_error *error);
void rsv_batch_end(const query_run *run);

/* Sets up a scope, and starts the result. Returns whether it is valid. */
bool rsv_scope_begin(const rsv_world *world, rsv_time time, const rsv_filter *filter,
                     uint32_t unseen_kinds, query_scope *scope, rsv_result *result);

/* RSV_OK, or why a vector is no direction. */
BVH_INLINE rsv_status direction_status(rsv_vec3 v)
{
    float sum = fabsf(v.x) * 0.25f + fabsf(v.y) * 0.25f + fabsf(v.z) * 0.25f;
    if (sum > 0 && sum < INFINITY)
        return RSV_OK;
    return sum != 0 ? RSV_BAD_NUMBER : vec3_largest(v) > 0 ? RSV_OK : RSV_NO_DIRECTION;
}

BVH_INLINE bool is_radius(float radius)
{
    return radius >= 0 && radius <= RSV_MAX_COORDINATE;
}

BVH_INLINE uint32_t wave_length(uint32_t first, uint32_t count)
{
    return count - first < BVH_LANES ? count - first : BVH_LANES;
}

#endif
