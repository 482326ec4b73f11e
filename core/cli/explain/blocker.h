/* What stood in a query's way. */
#ifndef CLI_EXPLAIN_BLOCKER_H
#define CLI_EXPLAIN_BLOCKER_H

#include "core/sim/scenario/answer.h"

typedef struct explain_blocker {
    bool is_found;
    bool is_occluder; /* then it has no body or primitive: no query reports an occluder's */
    rsv_vec3 point;
    rsv_body_id body;
    uint32_t primitive;
} explain_blocker;

explain_blocker explain_blocker_at(const rsv_hit *hit);

/* For a line of sight or an any-hit ray that was not clear, whose answer does not say why. */
bool explain_find_blocker(const rsv_world *world, const sim_engine *engine,
                          const sim_scenario_query *query, explain_blocker *blocker,
                          sim_error *error);

/* For a visibility query: what stops the line from the eye, if the target is hidden. */
bool explain_find_hider(const rsv_world *world, const sim_engine *engine,
                        const rsv_visibility_query *query, const rsv_visibility_result *result,
                        explain_blocker *blocker, sim_error *error);

#endif
