/* Time: blending between ticks, teleports, gaps, clamping and the wrap of the counter. */
#include "tests/support/variants.h"

static const rsv_vec3 up = {0, 1, 0};

/* Characters and meshes rewind alike, so these tests run on one of each, side by side, with their
 * fronts at the same z. */
typedef struct pair {
    test_scene scene;
    rsv_body_id bodies[2];
} pair;

static pair open_pair(uint32_t history, float z)
{
    pair both = {.scene = scene_open_with((rsv_world_desc){.history = history})};
    const rsv_mesh *mesh = scene_box_mesh(&both.scene, xyz(-1, -1, -0.5f), xyz(1, 1, 0.5f), 0);
    both.bodies[0] = scene_add_ball(&both.scene, xyz(0, 0, z + 0.5f), 0.5f);
    both.bodies[1] =
        scene_add(&both.scene, (rsv_body_desc){.mesh = mesh, .root.position = {5, 0, z + 0.5f}});
    return both;
}

static void move_pair(pair *both, float z, uint32_t flags, uint32_t tick)
{
    for (uint32_t i = 0; i < 2; i++)
        scene_pose(&both->scene, both->bodies[i], rsv_transform_at(5 * (float)i, 0, z + 0.5f), NULL,
                   0, flags);
    scene_commit(&both->scene, tick);
}

/* Returns the last of the two results. */
static rsv_result assert_pair_at(const pair *both, uint32_t tick, float fraction, double z)
{
    query_answer answer;
    for (uint32_t i = 0; i < 2; i++) {
        answer = ask_closest(&both->scene,
                             ray_at(xyz(5 * (float)i, 0, 0), xyz(0, 0, 1), tick, fraction));
        assert_hits(answer, both->bodies[i], z);
    }
    return answer.result;
}

TEST(positions_blend_linearly_with_both_ends_included)
{
    pair both = open_pair(0, 10);
    scene_commit(&both.scene, 7);
    move_pair(&both, 18, 0, 8);
    for (uint32_t i = 0; i <= 8; i++)
        assert_int_equal(assert_pair_at(&both, 7, (float)i / 8, 10 + i).flags, 0);
    assert_int_equal(assert_pair_at(&both, 8, 0, 18).flags, 0);
    scene_close(&both.scene);
}

TEST(nothing_blends_into_a_teleport_but_the_next_pose_blends_out_of_it)
{
    pair both = open_pair(0, 10);
    scene_commit(&both.scene, 7);
    move_pair(&both, 50, RSV_POSE_TELEPORT, 8);
    move_pair(&both, 52, 0, 9);
    assert_pair_at(&both, 7, 0.999f, 10);
    assert_pair_at(&both, 7, 1, 50);
    assert_pair_at(&both, 8, 0, 50);
    assert_pair_at(&both, 8, 0.5f, 51);
    scene_close(&both.scene);
}

TEST(a_teleport_holds_for_a_later_pose_of_the_same_tick)
{
    pair both = open_pair(0, 10);
    scene_commit(&both.scene, 7);
    for (uint32_t i = 0; i < 2; i++)
        scene_pose(&both.scene, both.bodies[i], rsv_transform_at(0, 0, 49), NULL, 0,
                   RSV_POSE_TELEPORT);
    move_pair(&both, 50, 0, 8);
    assert_pair_at(&both, 7, 0.5f, 10);
    assert_pair_at(&both, 8, 0, 50);
    scene_close(&both.scene);
}

TEST(over_a_gap_in_ticks_or_poses_only_the_last_interval_blends)
{
    for (uint32_t commits_between = 0; commits_between < 2; commits_between++) {
        pair both = open_pair(0, 10);
        for (uint32_t tick = 3; tick < (commits_between ? 9 : 4); tick++)
            scene_commit(&both.scene, tick);
        move_pair(&both, 20, 0, 9);
        for (uint32_t tick = 3; tick < 8; tick++)
            assert_pair_at(&both, tick, 0.5f, 10);
        assert_pair_at(&both, 8, 0.25f, 12.5);
        scene_close(&both.scene);
    }
}

TEST(the_longest_gap_still_blends_its_last_interval)
{
    pair both = open_pair(5, 10);
    scene_commit(&both.scene, 1);
    move_pair(&both, 20, 0, 0x80000000u);
    assert_int_equal(assert_pair_at(&both, 0x7ffffffcu, 0, 10).flags, 0);
    assert_pair_at(&both, 0x7fffffffu, 0.5f, 15);
    move_pair(&both, 30, 0, UINT32_MAX);
    move_pair(&both, 40, 0, 2);
    assert_pair_at(&both, UINT32_MAX - 1, 0.5f, 25);
    assert_pair_at(&both, 1, 0.5f, 35);
    scene_close(&both.scene);
}

