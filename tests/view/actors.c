/* One character, two actors. */
#include <string.h>

#include <raysalvo/view.h>

#include "tests/support/allocator.h"
#include "tests/support/check.h"

enum { RELOAD, RUN, PUNCH, SHRUG };
enum { MAGAZINE_OUT = 100, SPARK, MAGAZINE_IN, READY, LEFT_STEP, RIGHT_STEP };
enum { THIRD = RSV_VIEW_THIRD_PERSON, FIRST = RSV_VIEW_FIRST_PERSON, FLASHLIGHT = 7 };

static const rsv_cue RELOAD_CUES[] = {{0, RSV_CUE_SOUND, MAGAZINE_OUT},
                                      {0.5f, RSV_CUE_EFFECT, SPARK},
                                      {0.5f, RSV_CUE_STATE, MAGAZINE_IN},
                                      {2, RSV_CUE_SOUND, READY}};
static const rsv_cue RUN_CUES[] = {{0.125f, RSV_CUE_SOUND, LEFT_STEP},
                                   {0.5f, RSV_CUE_SOUND, RIGHT_STEP}};
static const rsv_clip CLIPS[] = {{"reload", RELOAD_CUES, 4, 0, 2, 2},
                                 {"run", RUN_CUES, 2, RSV_CLIP_LOOPS, 0.5f, 0.505f},
                                 {"punch", NULL, 0, 0, 1, 0.5f},
                                 {"shrug", NULL, 0, 0, 1, 0}};

typedef struct stage {
    rsv_actors *actors;
    uint32_t state[128];
    rsv_actor_event events[64];
    uint32_t event_count;
} stage;

typedef struct reading {
    uint32_t present, visible;
    rsv_track tracks[4];
    float variables[16];
    rsv_socket sockets[8];
} reading;

static stage stage_open(void)
{
    stage made = {0};
    rsv_actors_desc desc = {RSV_ACTORS_DESC_SIZES, .clips = CLIPS, .clip_count = COUNT_OF(CLIPS)};
    assert_ok(rsv_actors_create(&desc, &made.actors, NULL));
    assert_in_range(2 * rsv_actors_state_size(made.actors), 1, sizeof made.state);
    return made;
}

static rsv_actors_batch batch_of(stage *s, float seconds)
{
    return (rsv_actors_batch){RSV_ACTORS_BATCH_SIZES,
                              .count = 1,
                              .max_events = COUNT_OF(s->events),
                              .seconds = seconds,
                              .states = s->state,
                              .events = s->events,
                              .event_count = &s->event_count};
}

static uint32_t step(stage *s, float seconds)
{
    rsv_actors_batch batch = batch_of(s, seconds);
    assert_ok(rsv_actors_step(s->actors, &batch, NULL));
    return s->event_count;
}

static reading read_actor(const stage *s, rsv_view actor)
{
    reading seen;
    rsv_actor_info info = {RSV_ACTOR_INFO_SIZES, .tracks = seen.tracks, .variables = seen.variables,
                           .sockets = seen.sockets};
    assert_ok(rsv_actors_get_info(s->actors, s->state, actor, &info, NULL));
    seen.present = info.present;
    seen.visible = info.visible;
    return seen;
}

static void view_from(stage *s, rsv_view view)
{
    assert_ok(rsv_actors_set_view(s->actors, s->state, view, NULL));
}

static void play(stage *s, uint32_t track, uint32_t clip, float speed)
{
    assert_ok(rsv_actors_play(s->actors, s->state, track, clip, speed, NULL));
}

enum { RELOAD_TICKS = 128 }; /* at 64 Hz */

