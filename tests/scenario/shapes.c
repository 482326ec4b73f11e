/* Heightfields, solids, swept shapes, and characters that change. */
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "core/sim/scenario/read.h"
#include "tests/scenario/fixture.h"

/* JSON that is cut up to fit a line cannot be read. */
/* clang-format off */
#define WORLD(bodies, queries) SCENARIO("'bodies':[" bodies "],'queries':[" queries "]")
#define BODY(keys)             WORLD("{'name':'a'," keys "}", "")
#define DOWN(x, z)             "{'ray':{'origin':[" #x ",20," #z "],'direction':[0,-1,0]}}"
#define MET(keys)              "{'status':'ok','hits':[{" keys "}]}"
#define NOTHING                "{'status':'ok','hits':[]}"
#define FIELD(keys)            "'mesh':{'heightfield':{'columns':2,'rows':2," keys "}}"
#define RAISED_CORNER          "'heights':[0,0,0,8]"
#define SLAB "{'name':'slab','mesh':{'solids':[{'box':{'center':[0,-1,0],'half':[50,1,50]}}," \
             "{'box':{'center':[0,5,21],'half':[50,5,1]}}]}}"
#define TWO_SETS "'hitbox_sets':[[{'part':'core','sphere':{'radius':1}}]," \
    "[{'part':'core','sphere':{'radius':2}},{'part':'shield','sphere':{'radius':3}}]]"
#define RAY_AT(tick) "{'ray':{" ALONG_Z "},'tick':" #tick "}"

TEST(a_heightfield_has_its_spacing_scale_holes_and_materials)
{
    assert_answers(
        WORLD("{'name':'ramp','mesh':{'materials':['sand','air','moss'],'heightfield':{"
              "'columns':4,'rows':2,'spacing':[4,10],'height_scale':0.5,'height_offset':3,"
              "'first_column':-1,'heights':[0,8,8,16,0,8,8,16],'holes':[1]}}}",
              DOWN(-3, 9) "," DOWN(2, 5) "," DOWN(7, 1) "," DOWN(7, 11)),
        "[" MET("'distance':16,'material':'sand','primitive':0") "," NOTHING ","
            MET("'distance':10,'material':'moss','primitive':5") "," NOTHING "]");
}

/* The middle of the cell lies on the diagonal, and only the main one ends at the raised corner. */
TEST(a_cell_is_split_as_the_file_says)
{
#define SPLIT(keys) WORLD("{'name':'a'," FIELD(RAISED_CORNER "," keys) "}", DOWN(0.5, 0.5))
    assert_answers(SPLIT("'diagonal':'main'"), "[" MET("'distance':16") "]");
    assert_answers(SPLIT("'diagonal':'anti'"), "[" MET("'distance':20") "]");
    assert_answers(SPLIT("'diagonal':'alternate-main'"), "[" MET("'distance':16") "]");
    assert_answers(SPLIT("'diagonal':'alternate-anti'"), "[" MET("'distance':20") "]");
}

TEST(the_triangles_that_are_drawn_are_those_that_are_hit)
{
    loaded_scenario loaded;
    load_scenario(&loaded, WORLD("{'name':'a'," FIELD(RAISED_CORNER ",'first_row':-3,"
                                 "'diagonal':'alternate-main'") "}", DOWN(0.75, -2.25)));
    json_t *answers = traced_answers(&loaded);
    json_t *hit = json_array_get(json_object_get(json_array_get(answers, 0), "hits"), 0);
    assert_int_equal(json_integer_value(json_object_get(hit, "primitive")), 1);
    rsv_vec3 corners[3];
    const rsv_vec3 expected[3] = {{1, 0, -3}, {0, 0, -2}, {1, 8, -2}};
    assert_true(sim_scenario_triangle(&loaded.scenario.meshes[0], 1, corners));
    assert_memory_equal(corners, expected, sizeof expected);
    json_decref(answers);
    unload(&loaded);
}

static void write_file(const char *path, const char *bytes, size_t size)
{
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    assert_int_equal(fwrite(bytes, 1, size, file), size);
    assert_int_equal(fclose(file), 0);
}

TEST(a_raw_file_has_little_endian_samples_row_by_row)
{
    char *text = with_double_quotes(WORLD(
        "{'name':'a'," FIELD("'file':'shapes.r16','height_scale':0.0078125") "}", DOWN(1, 0)));
    write_file("shapes.json", text, strlen(text));
    write_file("shapes.r16", "\0\0\x80\x01\xFF\xFF\0\0", 8);
    loaded_scenario loaded;
    load_file(&loaded, "shapes.json", RSV_ISA_BEST);
    json_t *answers = traced_answers(&loaded);
    json_t *expected = json_pack("[{s[{sf}]}]", "hits", "distance", 17.0);
    assert_matches(expected, answers, 1e-4f);

    write_file("shapes.r16", "\0\0\0\0\0\0\0", 7);
    sim_scenario cut;
    sim_error error;
    assert_false(sim_scenario_read("shapes.json", &loaded.engine, &cut, &error));
    assert_non_null(strstr(error.message, "has 7 bytes, but 2 x 2 samples of 16 bits take 8"));
    assert_int_equal(unlink("shapes.json") | unlink("shapes.r16"), 0);
    json_decref(expected);
    json_decref(answers);
    unload(&loaded);
    free(text);
}