TEST(a_body_that_rests_for_longer_than_the_history_moves_on_from_where_it_stood)
{
    pair both = open_pair(4, 10);
    uint32_t tick = 0;
    scene_commit(&both.scene, tick);
    for (uint32_t rest = 0; rest < 14; rest++) {
        float z = (float)(12 + 2 * rest);
        move_pair(&both, z, 0, ++tick);
        assert_pair_at(&both, tick - 1, 0.5f, (double)z - 1);
        for (uint32_t i = 1; i <= rest; i++) {
            scene_commit(&both.scene, ++tick);
            assert_pair_at(&both, tick, 0, (double)z);
            if (i <= 2)
                assert_pair_at(&both, tick - i - 1, 0.5f, (double)z - 1);
        }
    }
    scene_close(&both.scene);
}

TEST(a_time_outside_the_history_is_clamped_and_flagged)
{
    pair both = open_pair(5, 100);
    for (uint32_t tick = 100; tick <= 120; tick++)
        move_pair(&both, (float)tick, 0, tick);
    const struct {
        rsv_time asked;
        uint32_t used, flags;
    } cases[] = {{{116, 0}, 116, 0},
                 {{115, 1}, 116, 0},
                 {{115, 0.99f}, 116, RSV_RESULT_CLAMPED},
                 {{UINT32_MAX, 0.5f}, 116, RSV_RESULT_CLAMPED},
                 {{120, 0}, 120, 0},
                 {{120, 0.01f}, 120, RSV_RESULT_CLAMPED},
                 {{1000000, 1}, 120, RSV_RESULT_CLAMPED}};
    for (uint32_t i = 0; i < COUNT_OF(cases); i++) {
        rsv_result result =
            assert_pair_at(&both, cases[i].asked.tick, cases[i].asked.fraction, cases[i].used);
        assert_int_equal(result.flags, cases[i].flags);
        assert_near((float)result.time.tick + result.time.fraction, cases[i].used, 0);
    }
    scene_close(&both.scene);
}

TEST(the_history_begins_with_the_first_commit)
{
    pair both = open_pair(0, 10);
    scene_commit(&both.scene, 500);
    rsv_result result = assert_pair_at(&both, 499, 0.5f, 10);
    assert_int_equal(result.flags, RSV_RESULT_CLAMPED);
    assert_int_equal(result.time.tick, 500);
    scene_close(&both.scene);
}

TEST(ticks_wrap_with_any_length_of_history)
{
    const uint32_t histories[] = {1, 2, 3, 6, 7, 8, 33};
    for (uint32_t i = 0; i < COUNT_OF(histories); i++) {
        pair both = open_pair(histories[i], 1);
        const uint32_t first = UINT32_MAX - 35;
        for (uint32_t age = 0; age < 72; age++) {
            move_pair(&both, (float)(1 + age), 0, first + age);
            uint32_t oldest = age < histories[i] ? 0 : age - histories[i] + 1;
            for (uint32_t then = oldest; then < age; then++)
                assert_int_equal(assert_pair_at(&both, first + then, 0.5f, 1.5 + then).flags, 0);
            assert_int_equal(assert_pair_at(&both, first + oldest - 1, 0, 1 + oldest).flags,
                             RSV_RESULT_CLAMPED);
        }
        scene_close(&both.scene);
    }
}

TEST(queries_see_only_what_is_committed_and_the_last_pose_counts)
{
    pair both = open_pair(2, 10);
    scene_commit(&both.scene, 0);
    move_pair(&both, 12, 0, 1);
    for (uint32_t i = 0; i < 2; i++)
        scene_move(&both.scene, both.bodies[i], xyz(0, 90, 0));
    scene_add_backdrop(&both.scene, 1, 0);
    scene_add_ball(&both.scene, xyz(0, 0, 3), 1);
    assert_pair_at(&both, 0, 0.5f, 11);
    assert_pair_at(&both, 1, 0, 12);
    move_pair(&both, 14, 0, 2);
    assert_pair_at(&both, 1, 0.5f, 13);
    scene_close(&both.scene);
}

/* A ball of radius 0.1 on bone 0, two units along x. */
static rsv_body_id add_fist(test_scene *scene)
{
    return scene_add_hitbox(scene, xyz(0, 0, 0), (rsv_hitbox){.radius = 0.1f, .center = {2, 0, 0}});
}

static void assert_fist_at(const test_scene *scene, rsv_body_id fist, rsv_time time,
                           rsv_vec3 center)
{
    assert_vec3_near(ask_location(scene, fist, time).middle, center, 1e-5);
    rsv_ray ray = ray_at(rsv_vec3_along(center, up, -3), up, time.tick, time.fraction);
    assert_hits(ask_closest(scene, ray), fist, 2.9);
}

/* A quarter of the way from (0, 1) to (0.8, 0.6) is (0.2, 0.9), as sine and cosine of half the
 * angle; so the whole angle's are 0.36 / 0.85 and 0.77 / 0.85. */
