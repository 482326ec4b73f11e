/* Visibility in scenarios, captures, `explain` and `simulate`. */
#include <stdlib.h>

#include "core/sim/level/built_in.h"
#include "core/sim/visibility/judge.h"
#include "tests/cli/run.h"
#include "tests/scenario/fixture.h"
#include "tests/visibility/questions.h"

/* The wall's shadow ends at x = 9, where bob stands, and he is 0.5 m in radius. */
#define YARD(queries)                                                                              \
    SCENARIO("'bodies':[{'name':'wall','position':[0,0,10]," SHEET "},"                            \
             "{'name':'bob','position':[7,0,20]," BALL "},"                                        \
             "{'name':'smoke','occluder':true,'position':[7,0,30],"                                \
             "'hitboxes':[{'sphere':{'radius':3}}]}],'queries':[" queries "]")
#define AT_BOB(keys) "{'visibility':{'target':'bob'," keys "}}"
#define HIDDEN       AT_BOB("'eye':[0,0,0]")
#define PEEKING      AT_BOB("'eye':[0,0,0],'eye_margin':2")
#define IN_SMOKE     AT_BOB("'eye':[7,0,40],'occluders':true")

TEST(a_scenario_asks_with_every_key)
{
    assert_answers(YARD(HIDDEN "," PEEKING "," IN_SMOKE "," AT_BOB("'eye':[7,0,40]")),
                   "[{'visible':false,'hider':'wall','from':[0,0,0]},{'visible':true,'hider':null},"
                   "{'visible':false,'hider':'smoke'},{'visible':true}]");
    assert_answers(
        YARD(AT_BOB("'eye':[0,0,0],'boom':3,'shoulder':0.5") "," AT_BOB(
            "'eye':[0,0,0],'"
            "boom':3,'fov_x'"
            ":0.1,'fov_y':0."
            "1") "," AT_BOB("'eye':[0,0,0],'skip':['wall']") "," AT_BOB("'eye':[0,0,0],'target_"
                                                                        "margin':-"
                                                                        "1")),
        "[{'visible':true},{'visible':false},{'visible':true},{'status':'invalid'}]");
    assert_unreadable(YARD("{'visibility':{'eye':[0,0,0]}}"), "target");
    assert_unreadable(YARD(AT_BOB("'eye':[0,0,0],'margin':1")), "margin");
}

TEST(explain_shows_a_clear_line_or_what_hides)
{
    char *scenario = with_double_quotes(YARD(HIDDEN "," PEEKING "," IN_SMOKE));
    write_text("yard.json", scenario);
    free(scenario);
    const char *told = run_ok("explain", "yard.json", "--html", "yard.html").output;
    const char *const phrases[] = {"bob is hidden by wall",
                                   "wall (triangle 0), 10.6 m away at (3.5, 0",
                                   "bob could be seen",
                                   "may move 2 m",
                                   "Clear line    From a camera at",
                                   "bob is hidden by smoke",
                                   "a sight occluder, 7 m away"};
    for (uint32_t i = 0; i < COUNT_OF(phrases); i++)
        assert_mentions(told, phrases[i]);
}

static void assert_replays(const test_scene *scene, const rsv_visibility_query *query,
                           const char *expected)
{
    char *capture = captured_text(scene, (rsv_capture_desc){.margin = 0.001f,
                                                            .visibility = query,
                                                            .visibility_size = sizeof *query});
    assert_answers(capture, expected);
    free(capture);
}

TEST(a_captured_query_replays_with_the_same_bits)
{
    static questions asked;
    random_world *game = random_world_open(random_world_kind(WORLD_MANY_PROPS, 13));
    for (uint32_t step = 0; step < 6; step++)
        random_world_step(game);
    make_questions(game, &asked);
    uint32_t hidden = 0;
    rsv_visibility_query query;
    for (uint32_t i = 0; i < QUESTION_COUNT; i++) {
        rsv_visibility_result result;
        query = random_visibility(game, &asked.lines[i]);
        ask_visibility(&game->scene, &query, 1, &result);
        hidden += result.hider.generation != 0;
        assert_replays(&game->scene, &query,
                       result.visible ? "[{'as_recorded':true,'visible':true}]"
                                      : "[{'as_recorded':true,'visible':false}]");
    }
    assert_in_range(hidden, 3, QUESTION_COUNT - 3);
    query.filter = (rsv_filter){.skip = &(rsv_body_id){1, 99}, .skip_count = 1};
    assert_replays(&game->scene, &query, "[{'as_recorded':true,'status':'invalid'}]");
    query = (rsv_visibility_query){.eye.x = NAN, .target = query.target};
    assert_replays(&game->scene, &query, "[{'as_recorded':true,'status':'invalid'}]");
    random_world_close(game);
}

