#include "core/query/scratch.h"

#include "core/base/sized.h"
#include "core/query/meet.h"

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
    walk_clear(&made->body_walk);
    walk_clear(&made->mesh_walk);
    made->allocator = chosen;
    made->batch = made + 1;
    *scratch = made;
    return RSV_OK;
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

rsv_status rsv_batch_begin(query_run *run, rsv_error *error)
{
    if (!run->scratch)
        return rsv_error_set(error, RSV_BAD_ARGUMENT, "the scratch is NULL");
    if (run->counters)
        TRY(CHECK_DESCRIPTOR(rsv_counters, run->counters, error));
    if (run->counters && run->counters->reserved)
        return rsv_error_set(error, RSV_BAD_ARGUMENT, "rsv_counters.reserved is not zero");
    rsv_status status = rsv_batch_check_world(run->world, error);
    if (status)
        return status;
    run->scratch->body_walk.nodes_visited = 0;
    run->scratch->mesh_walk.nodes_visited = 0;
    run->scratch->mesh_walk.leaves_visited = 0;
    run->float_mode = rsv_float_mode_enter();
    return RSV_OK;
}

void rsv_batch_end(const query_run *run)
{
    const rsv_scratch *scratch = run->scratch;
    if (run->counters) {
        run->counters->nodes += scratch->body_walk.nodes_visited + scratch->mesh_walk.nodes_visited;
        run->counters->triangles += scratch->mesh_walk.leaves_visited * BVH_WIDTH;
    }
    rsv_float_mode_leave(run->float_mode);
}

static rsv_status filter_status(const rsv_world *world, const rsv_filter *filter)
{
    const uint32_t kinds = RSV_KIND_SCENERY | RSV_KIND_CHARACTER | RSV_KIND_VEIL;
    if ((filter->skip_count > 0 && !filter->skip) || (filter->ignore_kinds & ~kinds) ||
        filter->reserved)
        return RSV_BAD_ARGUMENT;
    for (uint32_t i = 0; i < filter->skip_count; i++)
        if (!id_names_none(filter->skip[i]) && !world_find(world, filter->skip[i]))
            return RSV_STALE_ID;
    return RSV_OK;
}

bool rsv_scope_begin(const rsv_world *world, rsv_time time, const rsv_filter *filter,
                     uint32_t unseen_kinds, query_scope *scope, rsv_result *result)
{
    *result =
        (rsv_result){.status = time_is_valid(time) ? filter_status(world, filter) : RSV_BAD_NUMBER};
    if (result->status)
        return false;
    result->time = time;
    result->flags = world_rewind(world, &result->time, &scope->when) ? RSV_RESULT_CLAMPED : 0;
    scope->carrier = NO_INDEX;
    scope->filter = *filter;
    scope->filter.ignore_kinds |= unseen_kinds;
    rsv_meet_survey_ground(world, scope);
    return true;
}
