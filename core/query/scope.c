#include "core/query/scope.h"

static rsv_status accept_filter(const rsv_world *world, const rsv_filter *filter,
                                uint32_t unseen_roles, query_scope *scope)
{
    const uint32_t roles = RSV_KIND_SCENERY | RSV_KIND_CHARACTER | RSV_KIND_OCCLUDER;
    if ((filter->skip_count > 0 && !filter->skip) || (filter->ignore_kinds & ~roles) ||
        filter->reserved)
        return RSV_BAD_ARGUMENT;
    scope_set_filter(scope, filter->ignore_layers, filter->ignore_kinds | unseen_roles,
                     filter->ignore_team, filter->skip);
    for (uint32_t i = 0; i < filter->skip_count; i++) {
        const body_record *body = world_find(world, filter->skip[i]);
        if (body)
            scope_skip(scope, body);
        else if (id_names_none(filter->skip[i]))
            scope->filter.skip_count++;
        else
            return RSV_STALE_ID;
    }
    return RSV_OK;
}

bool rsv_scope_begin(const rsv_world *world, rsv_time time, const rsv_filter *filter,
                     uint32_t unseen_roles, query_scope *scope, rsv_result *result)
{
    const rsv_status status =
        time_is_valid(time) ? accept_filter(world, filter, unseen_roles, scope) : RSV_BAD_NUMBER;
    if (status) {
        *result = (rsv_result){.status = status};
        return false;
    }
    const bool clamped = world_rewind(world, &time, &scope->when);
    *result = (rsv_result){.flags = clamped ? RSV_RESULT_CLAMPED : 0, .time = time};
    return true;
}
