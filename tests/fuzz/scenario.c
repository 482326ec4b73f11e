/* A file is refused with a cause, or each of its queries gets an answer that can be printed. */
#include "core/sim/common/array.h"
#include "core/sim/scenario/answer_json.h"
#include "core/sim/scenario/read.h"
#include "tests/fuzz/text.h"

static void check_answers(const sim_scenario *scenario, const sim_engine *engine)
{
    const uint32_t count = scenario->query_count;
    sim_scenario_answer *answers = sim_array_create(count, sizeof *answers);
    sim_error error;
    REQUIRE(answers != NULL);
    REQUIRE(sim_scenario_ask(scenario->world, engine, scenario->queries, count, answers, &error));
    for (uint32_t i = 0; i < count; i++) {
        json_t *line = sim_scenario_answer_json(scenario, &scenario->queries[i], &answers[i]);
        REQUIRE(line != NULL);
        json_decref(line);
    }
    sim_scenario_answers_free(answers, count);
    free(answers);
}

static void read_scenario(sim_text text)
{
    sim_engine engine;
    sim_scenario scenario;
    sim_error error = {""};
    REQUIRE(sim_engine_start(&engine, &(sim_engine_options){0}, &error));
    /* With no path of its own, the scenario can open no other file. */
    if (sim_scenario_parse(text, NULL, &engine, &scenario, &error)) {
        check_answers(&scenario, &engine);
        sim_scenario_free(&scenario);
    } else {
        REQUIRE(error.message[0] != '\0');
    }
    sim_engine_stop(&engine);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    sim_file file;
    if (fuzz_decode(data, size, &file))
        read_scenario((sim_text){file.bytes, file.bytes + file.size});
    sim_file_free(&file);
    return 0;
}
