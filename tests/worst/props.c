/* Props that come and go. A commit has no counters, so these hold what it leaves behind: the work
 * and the answers of a world that is freshly loaded with the same props. */
#include "core/sim/stress/props.h"
#include "tests/support/ask.h"
#include "tests/worst/work.h"

enum { PROPS = 8000, BATCH = 125, RAYS = 1000, LINGERING = SIM_SCENE_HISTORY + 1 };

typedef struct survey {
    rsv_counters work;
    rsv_result results[RAYS];
    rsv_hit hits[RAYS];
} survey;

/* Casts the same rays in any two fields whose props lie alike. */
static void take_survey(sim_props *field, survey *taken)
{
    static rsv_ray rays[RAYS];
    const sim_random random = field->scene.random;
    field->scene.random = (sim_random){7};
    for (uint32_t i = 0; i < RAYS; i++)
        rays[i] = sim_props_draw_ray(field, 100, 0);
    field->scene.random = random;
    count_work(&field->scene, &taken->work);
    sim_scene_cast(&field->scene, (rsv_cast_batch){RSV_CAST_BATCH_SIZES, RAYS, .rays = rays,
                                                   taken->results, taken->hits});
}

static void assert_like_fresh(sim_props *field, double times)
{
    static survey actual;
    static survey expected;
    sim_props fresh;
    sim_props_open_copy(&fresh, field);
    sim_props_load(&fresh);
    take_survey(&fresh, &expected);
    assert_closes(sim_props_close, &fresh);
    take_survey(field, &actual);
    if (field->scene.failed)
        fail_msg("%s", field->scene.error.message);

    uint32_t hits = 0;
    for (uint32_t i = 0; i < RAYS; i++) {
        assert_int_equal(actual.results[i].hit_count, expected.results[i].hit_count);
        if (expected.results[i].hit_count == 0)
            continue;
        hits++;
        assert_body(actual.hits[i].body, field->props[expected.hits[i].user].body);
        assert_near(actual.hits[i].distance, expected.hits[i].distance, 0);
    }
    assert_between(hits, 0.5 * RAYS, RAYS);
    assert_work_within(actual.work, times, expected.work);
}

static void idle(sim_props *field)
{
    for (uint32_t tick = 0; tick < LINGERING; tick++)
        sim_scene_commit(&field->scene);
}

/* A commit that only put its work off would pass it on to these rays. */
static void assert_batches_are_ready_at_once(uint32_t per_tile)
{
    sim_props field;
    sim_props_open(&field, (sim_props_desc){PROPS, BATCH, .per_tile = per_tile});
    sim_props_load(&field);
    for (uint32_t batch = 0; batch < 16; batch++) {
        sim_props_stream(&field, BATCH, 1);
        assert_like_fresh(&field, 1.5);
        idle(&field);
    }
    assert_closes(sim_props_close, &field);
}

TEST(streamed_props_are_ready_in_the_tick_that_they_arrive)
{
    assert_batches_are_ready_at_once(BATCH);
    assert_batches_are_ready_at_once(0);
}

/* Every prop is replaced ten times. */
static void assert_no_decay(uint32_t batch, uint32_t per_tile)
{
    sim_props field;
    sim_props_open(&field, (sim_props_desc){PROPS, LINGERING * batch, .per_tile = per_tile});
    sim_props_load(&field);
    sim_props_stream(&field, batch, 10 * PROPS / batch);
    idle(&field);
    assert_like_fresh(&field, 1.25);
    assert_closes(sim_props_close, &field);
}

TEST(rays_do_not_decay_as_tiles_stream)
{
    assert_no_decay(BATCH, BATCH);
}

TEST(rays_do_not_decay_as_scattered_props_stream)
{
    assert_no_decay(BATCH, 0);
}

TEST(rays_do_not_decay_as_one_prop_a_tick_is_replaced)
{
    assert_no_decay(1, 0);
}

static rsv_body_id prop_at(sim_scene *scene, rsv_vec3 centre, uint32_t tick)
{
    const rsv_ray ray = ray_at(centre, xyz(0, 1, 0), tick, 0);
    rsv_result result = {0};
    rsv_hit hit = {0};
    sim_scene_cast(scene, (rsv_cast_batch){RSV_CAST_BATCH_SIZES, 1, .rays = &ray, &result, &hit});
    assert_int_equal(result.hit_count, 1);
    return hit.body;
}

