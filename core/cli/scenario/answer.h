/* Puts a scenario's queries to its world. */
#ifndef CLI_SCENARIO_ANSWER_H
#define CLI_SCENARIO_ANSWER_H

#include "core/cli/scenario/scenario.h"

typedef struct scenario_answer {
    rsv_result result; /* for every kind of query */
    rsv_hit *hits;
    uint32_t hit_count; /* of `hits`: sight and any-hit rays list none */
    rsv_shot_result shot;
    rsv_shot_trace traces[RSV_TRACE_COUNT];
    rsv_location location;
    rsv_hitbox *hitboxes;
} scenario_answer;

/* Answers `count` queries in batches on the engine's threads. On failure there is nothing to
 * free. */
bool scenario_ask(const rsv_world *world, const cli_engine *engine, const scenario_query *queries,
                  uint32_t count, scenario_answer *answers, cli_error *error);

void scenario_answers_free(scenario_answer *answers, uint32_t count);

#endif
