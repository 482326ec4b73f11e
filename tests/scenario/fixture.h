/* Scenarios written into tests. Their JSON has ' for ", to be readable in a C string. */
#ifndef TESTS_SCENARIO_FIXTURE_H
#define TESTS_SCENARIO_FIXTURE_H

#include <raysalvo/capture.h>

#include "core/sim/scenario/answer.h"
#include "tests/support/check.h"
#include "tests/support/scene.h"

#define SCENARIO(keys)    "{'format':1," keys "}"
#define BALL              "'hitboxes':[{'part':'head','sphere':{'radius':0.5}}]"
#define SHEET             "'mesh':{'vertices':[[-9,-9,0],[9,-9,0],[0,9,0]],'triangles':[[0,2,1]]}"
#define ALONG_Z           "'origin':[0,0,0],'direction':[0,0,1]"
#define OVER_THE_SHOULDER "'hand':[0,0,0.25],'muzzle':[0,0,1],'camera':[1,0,-2],'aim':[0,0,1]"

/* A scenario with the engine that it runs on. */
typedef struct loaded_scenario {
    sim_engine engine;
    sim_scenario scenario;
} loaded_scenario;

/* For free(). */
char *with_double_quotes(const char *text);

/* `text` is real JSON. A refusal fails the test. */
void load_json(loaded_scenario *loaded, const char *text, sim_engine_options options);
void load_scenario(loaded_scenario *loaded, const char *text);
void load_file(loaded_scenario *loaded, const char *path, rsv_isa isa);
void unload(loaded_scenario *loaded);

/* The lines that `raysalvo trace` prints, as a list. */
json_t *traced_answers(const loaded_scenario *loaded);

/* The answers have all that `expected` names. */
void assert_matches(json_t *expected, const json_t *answers, float tolerance);
/* The same, within 1e-4. */
void assert_answers(const char *scenario, const char *expected);

/* The message holds `words`. */
void assert_unreadable(const char *scenario, const char *words);

/* The text of a capture, for free(). The descriptor's sizes and its writer are filled in. */
char *captured_text(const test_scene *scene, rsv_capture_desc desc);

#endif
