#include "tests/scenario/fixture.h"

#include <stdlib.h>
#include <string.h>

#include "core/sim/scenario/compare.h"
#include "core/sim/scenario/read.h"
#include "core/sim/scenario/trace.h"

char *with_double_quotes(const char *text)
{
    char *copy = strdup(text);
    assert_non_null(copy);
    for (char *quote = strchr(copy, '\''); quote; quote = strchr(quote, '\''))
        *quote = '"';
    return copy;
}

void load_json(loaded_scenario *loaded, const char *text, sim_engine_options options)
{
    sim_error error;
    if (!sim_engine_start(&loaded->engine, &options, &error) ||
        !sim_scenario_parse(sim_text_of(text), NULL, &loaded->engine, &loaded->scenario, &error))
        fail_msg("%s", error.message);
}

void load_scenario(loaded_scenario *loaded, const char *text)
{
    char *json = with_double_quotes(text);
    load_json(loaded, json, (sim_engine_options){0});
    free(json);
}

void load_file(loaded_scenario *loaded, const char *path, rsv_isa isa)
{
    sim_error error;
    if (!sim_engine_start(&loaded->engine, &(sim_engine_options){.isa = isa}, &error) ||
        !sim_scenario_read(path, &loaded->engine, &loaded->scenario, &error))
        fail_msg("%s", error.message);
}

void unload(loaded_scenario *loaded)
{
    sim_scenario_free(&loaded->scenario);
    sim_engine_stop(&loaded->engine);
}

json_t *traced_answers(const loaded_scenario *loaded)
{
    char *text = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&text, &size);
    assert_non_null(stream);
    uint32_t as_recorded = 0;
    sim_error error;
    if (!sim_scenario_trace(&loaded->scenario, &loaded->engine, stream, &as_recorded, &error))
        fail_msg("%s", error.message);
    assert_int_equal(fclose(stream), 0);

    json_t *answers = json_array();
    for (const char *line = text; *line; line += strcspn(line, "\n") + 1)
        assert_int_equal(
            json_array_append_new(answers, json_loadb(line, strcspn(line, "\n"), 0, NULL)), 0);
    free(text);
    return answers;
}

void assert_matches(json_t *expected, const json_t *answers, float tolerance)
{
    assert_true(json_is_array(expected));
    assert_int_equal(json_array_size(answers), json_array_size(expected));
    for (size_t i = 0; i < json_array_size(expected); i++)
        if (!sim_scenario_matches(json_array_get(expected, i), json_array_get(answers, i),
                                  tolerance))
            fail_msg("answer %zu is %s", i,
                     json_dumps(json_array_get(answers, i), JSON_REAL_PRECISION(9)));
}

void assert_answers(const char *scenario, const char *expected)
{
    loaded_scenario loaded;
    load_scenario(&loaded, scenario);
    char *text = with_double_quotes(expected);
    json_t *wanted = json_loads(text, 0, NULL);
    json_t *answers = traced_answers(&loaded);
    assert_matches(wanted, answers, 1e-4f);
    json_decref(answers);
    json_decref(wanted);
    free(text);
    unload(&loaded);
}

void assert_unreadable(const char *scenario, const char *words)
{
    char *text = with_double_quotes(scenario);
    char *wanted = with_double_quotes(words);
    loaded_scenario loaded;
    sim_error error;
    assert_true(sim_engine_start(&loaded.engine, &(sim_engine_options){0}, &error));
    if (sim_scenario_parse(sim_text_of(text), NULL, &loaded.engine, &loaded.scenario, &error))
        fail_msg("was read, in spite of %s", wanted);
    if (!strstr(error.message, wanted))
        fail_msg("expected %s in %s", wanted, error.message);
    unload(&loaded);
    free(wanted);
    free(text);
}

static rsv_status write_to_stream(void *stream, const char *text, size_t length)
{
    return fwrite(text, 1, length, stream) == length ? RSV_OK : RSV_WRITE_FAILED;
}

char *captured_text(const test_scene *scene, rsv_capture_desc desc)
{
    char *text = NULL;
    size_t size = 0;
    FILE *stream = open_memstream(&text, &size);
    assert_non_null(stream);
    desc.size = sizeof desc;
    desc.shot_size = sizeof(rsv_shot);
    desc.write = write_to_stream;
    desc.user = stream;
    rsv_error error;
    if (rsv_capture(scene->world, scene->scratch, &desc, &error) != RSV_OK)
        fail_msg("%s", error.message);
    assert_int_equal(fclose(stream), 0);
    return text;
}
