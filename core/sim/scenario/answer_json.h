/* An answer as the object that `raysalvo trace` prints. */
#ifndef SIM_SCENARIO_ANSWER_JSON_H
#define SIM_SCENARIO_ANSWER_JSON_H

#include "core/sim/scenario/answer.h"

/* A new reference, or NULL if there is no memory. For a query with a recorded answer, the key
 * "as_recorded" says whether this one is the same. */
json_t *sim_scenario_answer_json(const sim_scenario *scenario, const sim_scenario_query *query,
                                 const sim_scenario_answer *answer);

/* A hitbox as a scenario writes it, but for its bone. */
json_t *sim_scenario_hitbox_json(const sim_scenario *scenario, const rsv_hitbox *hitbox);

/* Why the query is invalid. */
const char *sim_scenario_answer_reason(const sim_scenario_query *query,
                                       const sim_scenario_answer *answer);

#endif
