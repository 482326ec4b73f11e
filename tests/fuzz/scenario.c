/* A file is refused with a cause, or each of its queries gets an answer that can be printed. */
#include "core/cli/common/array.h"
#include "core/cli/scenario/answer_json.h"
#include "tests/fuzz/text.h"

static void check_answers(const cli_scenario *scenario, const cli_engine *engine)
{
    const uint32_t count = scenario->query_count;
    scenario_answer *answers = cli_array_create(count, sizeof *answers);
    cli_error error;
    REQUIRE(answers != NULL);
    REQUIRE(scenario_ask(scenario->world, engine, scenario->queries, count, answers, &error));
    for (uint32_t i = 0; i < count; i++) {
        json_t *line = scenario_answer_json(scenario, &scenario->queries[i], &answers[i]);
        REQUIRE(line != NULL);
        json_decref(line);
    }
    scenario_answers_free(answers, count);
    free(answers);
}

static void read_scenario(cli_text text)
{
    cli_engine engine;
    cli_scenario scenario;
    cli_error error = {""};
    REQUIRE(cli_engine_start(&engine, &(cli_engine_options){0}, &error));
    /* With no path of its own, the scenario can open no other file. */
    if (scenario_parse(text, NULL, &engine, &scenario, &error)) {
        check_answers(&scenario, &engine);
        scenario_free(&scenario);
    } else {
        REQUIRE(error.message[0] != '\0');
    }
    cli_engine_stop(&engine);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    cli_file file;
    if (fuzz_decode(data, size, &file))
        read_scenario((cli_text){file.bytes, file.bytes + file.size});
    cli_file_free(&file);
    return 0;
}