TEST(a_bad_heightfield_names_its_key)
{
    assert_unreadable(BODY(FIELD("'heights':[1,2,3]")), "heights: has 3 entries for 2 x 2 samples");
    assert_unreadable(BODY(FIELD("'holes':[]")), "exactly one of 'heights' or 'file', but has 0");
    assert_unreadable(BODY(FIELD("'heights':[0,0,'nan',0]")), "heightfield: sample (0, 1)");
    assert_unreadable(BODY(FIELD(RAISED_CORNER ",'holes':[1]")), "holes[0]: 1 is not a whole");
    assert_unreadable(BODY(FIELD(RAISED_CORNER ",'spacing':[1]")), "spacing: expected 2 numbers");
    assert_unreadable(BODY(FIELD(RAISED_CORNER ",'spacing':[1,0]")), "spacing[1]: must be finite");
    assert_unreadable(BODY(FIELD(RAISED_CORNER ",'height_scale':0")), "height_scale: must be");
    assert_unreadable(BODY(FIELD(RAISED_CORNER ",'first_row':0.5")), "first_row: must be a whole");
    assert_unreadable(BODY(FIELD(RAISED_CORNER ",'diagonal':'x'")), "diagonal: expected 'main'");
    assert_unreadable(BODY("'mesh':{'heightfield':{'columns':1}}"), "columns: 1 is not a whole");
}

TEST(solids_report_their_number_material_and_exit)
{
    assert_answers(
        WORLD("{'name':'a','mesh':{'primitives':[7,8,9],'solids':["
              "{'hull':{'points':[[0,0,0],[4,0,0],[0,4,0],[0,0,4]]}},"
              "{'material':'ice','sphere':{'center':[-9,2,0],'radius':3}},"
              "{'material':5,'hull':{'points':[[9,1,0],[17,1,0],[9,9,0],[9,1,8]]}}]}}",
              DOWN(1, 1) "," DOWN(-9, 0) "," DOWN(10, 2)),
        "[" MET("'distance':18,'exit_distance':20,'primitive':7,'material':0") ","
            MET("'distance':15,'exit_distance':21,'primitive':8,'material':'ice'") ","
            MET("'distance':14,'exit_distance':19,'primitive':9,'material':5") "]");
}

TEST(a_bad_solid_is_named)
{
#define SOLID(keys) BODY("'mesh':{'solids':[{'sphere':{'radius':1}},{" keys "}]}")
    assert_unreadable(SOLID("'material':1"), "solids[1]: needs exactly one of 'sphere'");
    assert_unreadable(SOLID("'hull':{}"), "solids[1].hull: the key 'points' is missing");
    assert_unreadable(SOLID("'hull':{'points':[[0,0]]}"), "points[0]: expected 3 numbers");
    assert_unreadable(SOLID("'hull':{'points':[[0,0,0],[1,0,0],[0,1,0],[1,1,0]]}"),
                      "mesh.solids: solid 1 is flat");
    assert_unreadable(BODY("'hitboxes':[{'hull':{}}]"), "unknown key 'hull'");
}

TEST(neighbouring_sweeps_keep_their_own_shapes_and_flags)
{
#define SWEEP(y, keys) "{'sweep':{'origin':[0," #y ",0],'direction':[0,0,1]," keys "}}"
    assert_answers(
        WORLD(SLAB, SWEEP(5, "'radius':1") ","
                    SWEEP(5, "'radius':1,'half_axis':[0,0,2]") ","
                    SWEEP(5, "'half':[4,1,1],'rotation':[0,1,0,1]") ","
                    SWEEP(0.75, "'half':[1,1,2]") ","
                    SWEEP(0.75, "'half':[1,1,2],'skip_touching':true") ","
                    SWEEP(5, "'half':[1,-1,1]")),
        "[" MET("'distance':19") "," MET("'distance':17") "," MET("'distance':16") ","
            MET("'distance':0") "," MET("'distance':18") ",{'status':'invalid'}]");
}

