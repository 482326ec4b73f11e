/* What is wrong in a file is named by its path; what is wrong in a query's values is an answer. */
#include <stdlib.h>
#include <string.h>

#include "core/sim/scenario/read.h"
#include "tests/scenario/fixture.h"

#define BODY(keys)   SCENARIO("'bodies':[{'name':'a'," keys "}]")
#define HITBOX(keys) BODY("'hitboxes':[{" keys "}]")
#define POSES(list)  BODY(BALL ",'poses':[" list "]")
#define QUERY(keys)  SCENARIO("'bodies':[{'name':'a'," BALL "}],'queries':[{" keys "}]")
#define SHOT(keys)   QUERY("'shot':{" OVER_THE_SHOULDER "," keys "}")

TEST(broken_json_is_refused_by_line)
{
    assert_unreadable("", "line 1");
    assert_unreadable("{'format':1,\n'bodies':[,]}", "line 2");
    assert_unreadable("{'format':1,\n\n'format':1}", "line 3, column 8: duplicate object key");
    assert_unreadable("{'format':1} {}", "end of file expected");
    assert_unreadable("[1]", "expected an object, not a list");
    assert_unreadable("null", "expected an object, not null");
}

TEST(the_format_is_checked_before_the_keys)
{
    assert_unreadable("{'bodies':[]}", "the key 'format' is missing");
    assert_unreadable("{'wind':3,'format':2}", "format: this version reads format 1, not 2");
}

TEST(an_unknown_key_is_named_wherever_it_is)
{
    assert_unreadable(SCENARIO("'body':[]"), "unknown key 'body'");
    assert_unreadable(SCENARIO("'':0"), "unknown key ''");
    assert_unreadable(SCENARIO("'ticks':{'first':0,'last':0,'x':0}"), "ticks: unknown key 'x'");
    assert_unreadable(SCENARIO("'meshes':{'m':{'x':0}}"), "meshes.m: unknown key 'x'");
    assert_unreadable(BODY(BALL ",'colour':1"), "bodies[0]: unknown key 'colour'");
    assert_unreadable(HITBOX("'cone':{}"), "bodies[0].hitboxes[0]: unknown key 'cone'");
    assert_unreadable(HITBOX("'sphere':{'centre':[0,0,0]}"), "sphere: unknown key 'centre'");
    assert_unreadable(HITBOX("'box':{'radius':1}"), "box: unknown key 'radius'");
    assert_unreadable(POSES("{'tick':1},{'tick':2,'pos':0}"), "poses[1]: unknown key 'pos'");
    assert_unreadable(POSES("{'tick':1,'bones':[{'x':0}]}"), "poses[0].bones[0]: unknown key 'x'");
    assert_unreadable(QUERY("'ray':{" ALONG_Z "},'tik':1"), "queries[0]: unknown key 'tik'");
    assert_unreadable(QUERY("'ray':{" ALONG_Z ",'range':1}"),
                      "queries[0].ray: unknown key 'range'");
    assert_unreadable(SHOT("'reach':1"), "queries[0].shot: unknown key 'reach'");
    assert_unreadable(SHOT("'rules':{'reach':1}"), "shot.rules: unknown key 'reach'");
    assert_unreadable(SHOT("'rules':{'materials':{'oak':{'x':1}}}"), "oak: unknown key 'x'");
    assert_unreadable(QUERY("'tick':-1,'ray':{" ALONG_Z ",'x':1}"), "ray: unknown key 'x'");
}

TEST(a_wrong_type_names_the_right_one)
{
    assert_unreadable(SCENARIO("'bodies':{}"), "bodies: expected a list, not an object");
    assert_unreadable(SCENARIO("'bodies':[null]"), "bodies[0]: expected an object, not null");
    assert_unreadable(SCENARIO("'queries':[7]"), "queries[0]: expected an object, not a number");
    assert_unreadable(SCENARIO("'bodies':[{'name':1}]"), "name: expected a string");
    assert_unreadable(POSES("{'tick':'1'}"), "tick: expected a whole number, not a string");
    assert_unreadable(POSES("{'tick':1,'teleport':1}"), "teleport: expected true or false");
    assert_unreadable(POSES("{'tick':1,'position':[1,2]}"), "position: expected 3 numbers, not 2");
    assert_unreadable(POSES("{'tick':1,'position':[1,null,3]}"), "position[1]: expected a number");
    assert_unreadable(QUERY("'ray':{" ALONG_Z ",'reach':'far'}"), "reach: expected a number");
    assert_unreadable(SHOT("'rules':'sniper'"), "'crosshair' or 'corner', not 'sniper'");
}