TEST(rotations_blend_by_normalised_lerp_along_the_shorter_arc)
{
    const float lengths[] = {1, -1, 4, -0.25f};
    for (uint32_t i = 0; i < 2 * COUNT_OF(lengths); i++) {
        test_scene scene = scene_open();
        rsv_body_id fist = add_fist(&scene);
        scene_commit(&scene, 0);
        rsv_transform still = rsv_transform_at(0, 0, 0);
        rsv_transform turned = {.rotation = {0, 0.8f * lengths[i / 2], 0, 0.6f * lengths[i / 2]}};
        scene_pose(&scene, fist, i % 2 ? turned : still, i % 2 ? &still : &turned, 1, 0);
        scene_commit(&scene, 1);
        assert_fist_at(&scene, fist, (rsv_time){0, 0.25f},
                       xyz(2 * 0.77f / 0.85f, 0, -2 * 0.36f / 0.85f));
        scene_close(&scene);
    }
}

/* Halfway, root and bone have each turned a sixth of a circle, far from both poses' bounds. */
TEST(bones_blend_in_the_roots_frame_and_bounds_cover_the_swing)
{
    test_scene scene = scene_open();
    rsv_body_id fist = add_fist(&scene);
    scene_commit(&scene, 0);
    rsv_transform root = {{0, 4, 0}, turn_about(up, 120)}, bone = {{2, 0, 0}, turn_about(up, 120)};
    scene_pose(&scene, fist, root, &bone, 1, 0);
    scene_commit(&scene, 1);
    assert_fist_at(&scene, fist, (rsv_time){0, 0.5f}, xyz(0.5f - 1, 2, -1.5f * sqrtf(3)));
    scene_close(&scene);
}

TEST(a_pose_of_the_root_alone_keeps_the_bones)
{
    test_scene scene = scene_open_with((rsv_world_desc){.history = 3});
    rsv_body_id fist = add_fist(&scene);
    rsv_transform bone = {{0, 1, 0}, turn_about(up, 90)};
    scene_pose(&scene, fist, rsv_transform_at(0, 0, 0), &bone, 1, 0);
    scene_commit(&scene, 0);
    for (uint32_t tick = 1; tick < 10; tick++) {
        scene_move(&scene, fist, xyz((float)tick, 0, 0));
        scene_commit(&scene, tick);
        assert_fist_at(&scene, fist, (rsv_time){tick - 1, 0.5f}, xyz((float)tick - 0.5f, 1, -2));
    }
    scene_close(&scene);
}

TEST(a_door_is_met_in_mid_swing)
{
    test_scene scene = scene_open();
    const rsv_mesh *mesh = scene_box_mesh(&scene, xyz(0, 0, -0.05f), xyz(3, 2, 0.05f), 0);
    rsv_body_id door =
        scene_add(&scene, (rsv_body_desc){.mesh = mesh, .root.rotation = turn_about(up, -85)});
    scene_commit(&scene, 0);
    scene_pose(&scene, door, (rsv_transform){.rotation = turn_about(up, 85)}, NULL, 0, 0);
    scene_commit(&scene, 1);
    assert_hits(ask_closest(&scene, ray_at(xyz(2.99f, 1, -5), xyz(0, 0, 1), 0, 0.5f)), door, 4.95);
    assert_misses(ask_closest(&scene, ray_at(xyz(2.99f, 1, -5), xyz(0, 0, 1), 0, 0.25f)));
    scene_close(&scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(positions_blend_linearly_with_both_ends_included),
        cmocka_unit_test(nothing_blends_into_a_teleport_but_the_next_pose_blends_out_of_it),
        cmocka_unit_test(a_teleport_holds_for_a_later_pose_of_the_same_tick),
        cmocka_unit_test(over_a_gap_in_ticks_or_poses_only_the_last_interval_blends),
        cmocka_unit_test(the_longest_gap_still_blends_its_last_interval),
        cmocka_unit_test(
            a_body_that_rests_for_longer_than_the_history_moves_on_from_where_it_stood),
        cmocka_unit_test(a_time_outside_the_history_is_clamped_and_flagged),
        cmocka_unit_test(the_history_begins_with_the_first_commit),
        cmocka_unit_test(ticks_wrap_with_any_length_of_history),
        cmocka_unit_test(queries_see_only_what_is_committed_and_the_last_pose_counts),
        cmocka_unit_test(rotations_blend_by_normalised_lerp_along_the_shorter_arc),
        cmocka_unit_test(bones_blend_in_the_roots_frame_and_bounds_cover_the_swing),
        cmocka_unit_test(a_pose_of_the_root_alone_keeps_the_bones),
        cmocka_unit_test(a_door_is_met_in_mid_swing),
    };
    return run_on_every_variant(tests);
}