TEST(contacts_have_a_depth)
{
    assert_answers(
        WORLD(SLAB, "{'overlap':{'center':[0,0.5,19.25],'half':[1,1,1],'contacts':true}},"
                    "{'overlap':{'center':[0,0.5,19.25],'half':[1,1,1]}}"),
        "[{'hits':[{'depth':0.5,'normal':[0,1,0]},{'depth':0.25,'normal':[0,0,-1]}]},"
        MET("'distance':0.5") "]");
}

TEST(keys_of_different_shapes_do_not_mix)
{
#define OVERLAP(keys) WORLD("", "{'overlap':{'center':[0,0,0]," keys "}}")
    assert_unreadable(OVERLAP("'half':[1,1,1],'half_axis':[0,1,0]"), "has both 'half_axis'");
    assert_unreadable(OVERLAP("'radius':1,'rotation':[0,0,0,1]"), "rotation: only turns a box");
    assert_unreadable(OVERLAP("'half_axis':[0,1,0]"), "the key 'radius' is missing");
    assert_unreadable(WORLD("", "{'ray':{" ALONG_Z ",'half':[1,1,1]}}"), "unknown key 'half'");
}

TEST(a_set_a_scale_and_disabled_hitboxes_hold_until_they_change)
{
    assert_answers(
        WORLD("{'name':'a'," TWO_SETS ",'position':[0,0,30],'poses':[{'tick':1},"
              "{'tick':3,'hitbox_set':1},{'tick':5,'scale':4},{'tick':7,'disabled':[1]}]}",
              RAY_AT(2) "," RAY_AT(4) "," RAY_AT(6) "," RAY_AT(7) ",{'locate':{'body':'a'}}"),
        "[" MET("'distance':29") "," MET("'distance':27,'part':'shield'") ","
            MET("'distance':18") "," MET("'distance':22,'part':'core'") ","
            "{'hitboxes':[{'sphere':{'radius':8}},{'part':'shield','disabled':true}]}]");
}

/* The raft moves 10 along X in each tick, and the shots are from where it is at the last. */
TEST(a_rider_is_met_on_its_carrier_until_it_gets_off)
{
#define SHOT_AT(tick) "{'tick':" #tick ",'shot':{'carrier':'raft','hand':[20,0,0]," \
                      "'muzzle':[20,0,0],'camera':[20,0,0],'aim':[0,0,1]}}"
#define RAFT "{'name':'raft'," SHEET ",'poses':[{'tick':0,'position':[0,0,-5]}," \
             "{'tick':1,'position':[10,0,-5]},{'tick':2,'position':[20,0,-5]}]}"
    assert_answers(
        WORLD("{'name':'ann'," BALL ",'rides':'raft','poses':[{'tick':0,'position':[0,0,8]},"
              "{'tick':1,'position':[10,0,8],'rides':false}]}," RAFT, SHOT_AT(0) "," SHOT_AT(1)),
        "[" MET("'body':'ann','distance':7.5") "," NOTHING "]");
#define CRATE(name) "{'name':'" name "'," SHEET ",'position':[0,0,6],'rides':'raft'},"
    assert_answers(WORLD(CRATE("a") CRATE("b") CRATE("c") RAFT, SHOT_AT(0)),
                   "[" MET("'body':'a','distance':6") "]");
}

TEST(a_bad_change_names_its_key)
{
#define POSED(body, keys) BODY(body ",'poses':[{'tick':0," keys "}]")
    assert_unreadable(BODY("'hitbox_sets':[]"), "hitbox_sets: needs at least one list");
    assert_unreadable(BODY("'hitbox_sets':[[{'sphere':{'radius':1}}],[]]"), "hitbox_sets[1]: a");
    assert_unreadable(POSED(TWO_SETS, "'hitbox_set':2"), "hitbox_set: 2 is not a whole number");
    assert_unreadable(POSED(BALL, "'hitbox_set':0"), "the body has no 'hitbox_sets'");
    assert_unreadable(POSED(BALL, "'disabled':[1]"), "disabled: there is no hitbox 1");
    assert_unreadable(POSED(BALL, "'scale':0"), "poses[0].scale: the scale is 0");
    assert_unreadable(POSED(SHEET, "'scale':2"), "scale: only the pose of a character");
    assert_unreadable(POSED(BALL, "'rides':true"), "rides: expected the name of a body, or false");
    assert_unreadable(POSED(BALL, "'rides':'a'"), "rides: a body cannot ride on itself");
    assert_unreadable(BODY(BALL ",'rides':'bus'"), "rides: no body is named 'bus'");
    assert_unreadable(WORLD("{'name':'a'," BALL ",'rides':'b','poses':[{'tick':0}]},"
                            "{'name':'b'," SHEET ",'poses':[{'tick':1}]}", ""),
                      "rides: 'b' is not there yet");
}

