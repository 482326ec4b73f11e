/* An answer as the object that `raysalvo trace` prints. */
#ifndef CLI_SCENARIO_ANSWER_JSON_H
#define CLI_SCENARIO_ANSWER_JSON_H

#include "core/cli/scenario/answer.h"

/* A new reference, or NULL if there is no memory. For a query with a recorded answer, the key
 * "as_recorded" says whether this one is the same. */
json_t *scenario_answer_json(const cli_scenario *scenario, const scenario_query *query,
                             const scenario_answer *answer);

/* A hitbox as a scenario writes it, but for its bone. */
json_t *scenario_hitbox_json(const cli_scenario *scenario, const rsv_hitbox *hitbox);

/* Why the query is invalid. */
const char *scenario_answer_reason(const scenario_query *query, const scenario_answer *answer);

#endif
