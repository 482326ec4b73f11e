#include "core/query/scratch.h"

#include "core/base/sized.h"

static const size_t SCRATCH_BYTES = sizeof(rsv_scratch) + SCRATCH_BATCH_BYTES;

rsv_status rsv_scratch_create(const rsv_allocator *allocator, rsv_scratch **scratch,
                              rsv_error *error)
{
    if (!scratch)
        return rsv_error_set(error, RSV_BAD_ARGUMENT,
                             "rsv_scratch_create needs somewhere to put it");
    *scratch = NULL;
    rsv_allocator chosen;
    rsv_status status = rsv_memory_choose(allocator, &chosen, error);
    if (status)
        return status;
    rsv_scratch *made = rsv_memory_allocate(&chosen, SCRATCH_BYTES, "a scratch", error);
    if (!made)
        return RSV_OUT_OF_MEMORY;
    memset(made, 0, sizeof *made);
    made->allocator = chosen;
    made->batch = made + 1;
    *scratch = made;
    return RSV_OK;
}

uint32_t rsv_scratch_take_missing(rsv_scratch *scratch, rsv_body_id *bodies, uint32_t *ticks,
                                  uint32_t room)
{
    uint32_t taken = 0;
    for (; scratch && bodies && ticks && taken < room && scratch->tracer.missing.count > 0;
         taken++) {
        missing_poses *missing = &scratch->tracer.missing;
        bodies[taken] = missing->list[--missing->count].body;
        ticks[taken] = missing->list[missing->count].tick;
    }
    return taken;
}

void rsv_scratch_destroy(rsv_scratch *scratch)
{
    if (scratch) {
        rsv_allocator allocator = scratch->allocator;
        rsv_memory_release(&allocator, scratch, SCRATCH_BYTES);
    }
}

rsv_status rsv_batch_check_world(const rsv_world *world, rsv_error *error)
{
    if (!world)
        return rsv_error_set(error, RSV_BAD_ARGUMENT, "the world is NULL");
    if (world->newest->number == 0)
        return rsv_error_set(error, RSV_BAD_TICK,
                             "the world has no tick yet: call rsv_world_commit");
    return RSV_OK;
}

rsv_status rsv_batch_begin(query_run *run, const rsv_world *world, rsv_scratch *scratch,
                           rsv_counters *counters, rsv_error *error)
{
    TRY(CHECK_GIVEN(scratch, error));
    if (counters) {
        TRY(CHECK_DESCRIPTOR(rsv_counters, counters, error));
        if (counters->reserved)
            return rsv_error_set(error, RSV_BAD_ARGUMENT, "rsv_counters.reserved is not zero");
    }
    TRY(rsv_batch_check_world(world, error));
    tracer *t = &scratch->tracer;
    t->world = world;
    t->kernels = world->kernels;
    t->in_bodies.base = world;
    t->carried = t->has_rare_hits = false;
    t->counts_hitboxes = counters != NULL;
    t->ray_count = t->leaf_count = t->hitbox_count = 0;
    t->in_level.nodes_visited = t->in_bodies.nodes_visited = t->in_instances.nodes_visited = 0;
    *run = (query_run){t, scratch->batch, counters, rsv_float_mode_enter()};
    return RSV_OK;
}

void rsv_batch_end(const query_run *run)
{
    const tracer *t = run->t;
    if (run->counters) {
        run->counters->rays += t->ray_count;
        run->counters->nodes +=
            t->in_level.nodes_visited + t->in_bodies.nodes_visited + t->in_instances.nodes_visited;
        run->counters->triangles += t->leaf_count * BVH_LEAF_TRIANGLES;
        run->counters->hitboxes += t->hitbox_count;
    }
    rsv_float_mode_leave(run->float_mode);
}