/* Switches the view at tick `first_switch`, and again every `period` ticks. */
static void assert_reload_survives(uint32_t first_switch, uint32_t period)
{
    static const uint32_t due_ticks[] = {1, 32, 32, RELOAD_TICKS};
    stage s = stage_open();
    play(&s, 1, RELOAD, 1);
    rsv_view view = THIRD;
    uint32_t heard = 0;
    for (uint32_t tick = 1; tick < RELOAD_TICKS + 10; tick++) {
        if (tick >= first_switch && (tick - first_switch) % period == 0)
            view_from(&s, view ^= 1);
        step(&s, 1.0f / 64);
        for (uint32_t i = 0; i < s.event_count; i++, heard++) {
            assert_int_equal(s.events[i].id, MAGAZINE_OUT + heard);
            assert_int_equal(tick, due_ticks[heard % COUNT_OF(due_ticks)]);
            assert_int_equal(s.events[i].actor, s.events[i].id == SPARK ? view : THIRD);
        }
        reading shown = read_actor(&s, view), hidden = read_actor(&s, view ^ 1);
        assert_true(shown.visible && !hidden.visible);
        assert_int_equal(shown.tracks[1].clip, tick < RELOAD_TICKS ? RELOAD : RSV_NOTHING);
        assert_near(shown.tracks[1].time, tick < RELOAD_TICKS ? tick / 64.0 : 0, 0);
        assert_memory_equal(shown.tracks, hidden.tracks, sizeof shown.tracks);
    }
    assert_int_equal(heard, COUNT_OF(RELOAD_CUES));
    rsv_actors_destroy(s.actors);
}

TEST(a_switch_of_view_at_every_tick_of_a_reload_shows_the_same_moment_and_emits_each_event_once)
{
    assert_reload_survives(1, 1);
    for (uint32_t tick = 1; tick <= RELOAD_TICKS; tick++)
        assert_reload_survives(tick, UINT32_MAX);
}

TEST(clips_of_unequal_length_stay_at_the_same_share)
{
    stage s = stage_open();
    play(&s, 0, PUNCH, 2);
    play(&s, 3, SHRUG, 1);
    step(&s, 0.25f);
    assert_near(read_actor(&s, THIRD).tracks[0].time, 0.5, 0);
    assert_near(read_actor(&s, FIRST).tracks[0].time, 0.25, 0);
    assert_int_equal(read_actor(&s, THIRD).tracks[3].clip, SHRUG);
    assert_int_equal(read_actor(&s, FIRST).tracks[3].clip, RSV_NOTHING);
    rsv_actors_destroy(s.actors);
}

TEST(the_check_lists_the_clips_whose_lengths_differ)
{
    stage s = stage_open();
    uint32_t listed[3] = {0, 0, 99};
    assert_int_equal(rsv_actors_mismatches(s.actors, 0.01f, listed, 3), 2);
    assert_memory_equal(listed, ((uint32_t[]){PUNCH, SHRUG, 99}), sizeof listed);
    assert_int_equal(rsv_actors_mismatches(s.actors, 0, listed, 2), 3);
    assert_memory_equal(listed, ((uint32_t[]){RUN, PUNCH, 99}), sizeof listed);
    rsv_actors_destroy(s.actors);
}

TEST(variables_and_attachments_reach_both_actors)
{
    stage s = stage_open();
    assert_ok(rsv_actors_set_variable(s.actors, s.state, 15, 3.5f, NULL));
    assert_ok(rsv_actors_attach(s.actors, s.state, 7, 0, 0, NULL));
    for (rsv_view actor = THIRD; actor <= FIRST; actor++) {
        reading seen = read_actor(&s, actor);
        assert_near(seen.variables[15], 3.5, 0);
        assert_near(seen.variables[0], 0, 0);
        assert_int_equal(seen.sockets[7].item, 0);
        assert_int_equal(seen.sockets[6].item, RSV_NOTHING);
    }
    rsv_actors_destroy(s.actors);
}

TEST(a_flashlight_gives_one_beam_from_the_visible_actor)
{
    stage s = stage_open();
    for (uint32_t on = 0; on <= 1; on++) {
        assert_ok(rsv_actors_attach(s.actors, s.state, 2, FLASHLIGHT, on, NULL));
        for (rsv_view view = THIRD; view <= RSV_VIEW_REMOTE; view++) {
            view_from(&s, view);
            assert_int_equal(read_actor(&s, FIRST).sockets[2].lit, on && view == FIRST);
            assert_int_equal(read_actor(&s, THIRD).sockets[2].lit, on && view != FIRST);
        }
    }
    assert_ok(rsv_actors_attach(s.actors, s.state, 2, RSV_NOTHING, 1, NULL));
    assert_false(read_actor(&s, THIRD).sockets[2].lit);
    rsv_actors_destroy(s.actors);
}