#define TRACKED                                                                                    \
    "simulate", "walls.obj", "--visibility", "--json", "--players", "30", "--ticks", "100",        \
        "--judged", "12"

TEST(simulate_reports_what_is_hidden_and_what_comes_late)
{
    write_text("walls.obj", "v -30 0 -30\nv -30 0 30\nv 30 0 30\nv 30 0 -30\nf 1 2 3 4\n"
                            "v -20 0 0\nv -20 9 0\nv 20 9 0\nv 20 0 0\nf 5 6 7 8\n"
                            "v 0 0 -20\nv 0 9 -20\nv 0 9 20\nv 0 0 20\nf 9 10 11 12\n");
    json_t *report = run_ok(TRACKED).json;
    const double hidden = number_at(report, "visibility.hidden");
    assert_near(number_at(report, "visibility.pairs"), 30 * 29 * 100, 0);
    assert_between(hidden / (30 * 29 * 100), 0.2, 0.95);
    assert_between(number_at(report, "visibility.from_cover"), 10,
                   number_at(report, "visibility.appearances"));
    assert_between(number_at(report, "visibility.late"), 0,
                   number_at(report, "visibility.appearances") / 200);
    assert_true(number_at(report, "phase_us.visibility.p50") > 0);

    report = run_ok(TRACKED, "--judged", "0", "--threads", "3", "--isa", "scalar").json;
    assert_near(number_at(report, "visibility.hidden"), hidden, 0);
    assert_exit(2, "--visibility is missing", "simulate", "--boom", "0");
    assert_exit(2, "neither --match", "simulate", "--visibility", "--match");
}

/* In a match of this size, a slice has more looks than it traces at once. */
TEST(a_large_match_is_sent_the_same_on_any_number_of_threads)
{
    double figures[2][2];
    for (int i = 0; i < 2; i++) {
        json_t *report = run_ok("simulate", "arena", "--visibility", "--json", "--players", "100",
                                "--ticks", "40", "--judged", "0", "--threads", i ? "3" : "1")
                             .json;
        figures[i][0] = number_at(report, "visibility.hidden");
        figures[i][1] = number_at(report, "visibility.rays");
    }
    assert_memory_equal(figures[0], figures[1], sizeof *figures);
}

/* A tracker that is told of no latency must be caught out by a judge that knows better. */
TEST(the_judge_catches_late_appearances)
{
    sim_error error;
    sim_level level = {0};
    sim_stage stage;
    sim_crowd crowd;
    sim_watch watch;
    sim_judge judge;
    assert_true(sim_generate_arena(&level, &error) &&
                sim_stage_open(&stage, &level, &(sim_engine_options){0}, &error));
    const sim_crowd_desc desc = {.players = 30, .hz = 60, .level = &level, .mesh = stage.mesh};
    assert_true(sim_crowd_create(&crowd, &desc, &error) &&
                sim_stage_seat_crowd(&stage, &crowd, &error) &&
                sim_watch_create(&watch, &stage, &crowd, &(sim_watch_desc){.latency = 1}, &error) &&
                sim_judge_create(&judge, &watch, 12, &error));
    watch.desc.latency = 0;
    while (crowd.tick < 100) {
        sim_crowd_advance(&crowd);
        const rsv_pose_batch poses = sim_crowd_poses(&crowd);
        assert_ok(rsv_world_pose(stage.world, &poses, NULL));
        assert_ok(rsv_world_commit(stage.world, crowd.tick, NULL));
        assert_true(sim_watch_tick(&watch, &error));
        sim_judge_note_sets(&judge);
        assert_true(sim_judge_tick(&judge, &error));
    }
    assert_in_range(judge.verdicts.late_from_cover, 3, judge.verdicts.from_cover);
    sim_judge_free(&judge);
    sim_watch_free(&watch);
    sim_crowd_free(&crowd);
    sim_stage_close(&stage);
    sim_level_free(&level);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_scenario_asks_with_every_key),
        cmocka_unit_test(explain_shows_a_clear_line_or_what_hides),
        cmocka_unit_test(a_captured_query_replays_with_the_same_bits),
        cmocka_unit_test(simulate_reports_what_is_hidden_and_what_comes_late),
        cmocka_unit_test(a_large_match_is_sent_the_same_on_any_number_of_threads),
        cmocka_unit_test(the_judge_catches_late_appearances),
    };
    return cmocka_run_group_tests(tests, scratch_folder_enter, scratch_folder_leave);
}
