#include "core/sim/scenario/trace.h"

#include <stdlib.h>

#include "core/sim/common/array.h"
#include "core/sim/common/json.h"
#include "core/sim/scenario/answer_json.h"

/* Enough to keep every thread busy, while a long file's answers never all wait in memory. */
enum { QUERIES_AT_ONCE = 4096 };

static bool print_answer(json_t *answer, FILE *stream, uint32_t *as_recorded, sim_error *error)
{
    char *line = json_dumps(answer, SIM_JSON_DIGITS);
    *as_recorded += json_is_true(json_object_get(answer, "as_recorded"));
    json_decref(answer);
    if (!line)
        return SIM_FAIL_MEMORY(error);
    (void)fprintf(stream, "%s\n", line);
    free(line);
    return true;
}

bool sim_scenario_trace(const sim_scenario *scenario, const sim_engine *engine, FILE *stream,
                        uint32_t *as_recorded, sim_error *error)
{
    uint32_t room =
        scenario->query_count < QUERIES_AT_ONCE ? scenario->query_count : QUERIES_AT_ONCE;
    sim_scenario_answer *answers = sim_array_create(room, sizeof *answers);
    if (!answers)
        return SIM_FAIL_MEMORY(error);
    bool ok = true;
    *as_recorded = 0;
    for (uint32_t first = 0; ok && first < scenario->query_count; first += room) {
        const sim_scenario_query *queries = &scenario->queries[first];
        uint32_t count =
            scenario->query_count - first < room ? scenario->query_count - first : room;
        ok = sim_scenario_ask(scenario->world, engine, queries, count, answers, error);
        for (uint32_t i = 0; ok && i < count; i++)
            ok = print_answer(sim_scenario_answer_json(scenario, &queries[i], &answers[i]), stream,
                              as_recorded, error);
        sim_scenario_answers_free(answers, count);
    }
    free(answers);
    return ok;
}
