/* Puts a scenario's queries to its world. */
#ifndef SIM_SCENARIO_ANSWER_H
#define SIM_SCENARIO_ANSWER_H

#include "core/sim/scenario/scenario.h"

typedef struct sim_scenario_answer {
    rsv_result result; /* for every kind of query */
    rsv_hit *hits;
    uint32_t hit_count; /* of `hits`: sight and any-hit rays list none */
    rsv_shot_result shot;
    rsv_shot_trace traces[RSV_TRACE_COUNT];
    rsv_location location;
    rsv_hitbox *hitboxes;
    rsv_visibility_result visibility;
} sim_scenario_answer;

/* Answers `count` queries in batches on the engine's threads. On failure there is nothing to
 * free. */
bool sim_scenario_ask(const rsv_world *world, const sim_engine *engine,
                      const sim_scenario_query *queries, uint32_t count,
                      sim_scenario_answer *answers, sim_error *error);

void sim_scenario_answers_free(sim_scenario_answer *answers, uint32_t count);

#endif