/* Captures each shot of a scenario, and answers the capture. */
static void assert_captures_replay(const char *scenario, const char *const *expected)
{
    loaded_scenario loaded;
    load_scenario(&loaded, scenario);
    const test_scene scene = {.world = loaded.scenario.world, .scratch = loaded.engine.scratches[0]};
    for (uint32_t i = 0; i < loaded.scenario.query_count; i++) {
        rsv_capture_desc desc = {.shot = &loaded.scenario.queries[i].shot, .nearby_ticks = 1};
        char *capture = captured_text(&scene, desc);
        assert_answers(capture, expected[i]);
        free(capture);
    }
    unload(&loaded);
}

#define REPLAYED(keys) "[{'as_recorded':true,'hits':[{" keys "}]}]"
#define SHOT_FROM(x, keys, time) "{" time ",'shot':{'hand':[" #x ",0,0],'muzzle':[" #x ",0,0]," \
                                 "'camera':[" #x ",0,0],'aim':[0,0,1]" keys "}}"

TEST(a_capture_keeps_solids)
{
    assert_captures_replay(
        WORLD("{'name':'a','position':[0,0,10],'mesh':{'solids':["
              "{'box':{'half':[3,1,1],'rotation':[0,1,0,1]}},"
              "{'material':'oak','capsule':{'a':[9,-1,0],'b':[9,1,0],'radius':0.5}},"
              "{'hull':{'points':[[19,-1,0],[23,-1,0],[19,3,0],[19,-1,-4],[19.1,0,-1]]}}]}}",
              SHOT_FROM(0, "", "'tick':0") "," SHOT_FROM(9, "", "'tick':0") ","
              SHOT_FROM(20, "", "'tick':0")),
        (const char *[]){REPLAYED("'distance':7,'primitive':0"),
                         REPLAYED("'distance':9.5,'primitive':1,'material':1"),
                         REPLAYED("'distance':8,'primitive':2")});
}

/* Bone 2 goes on moving while the set changes: half way, it is at z = 2. */
TEST(a_capture_keeps_a_character_as_it_was)
{
    assert_captures_replay(
        WORLD("{'name':'a','position':[0,0,30],'hitbox_sets':["
              "[{'bone':2,'sphere':{'radius':1}}],"
              "[{'bone':0,'sphere':{'radius':3}},{'bone':2,'sphere':{'radius':2}}]],"
              "'poses':[{'tick':0},{'tick':3,'hitbox_set':1,'bones':[{},{},{'position':[0,0,4]}]},"
              "{'tick':5,'disabled':[0]},{'tick':7,'scale':5},{'tick':12,'hitbox_set':0}]}",
              SHOT_FROM(0, "", "'tick':2,'fraction':0.5") "," SHOT_FROM(0, "", "'tick':4") ","
              SHOT_FROM(0, "", "'tick':5") "," SHOT_FROM(8, "", "'tick':9")),
        (const char *[]){REPLAYED("'distance':31"), REPLAYED("'distance':27"),
                         REPLAYED("'distance':32"), REPLAYED("'distance':44")});
}

TEST(a_capture_keeps_riders_that_were_far_from_the_shot)
{
    assert_captures_replay(
        WORLD("{'name':'ann'," BALL ",'rides':'raft','poses':[{'tick':0,'position':[0,0,8]}]},"
              "{'name':'raft'," SHEET ",'poses':[{'tick':0,'position':[0,0,-5]},"
              "{'tick':9,'position':[40,0,-5]}]}", SHOT_FROM(40, ",'carrier':'raft'", "'tick':2")),
        (const char *[]){REPLAYED("'distance':7.5")});
}
/* clang-format on */

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_heightfield_has_its_spacing_scale_holes_and_materials),
        cmocka_unit_test(a_cell_is_split_as_the_file_says),
        cmocka_unit_test(the_triangles_that_are_drawn_are_those_that_are_hit),
        cmocka_unit_test(a_raw_file_has_little_endian_samples_row_by_row),
        cmocka_unit_test(a_bad_heightfield_names_its_key),
        cmocka_unit_test(solids_report_their_number_material_and_exit),
        cmocka_unit_test(a_bad_solid_is_named),
        cmocka_unit_test(neighbouring_sweeps_keep_their_own_shapes_and_flags),
        cmocka_unit_test(contacts_have_a_depth),
        cmocka_unit_test(keys_of_different_shapes_do_not_mix),
        cmocka_unit_test(a_set_a_scale_and_disabled_hitboxes_hold_until_they_change),
        cmocka_unit_test(a_rider_is_met_on_its_carrier_until_it_gets_off),
        cmocka_unit_test(a_bad_change_names_its_key),
        cmocka_unit_test(a_capture_keeps_solids),
        cmocka_unit_test(a_capture_keeps_a_character_as_it_was),
        cmocka_unit_test(a_capture_keeps_riders_that_were_far_from_the_shot),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