TEST(a_remote_character_has_only_the_third_person_actor)
{
    stage s = stage_open();
    view_from(&s, RSV_VIEW_REMOTE);
    play(&s, 0, RELOAD, 1);
    assert_int_equal(step(&s, 1), 3);
    assert_int_equal(s.events[1].actor, THIRD);
    reading first = read_actor(&s, FIRST), third = read_actor(&s, THIRD);
    assert_true(third.present && third.visible && !first.present && !first.visible);
    assert_int_equal(first.tracks[0].clip, RSV_NOTHING);
    rsv_actors_destroy(s.actors);
}

TEST(a_loop_emits_its_cues_once_a_lap_at_any_tick_rate)
{
    static const uint32_t ticks[] = {1, 3, 20, 303, 606, 1293};
    for (uint32_t rate = 0; rate < COUNT_OF(ticks); rate++) {
        stage s = stage_open();
        play(&s, 0, RUN, 2);
        uint32_t steps = 0;
        for (uint32_t tick = 0; tick < ticks[rate]; tick++) {
            step(&s, 5.1f / (float)ticks[rate]);
            for (uint32_t i = 0; i < s.event_count; i++)
                assert_int_equal(s.events[i].id, LEFT_STEP + steps++ % 2);
        }
        assert_int_equal(steps, 41);
        assert_near(read_actor(&s, THIRD).tracks[0].time, 0.2, 1e-4);
        rsv_actors_destroy(s.actors);
    }
}

TEST(a_reload_that_is_cut_short_emits_nothing_more)
{
    stage s = stage_open();
    play(&s, 0, RELOAD, 1);
    assert_int_equal(step(&s, 0.25f), 1);
    play(&s, 0, RSV_NOTHING, 0);
    assert_int_equal(step(&s, 5), 0);
    rsv_actors_destroy(s.actors);
}

TEST(events_that_do_not_fit_are_not_lost)
{
    stage s = stage_open();
    void *second = (char *)s.state + rsv_actors_state_size(s.actors);
    play(&s, 0, RELOAD, 1);
    assert_ok(rsv_actors_play(s.actors, second, 2, RUN, 1, NULL));
    const stage before = s;
    rsv_actors_batch batch = batch_of(&s, 3);
    batch.count = 2;
    batch.max_events = 15;
    rsv_error error;
    assert_refused(rsv_actors_step(s.actors, &batch, &error), RSV_FULL, error, "16 events");
    assert_memory_equal(s.state, before.state, sizeof s.state);

    batch.max_events = s.event_count;
    assert_ok(rsv_actors_step(s.actors, &batch, &error));
    const rsv_actor_event last = {1, 2, RUN, RSV_CUE_SOUND, RIGHT_STEP, THIRD};
    assert_memory_equal(&s.events[15], &last, sizeof last);
    rsv_actors_destroy(s.actors);
}

TEST(a_bad_request_is_refused_and_changes_nothing)
{
    stage s = stage_open();
    const stage before = s;
    const rsv_actors *a = s.actors;
    rsv_error e;
    assert_refused(rsv_actors_play(a, s.state, 4, RUN, 1, &e), RSV_BAD_ARGUMENT, e, "no track 4");
    assert_refused(rsv_actors_play(a, s.state, 0, 4, 1, &e), RSV_BAD_ARGUMENT, e, "no clip 4");
    assert_refused(rsv_actors_play(a, s.state, 0, RUN, 0, &e), RSV_BAD_NUMBER, e, "speed");
    assert_refused(rsv_actors_play(a, NULL, 0, RUN, 1, &e), RSV_BAD_ARGUMENT, e, "NULL");
    assert_refused(rsv_actors_set_view(a, s.state, 3, &e), RSV_BAD_ARGUMENT, e, "no view 3");
    assert_refused(rsv_actors_set_variable(a, s.state, 16, 0, &e), RSV_BAD_ARGUMENT, e, "16");
    assert_refused(rsv_actors_set_variable(a, s.state, 1, NAN, &e), RSV_BAD_NUMBER, e, "NaN");
    assert_refused(rsv_actors_attach(a, s.state, 8, 0, 0, &e), RSV_BAD_ARGUMENT, e, "no socket 8");
    rsv_actors_batch batch = batch_of(&s, NAN);
    assert_refused(rsv_actors_step(a, &batch, &e), RSV_BAD_NUMBER, e, "seconds");
    rsv_actor_info info = {RSV_ACTOR_INFO_SIZES};
    assert_refused(rsv_actors_get_info(a, s.state, RSV_VIEW_REMOTE, &info, &e), RSV_BAD_ARGUMENT, e,
                   "no actor 2");
    assert_memory_equal(s.state, before.state, sizeof s.state);
    rsv_actors_destroy(s.actors);
}