TEST(names_are_unique_and_must_exist)
{
    assert_unreadable(SCENARIO("'bodies':[{'name':'a'," BALL "},{'name':'a'," BALL "}]"),
                      "bodies[1].name: 'a' is already the name of bodies[0]");
    assert_unreadable(SHOT("'shooter':'ann'"), "shot.shooter: no body is named 'ann'");
    assert_unreadable(QUERY("'ray':{" ALONG_Z ",'skip':['a','b']}"), "skip[1]: no body is named");
    assert_unreadable(BODY("'mesh':'crate'"), "mesh: 'meshes' has none named 'crate'");
}

TEST(things_that_exclude_each_other_are_refused)
{
    assert_unreadable(BODY("'team':1"),
                      "needs exactly one of 'mesh', 'hitboxes' or 'hitbox_sets', but has 0");
    assert_unreadable(BODY(BALL "," SHEET), "but has 2");
    assert_unreadable(HITBOX("'part':'x'"), "exactly one of 'sphere', 'capsule' or 'box'");
    assert_unreadable(QUERY("'tick':1"), "queries[0]: needs exactly one of 'ray'");
    assert_unreadable(QUERY("'ray':{" ALONG_Z ",'all':true,'any':true}"), "both 'all' and 'any'");
    assert_unreadable(QUERY("'sweep':{" ALONG_Z "}"), "sweep: the key 'radius' is missing");
    assert_unreadable(BODY(BALL ",'scale':2"), "scale: only a mesh can be scaled");
}

TEST(a_bad_mesh_names_its_vertex_or_triangle)
{
    assert_unreadable(BODY("'mesh':{'vertices':[[0,0,0],[1e39,0,0]],'triangles':[]}"),
                      "mesh.vertices[1]: the vertex");
    assert_unreadable(BODY("'mesh':{'vertices':[[0,0,0]],'triangles':[[0,0,0],[0,0,1]]}"),
                      "mesh.triangles[1]: there is no vertex 1");
    assert_unreadable(BODY("'mesh':{'vertices':[[0,0,0]],'triangles':[[0,0,-1]]}"),
                      "triangles[0][2]: -1 is not a whole number");
    assert_unreadable(BODY("'mesh':{'vertices':[[0,0,0]],'triangles':[[0,0,0,0]]}"),
                      "expected 3 numbers, not 4");
    assert_unreadable(BODY("'mesh':{'vertices':[],'triangles':[],'materials':[1]}"),
                      "materials: has 1 entries for 0 triangles");
    assert_unreadable(BODY("'mesh':{'file':'level.obj'}"), "that is no file cannot name one");
}

TEST(a_bad_body_is_an_error_and_no_default)
{
    assert_unreadable(BODY(SHEET ",'scale':0"), "scale: must not be zero");
    assert_unreadable(BODY("'hitboxes':[]"), "1 to 256 hitboxes, not 0");
    assert_unreadable(HITBOX("'sphere':{'radius':-1}"), "bodies[0]: hitbox");
    assert_unreadable(BODY(BALL ",'layers':[64]"),
                      "layers[0]: 64 is not a whole number from 0 to 63");
    assert_unreadable(BODY(BALL ",'user':1e19"), "put a larger one in quotes");
    assert_unreadable(BODY(BALL ",'user':'18446744073709551616'"), "below 2^64");
    assert_unreadable(SCENARIO("'units_per_metre':0"),
                      "units_per_metre: must be finite and above 0");
    assert_unreadable(SCENARIO("'history':0"), "history: 0 is not a whole number from 1 to 4096");
}

