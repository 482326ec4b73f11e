/* `raysalvo trace` and `raysalvo explain`, run as a user runs them. */
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "core/sim/scenario/read.h"
#include "tests/cli/run.h"
#include "tests/scenario/fixture.h"

#define TARGET       "'bodies':[{'name':'bob','position':[0,0,5]," BALL "}],"
#define HOSTILE_NAME "</script><!--<img src=x onerror=alert(1)>"

static const char *write_scenario(const char *path, const char *text)
{
    char *json = with_double_quotes(text);
    write_text(path, json);
    free(json);
    return path;
}

TEST(a_byte_order_mark_and_crlf_change_nothing)
{
    write_scenario("bom.json", "\xEF\xBB\xBF" SCENARIO(
                                   "\r\n" TARGET "\r\n'queries':[{'ray':{" ALONG_Z "}}]") "\r\n");
    assert_near(number_at(run_ok("trace", "bom.json").json, "hits.0.distance"), 4.5, 0);
}

TEST(numbers_print_with_just_the_digits_that_read_back)
{
    write_scenario("digits.json",
                   SCENARIO("'bodies':[{'name':'a','position':[9.9,16777215,1.00000012]," BALL "}],"
                            "'queries':[{'locate':{'body':'a'}}]"));
    assert_mentions(run_ok("trace", "digits.json").output, "[9.9, 16777215.0, 1.0000001]");
}

TEST(a_mesh_file_is_looked_for_beside_the_scenario)
{
    assert_int_equal(mkdir("maps", 0700), 0);
    write_scenario(
        "maps/near.json",
        SCENARIO("'bodies':[{'name':'a','mesh':{'file':'wall.obj'}}],'queries':[{'ray':{" ALONG_Z
                 "}}]"));
    assert_exit(1, "maps/near.json: bodies[0].mesh.file: maps/wall.obj", "trace", "maps/near.json");
    write_text("maps/wall.obj", "v -1 -1 3\nv 1 -1 3\nv 0 1 3\nf 1 2 3\n");
    assert_near(number_at(run_ok("trace", "maps/near.json").json, "hits.0.distance"), 3, 0);

    write_scenario("maps/far.json",
                   SCENARIO("'bodies':[{'name':'a','mesh':{'file':'" FORMAT_1_FOLDER
                            "/crate.obj'}}],'queries':[{'ray':{" ALONG_Z "}}]"));
    assert_near(number_at(run_ok("trace", "maps/far.json").json, "hits.0.distance"), 1, 0);
}

TEST(bad_input_and_bad_usage_have_their_own_statuses)
{
    write_scenario("typo.json", SCENARIO(TARGET "'queries':[{'ray':{" ALONG_Z "}},{'rey':{}}]"));
    assert_exit(1, "typo.json: queries[1]: unknown key \"rey\"", "trace", "typo.json");
    assert_string_equal(run_command("trace", "typo.json").output, "");
    assert_exit(1, "absent.json", "explain", "absent.json");
    assert_exit(2, "SCENARIO.json", "trace");
    assert_exit(2, "--isa", "trace", "typo.json", "--isa", "mmx");

    write_scenario("one.json", SCENARIO(TARGET "'queries':[{'ray':{" ALONG_Z "}}]"));
    assert_mentions(run_ok("explain", "one.json", "--query", "0").output, "Hit bob's head");
    assert_exit(1, "there is no query 1", "explain", "one.json", "--query", "1");
    assert_exit(1, "nowhere/page.html: cannot write", "explain", "one.json", "--html",
                "nowhere/page.html");

    assert_int_equal(truncate(write_text("huge.json", "{"), (off_t)SIM_SCENARIO_MAX_BYTES + 1), 0);
    assert_exit(1, "256 MiB", "trace", "huge.json");
}

TEST(verify_fails_unless_there_are_recorded_answers_and_all_hold)
{
#define RECORDED(distance) "{'ray':{" ALONG_Z "},'recorded':{'hits':[{'distance':" #distance "}]}}"
    run_ok("trace", write_scenario("same.json", SCENARIO(TARGET "'queries':[" RECORDED(4.5) "]")),
           "--verify");
    write_scenario("other.json",
                   SCENARIO(TARGET "'queries':[" RECORDED(4.5) "," RECORDED(4.6) "]"));
    run_ok("trace", "other.json");
    assert_exit(1, "other.json: 1 of 2 answers differ", "trace", "other.json", "--verify");
    assert_exit(1, "no query has", "trace", write_scenario("none.json", "{'format':1}"),
                "--verify");
}

/* A near miss, and then each other kind of query. */
static void write_page(void)
{
    write_scenario(
        "<b>&.json",
        SCENARIO("'bodies':[{'name':'<b>wall','position':[0,0,9]," SHEET "},{'name':'" HOSTILE_NAME
                 "'," BALL ",'poses':["
                 "{'tick':1,'position':[1,0,6]},{'tick':2,'position':[1,1,6]},{'tick':3,'position':"
                 "[1,-1,4]}]}],"
                 "'queries':[{'shot':{" OVER_THE_SHOULDER
                 "},'tick':2},{'ray':{'origin':[0,0,0],'direction':[0,1,0]}},"
                 "{'ray':{'origin':[0,0,0],'direction':[0,0,0]}},{'overlap':{'center':[0,0,0],'"
                 "radius':20}},"
                 "{'sight':{'from':[0,0,0],'to':[0,0,0]}},{'locate':{'body':'<b>wall'}},"
                 "{'shot':{'rules':{'check_camera':true,'void_breaches':true}," OVER_THE_SHOULDER
                 "}}]"));
    run_ok("explain", "<b>&.json", "--html", "page.html");
}

TEST(names_leave_no_markup_in_the_page)
{
    write_page();
    char *page = read_text("page.html");
    assert_mentions(page, "<title>&#60;b&#62;&#38;.json</title>");
    assert_null(strstr(page, "<img"));
    assert_null(strstr(page, "<!--"));
    assert_null(strstr(page, "<b>"));
    assert_null(strstr(page, "http:"));
    assert_null(strstr(page, "https:"));
    free(page);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_byte_order_mark_and_crlf_change_nothing),
        cmocka_unit_test(numbers_print_with_just_the_digits_that_read_back),
        cmocka_unit_test(a_mesh_file_is_looked_for_beside_the_scenario),
        cmocka_unit_test(bad_input_and_bad_usage_have_their_own_statuses),
        cmocka_unit_test(verify_fails_unless_there_are_recorded_answers_and_all_hold),
        cmocka_unit_test(names_leave_no_markup_in_the_page),
    };
    return cmocka_run_group_tests(tests, scratch_folder_enter, scratch_folder_leave);
}