TEST(a_clip_that_makes_no_sense_is_refused_by_name)
{
    static const rsv_cue backward[] = {{0.5f, RSV_CUE_SOUND, 0}, {0.25f, RSV_CUE_SOUND, 0}};
    static const rsv_cue strange = {0, 3, 0};
    static const struct {
        rsv_clip clip;
        rsv_status status;
        const char *words;
    } cases[] = {{{"wave", NULL, 0, 0, 0, 1}, RSV_BAD_NUMBER, "clip 0 (\"wave\") has a length"},
                 {{"wave", NULL, 0, 0, 1, NAN}, RSV_BAD_NUMBER, "length"},
                 {{"wave", NULL, 0, 2, 1, 1}, RSV_BAD_ARGUMENT, "flag"},
                 {{"wave", NULL, 1, 0, 1, 1}, RSV_BAD_ARGUMENT, "no cues"},
                 {{"wave", backward, 2, 0, 1, 1}, RSV_BAD_NUMBER, "(\"wave\"), cue 1"},
                 {{"wave", backward, 1, 0, 0.4f, 1}, RSV_BAD_NUMBER, "cue 0"},
                 {{"wave", &strange, 1, 0, 1, 1}, RSV_BAD_ARGUMENT, "kind"}};
    for (uint32_t i = 0; i < COUNT_OF(cases); i++) {
        rsv_actors_desc desc = {RSV_ACTORS_DESC_SIZES, .clips = &cases[i].clip, .clip_count = 1};
        rsv_actors *actors;
        rsv_error error;
        assert_refused(rsv_actors_create(&desc, &actors, &error), cases[i].status, error,
                       cases[i].words);
        assert_null(actors);
    }
}

TEST(the_clips_are_copied_into_one_allocation)
{
    counting_allocator counter;
    counting_allocator_init(&counter);
    rsv_cue cue = {0.5f, RSV_CUE_STATE, READY};
    rsv_clip clip = {NULL, &cue, 1, 0, 1, 1};
    rsv_actors_desc desc = {RSV_ACTORS_DESC_SIZES, .clips = &clip, .clip_count = 1,
                            .allocator = &counter.allocator};
    stage s = {0};
    assert_ok(rsv_actors_create(&desc, &s.actors, NULL));
    memset(&cue, 0, sizeof cue);
    play(&s, 0, 0, 1);
    assert_int_equal(step(&s, 1), 1);
    assert_int_equal(s.events[0].id, READY);
    rsv_actors_destroy(s.actors);
    assert_int_equal(counter.calls, 1);
    assert_int_equal(counter.live_bytes, 0);

    counter.fail_at = 2;
    assert_status(rsv_actors_create(&desc, &s.actors, NULL), RSV_OUT_OF_MEMORY);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(
            a_switch_of_view_at_every_tick_of_a_reload_shows_the_same_moment_and_emits_each_event_once),
        cmocka_unit_test(clips_of_unequal_length_stay_at_the_same_share),
        cmocka_unit_test(the_check_lists_the_clips_whose_lengths_differ),
        cmocka_unit_test(variables_and_attachments_reach_both_actors),
        cmocka_unit_test(a_flashlight_gives_one_beam_from_the_visible_actor),
        cmocka_unit_test(a_remote_character_has_only_the_third_person_actor),
        cmocka_unit_test(a_loop_emits_its_cues_once_a_lap_at_any_tick_rate),
        cmocka_unit_test(a_reload_that_is_cut_short_emits_nothing_more),
        cmocka_unit_test(events_that_do_not_fit_are_not_lost),
        cmocka_unit_test(a_bad_request_is_refused_and_changes_nothing),
        cmocka_unit_test(a_clip_that_makes_no_sense_is_refused_by_name),
        cmocka_unit_test(the_clips_are_copied_into_one_allocation),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
