#include "core/cli/scenario/trace.h"

#include <stdlib.h>

#include "core/cli/common/array.h"
#include "core/cli/common/json.h"
#include "core/cli/scenario/answer_json.h"

/* Enough to keep every thread busy, while a long file's answers never all wait in memory. */
enum { QUERIES_AT_ONCE = 4096 };

static bool print_answer(json_t *answer, FILE *stream, uint32_t *as_recorded, cli_error *error)
{
    char *line = json_dumps(answer, CLI_JSON_DIGITS);
    *as_recorded += json_is_true(json_object_get(answer, "as_recorded"));
    json_decref(answer);
    if (!line)
        return CLI_FAIL_MEMORY(error);
    (void)fprintf(stream, "%s\n", line);
    free(line);
    return true;
}

bool scenario_trace(const cli_scenario *scenario, const cli_engine *engine, FILE *stream,
                    uint32_t *as_recorded, cli_error *error)
{
    uint32_t room =
        scenario->query_count < QUERIES_AT_ONCE ? scenario->query_count : QUERIES_AT_ONCE;
    scenario_answer *answers = cli_array_create(room, sizeof *answers);
    if (!answers)
        return CLI_FAIL_MEMORY(error);
    bool ok = true;
    *as_recorded = 0;
    for (uint32_t first = 0; ok && first < scenario->query_count; first += room) {
        const scenario_query *queries = &scenario->queries[first];
        uint32_t count =
            scenario->query_count - first < room ? scenario->query_count - first : room;
        ok = scenario_ask(scenario->world, engine, queries, count, answers, error);
        for (uint32_t i = 0; ok && i < count; i++)
            ok = print_answer(scenario_answer_json(scenario, &queries[i], &answers[i]), stream,
                              as_recorded, error);
        scenario_answers_free(answers, count);
    }
    free(answers);
    return ok;
}

static bool verify(const cli_scenario *scenario, uint32_t as_recorded, cli_error *error)
{
    uint32_t recorded = 0;
    for (uint32_t i = 0; i < scenario->query_count; i++)
        recorded += scenario->queries[i].recorded != NULL;
    if (recorded == 0)
        return CLI_FAIL(error, "no query has a \"recorded\" answer to verify");
    if (as_recorded < recorded)
        return CLI_FAIL(error, "%u of %u answers differ from those recorded",
                        recorded - as_recorded, recorded);
    return true;
}

static bool trace_file(const char *path, const cli_engine *engine, bool verifies, cli_error *error)
{
    cli_scenario scenario;
    if (!scenario_read(path, engine, &scenario, error))
        return false;
    uint32_t as_recorded = 0;
    bool ok = scenario_trace(&scenario, engine, stdout, &as_recorded, error) &&
              (!verifies || verify(&scenario, as_recorded, error));
    if (!ok)
        cli_error_prefix(error, "%s", path);
    scenario_free(&scenario);
    return ok;
}

int cli_trace(int argc, char **argv)
{
    cli_engine_options engine_options = {0};
    bool verifies = false;
    const cli_option options[] = {
        {"--verify", NULL, "fail unless every recorded answer comes out with the same bits",
         .flag = &verifies},
        CLI_ENGINE_OPTIONS(&engine_options),
    };
    const cli_usage usage = {"trace", "SCENARIO.json",
                             "Runs a scenario or a captured shot, and prints one line of JSON for "
                             "each query.\n",
                             options, CLI_COUNT_OF(options)};
    const char *path = NULL;
    int status = CLI_EXIT_OK;
    if (!cli_options_parse(&usage, argc, argv, &path, &status))
        return status;

    cli_error error;
    cli_engine engine;
    if (!cli_engine_start(&engine, &engine_options, &error))
        return cli_error_report(&error);
    bool ok = trace_file(path, &engine, verifies, &error);
    cli_engine_stop(&engine);
    return ok ? CLI_EXIT_OK : cli_error_report(&error);
}