/* Of the rays at a pick-up, now and in the tick before, as it respawns again and again. */
static rsv_counters work_at_pick_up(bool at_one_spot)
{
    sim_props field;
    sim_props_open(&field, (sim_props_desc){PROPS, .spare = LINGERING});
    sim_props_load(&field);
    rsv_counters work;
    count_work(&field.scene, &work);
    sim_prop *pick_up = &field.props[0];
    for (uint32_t i = 0; i < 500; i++) {
        const sim_prop taken = *pick_up;
        if (!at_one_spot)
            sim_props_redraw(&field, 0, 1);
        pick_up->root.position.y = 4; /* clear of the other props */
        sim_props_replace(&field, 0, 1);
        assert_body(prop_at(&field.scene, pick_up->root.position, field.scene.tick), pick_up->body);
        if (i > 0)
            assert_body(prop_at(&field.scene, taken.root.position, field.scene.tick - 1),
                        taken.body);
    }
    assert_like_fresh(&field, 1.25);
    assert_closes(sim_props_close, &field);
    return work;
}

TEST(pick_up_that_respawns_at_one_spot_is_as_cheap_to_hit_as_any)
{
    assert_work_within(work_at_pick_up(true), 2, work_at_pick_up(false));
}

TEST(shuffled_indices_are_the_ones_given)
{
    sim_props field;
    sim_props_open(&field, (sim_props_desc){PROPS, .spare = 1});
    sim_props_choose_indices(&field, true);
    sim_props_load(&field);
    uint32_t falling = 0;
    for (uint32_t i = 0; i < PROPS; i++) {
        assert_int_equal(field.props[i].body.index, field.props[i].index_plus_one - 1);
        falling += i > 0 && field.props[i].body.index < field.props[i - 1].body.index;
    }
    assert_between(falling, 0.4 * PROPS, 0.6 * PROPS);
    assert_int_equal(sim_scene_add(&field.scene, (rsv_body_desc){.mesh = field.crate}).index,
                     PROPS);

    for (uint32_t i = 0; i < PROPS; i++)
        field.props[i].index_plus_one = 0;
    assert_like_fresh(&field, 1.25);
    assert_closes(sim_props_close, &field);
}

/* The flagged pose may be the one that it already has. */
TEST(resting_mesh_keeps_its_teleport_when_posed_again)
{
    static const float stops[] = {5, 50};
    for (uint32_t i = 0; i < COUNT_OF(stops); i++) {
        test_scene scene = scene_open();
        const rsv_mesh *mesh = scene_box_mesh(&scene, xyz(-1, -1, -1), xyz(1, 1, 1), 0);
        const rsv_body_id crate =
            scene_add(&scene, (rsv_body_desc){.mesh = mesh, .root = rsv_transform_at(5, 0, 0)});
        scene_commit(&scene, 0);
        scene_pose(&scene, crate, rsv_transform_at(stops[i], 0, 0), NULL, 0, RSV_POSE_TELEPORT);
        scene_move(&scene, crate, xyz(105, 0, 0));
        scene_commit(&scene, 1);
        assert_hits(ask_closest(&scene, ray_at(xyz(0, 0, 0), xyz(1, 0, 0), 0, 0.5f)), crate, 4);
        assert_hits(ask_closest(&scene, ray_at(xyz(0, 0, 0), xyz(1, 0, 0), 1, 0)), crate, 104);
        scene_close(&scene);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(streamed_props_are_ready_in_the_tick_that_they_arrive),
        cmocka_unit_test(rays_do_not_decay_as_tiles_stream),
        cmocka_unit_test(rays_do_not_decay_as_scattered_props_stream),
        cmocka_unit_test(rays_do_not_decay_as_one_prop_a_tick_is_replaced),
        cmocka_unit_test(pick_up_that_respawns_at_one_spot_is_as_cheap_to_hit_as_any),
        cmocka_unit_test(shuffled_indices_are_the_ones_given),
        cmocka_unit_test(resting_mesh_keeps_its_teleport_when_posed_again),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