TEST(a_life_that_makes_no_sense_is_refused)
{
    assert_unreadable(POSES("{'tick':4294967296}"), "tick: 4294967296 is not a whole number");
    assert_unreadable(POSES("{'tick':1,'rotation':[0,0,0,0]}"), "rotation of zero length");
    assert_unreadable(POSES("{'tick':1,'position':[1e39,0,0]}"), "poses[0]: the position is not");
    assert_unreadable(POSES("{'tick':1},{'tick':2},{'tick':1}"), "poses[2]: the body already has");
    assert_unreadable(BODY(BALL ",'removed':2,'poses':[{'tick':1},{'tick':3}]"),
                      "poses[1]: comes after the body is removed");
    assert_unreadable(BODY(BALL ",'removed':2,'poses':[{'tick':3}]"), "before its first pose");
    assert_unreadable(BODY("'hitboxes':[{'bone':1,'sphere':{'radius':1}}],"
                           "'poses':[{'tick':1,'bones':[{}]}]"),
                      "its hitboxes need 2");
    assert_unreadable(SCENARIO("'ticks':{'first':5,'last':6},"
                               "'bodies':[{'name':'a'," BALL ",'removed':7}]"),
                      "ticks: bodies[0] names tick 7");
}

/* "[" and then `piece`, that many times. */
static void assert_repeats_unreadable(char piece, size_t count, const char *words)
{
    char *text = calloc(count + 2, 1);
    assert_non_null(text);
    text[0] = '[';
    memset(text + 1, piece, count);
    assert_unreadable(text, words);
    free(text);
}

TEST(limits_are_checked_before_parsing)
{
    assert_repeats_unreadable('[', SIM_SCENARIO_MAX_DEPTH,
                              "line 1: nested deeper than the limit of 32");
    assert_repeats_unreadable(',', SIM_SCENARIO_MAX_VALUES,
                              "more values than the limit of 16777216");
    assert_answers(SCENARIO("'bodies':[{'name':'\\'[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[[['," BALL "}]"),
                   "[]");
}

TEST(a_bad_value_makes_only_its_own_query_invalid)
{
    assert_answers(
        SCENARIO("'bodies':[{'name':'a','position':[0,0,5]," BALL "}],'queries':["
                 "{'ray':{'origin':[1e39,0,0],'direction':[0,0,1]}},"
                 "{'ray':{'origin':[0,0,0],'direction':[0,'nan',1]}},"
                 "{'ray':{'origin':[0,0,0],'direction':[0,0,0]}},"
                 "{'ray':{" ALONG_Z ",'reach':100000000000000000000000}},"
                 "{'ray':{" ALONG_Z "},'fraction':1.00000001},"
                 "{'ray':{" ALONG_Z "},'fraction':-1e-60},"
                 "{'ray':{" ALONG_Z "},'tick':4294967296},"
                 "{'ray':{" ALONG_Z "},'tick':0.5},"
                 "{'ray':{" ALONG_Z ",'reach':'inf'}},"
                 "{'overlap':{'center':[0,0,0],'radius':-1}},"
                 "{'shot':{" OVER_THE_SHOULDER ",'pierce':-1}},"
                 "{'shot':{" OVER_THE_SHOULDER ",'rules':{'range':-1}}},"
                 "{'shot':{" OVER_THE_SHOULDER ",'spread':4}},"
                 "{'shot':{" OVER_THE_SHOULDER ",'pierce':1e30}}]"),
        "[{'status':'invalid','hits':[],'blocked':null,'clamped':false},{'status':'invalid'},"
        "{'status':'invalid'},{'status':'ok','hits':[{'distance':4.5}]},"
        "{'status':'invalid','reason':'queries[4].fraction: 1.00000001 is not from 0 to 1'},"
        "{'status':'invalid'},{'status':'invalid'},{'status':'invalid'},"
        "{'status':'ok','hits':[{'distance':4.5}]},{'status':'invalid'},"
        "{'status':'invalid'},{'status':'invalid'},{'status':'invalid'},{'status':'ok'}]");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(broken_json_is_refused_by_line),
        cmocka_unit_test(the_format_is_checked_before_the_keys),
        cmocka_unit_test(an_unknown_key_is_named_wherever_it_is),
        cmocka_unit_test(a_wrong_type_names_the_right_one),
        cmocka_unit_test(names_are_unique_and_must_exist),
        cmocka_unit_test(things_that_exclude_each_other_are_refused),
        cmocka_unit_test(a_bad_mesh_names_its_vertex_or_triangle),
        cmocka_unit_test(a_bad_body_is_an_error_and_no_default),
        cmocka_unit_test(a_life_that_makes_no_sense_is_refused),
        cmocka_unit_test(limits_are_checked_before_parsing),
        cmocka_unit_test(a_bad_value_makes_only_its_own_query_invalid),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
