/* What a sphere touches, and what lies between two points. */
#include "tests/support/variants.h"

static rsv_sphere sphere_at(rsv_vec3 center, float radius)
{
    return (rsv_sphere){.center = center, .radius = radius};
}

TEST(an_overlap_lists_each_body_once_by_its_nearest_point)
{
    test_scene scene = scene_open();
    rsv_body_id crate = scene_add_box(&scene, xyz(3, -1, 4), xyz(5, 3, 6), 0);
    rsv_body_id person = scene_add_person(&scene, xyz(-2, 0, 0));
    scene_add_ball(&scene, xyz(5, 1, -5), 1);
    scene_commit(&scene, 0);
    query_answer answer = ask_overlap(&scene, sphere_at(xyz(0, 1, 0), 6));
    assert_int_equal(answer.result.hit_count, 2);
    assert_hits(answer, person, 1.75);
    assert_int_equal(answer.hits[0].part, PERSON_TRUNK);
    assert_vec3_near(answer.hits[0].point, xyz(-1.75f, 1, 0), 1e-5);
    assert_vec3_near(answer.hits[0].normal, xyz(1, 0, 0), 1e-5);
    assert_body(answer.hits[1].body, crate);
    assert_near(answer.hits[1].distance, 5, 1e-5);
    assert_vec3_near(answer.hits[1].point, xyz(3, 1, 4), 1e-5);
    assert_vec3_near(answer.hits[1].normal, xyz(-0.6f, 0, -0.8f), 1e-5);
    scene_close(&scene);
}

TEST(a_hitbox_is_solid_and_a_mesh_is_hollow)
{
    test_scene scene = scene_open();
    rsv_body_id room = scene_add_box(&scene, xyz(-5, -5, -5), xyz(5, 5, 4), 0);
    rsv_body_id ball = scene_add_ball(&scene, xyz(20, 0, 0), 2);
    scene_commit(&scene, 0);
    assert_misses(ask_overlap(&scene, sphere_at(xyz(0, 0, 0), 3.9f)));
    assert_hits(ask_overlap(&scene, sphere_at(xyz(0, 0, 0), 4)), room, 4);
    query_answer answer = ask_overlap(&scene, sphere_at(xyz(20, 0, 0), 0));
    assert_hits(answer, ball, 0);
    assert_int_equal(answer.hits[0].flags, RSV_HIT_CHARACTER | RSV_HIT_INSIDE);
    assert_near(rsv_vec3_length(answer.hits[0].normal), 1, 1e-6);
    scene_close(&scene);
}

TEST(a_crowded_overlap_keeps_the_nearest_and_says_so)
{
    test_scene scene = scene_open();
    for (uint32_t i = 0; i < 100; i++)
        scene_add_ball(&scene, xyz((float)(1 + i * 37 % 100), 0, 0), 0.25f);
    scene_commit(&scene, 0);
    query_answer answer = ask_overlap(&scene, sphere_at(xyz(0, 0, 0), 1000));
    assert_int_equal(answer.result.hit_count, ANSWER_MAX_HITS);
    assert_int_equal(answer.result.flags, RSV_RESULT_TRUNCATED);
    for (uint32_t i = 0; i < ANSWER_MAX_HITS; i++)
        assert_near(answer.hits[i].distance, i + 0.75, 1e-5);
    answer = ask_overlap(&scene, sphere_at(xyz(0, 0, 0), ANSWER_MAX_HITS));
    assert_int_equal(answer.result.hit_count, ANSWER_MAX_HITS);
    assert_int_equal(answer.result.flags, 0);
    scene_close(&scene);
}

static bool sees(const test_scene *scene, rsv_vec3 from, rsv_vec3 to)
{
    rsv_result result = ask_sight(scene, (rsv_line){.from = from, .to = to});
    assert_ok(result.status);
    return result.hit_count == 0;
}

TEST(sight_counts_what_lies_between_and_at_both_ends)
{
    test_scene scene = scene_open();
    scene_add_backdrop(&scene, 4, 0);
    scene_commit(&scene, 0);
    assert_true(sees(&scene, xyz(1, 2, 0), xyz(1, 2, 3.999f)));
    assert_false(sees(&scene, xyz(1, 2, 0), xyz(1, 2, 4.001f)));
    assert_false(sees(&scene, xyz(1, 2, 8), xyz(1, 2, 0)));
    assert_false(sees(&scene, xyz(1, 2, 0), xyz(1, 2, 4)));
    assert_false(sees(&scene, xyz(1, 2, 4), xyz(1, 2, 0)));
    scene_close(&scene);
}

TEST(a_point_sees_itself_unless_it_is_inside_a_hitbox)
{
    test_scene scene = scene_open();
    scene_add_ball(&scene, xyz(0, 0, 0), 1);
    scene_commit(&scene, 0);
    assert_true(sees(&scene, xyz(0.9f, 0.9f, 0), xyz(0.9f, 0.9f, 0)));
    assert_false(sees(&scene, xyz(0.5f, 0, 0), xyz(0.5f, 0, 0)));
    scene_close(&scene);
}

_Static_assert(RSV_KIND_VEIL == 4 && RSV_KIND_OCCLUDER == 4, "both names are released");

TEST(an_occluder_blocks_sight_and_nothing_else)
{
    const rsv_hitbox smoke = {.bone = RSV_BONE_ROOT, .radius = 3, .center = {0, 0, 5}};
    for (uint32_t is_mesh = 0; is_mesh < 2; is_mesh++) {
        test_scene scene = scene_open();
        const rsv_mesh *hedge = scene_box_mesh(&scene, xyz(-3, -3, 2), xyz(3, 3, 8), 0);
        const rsv_body_desc occluders[] = {
            {.hitboxes = &smoke, .hitbox_count = 1, .kind = RSV_KIND_OCCLUDER},
            {.mesh = hedge, .kind = RSV_KIND_OCCLUDER}};
        scene_add(&scene, occluders[is_mesh]);
        scene_commit(&scene, 0);
        rsv_line line = {.to = {0, 0, 10}};
        assert_int_equal(ask_sight(&scene, line).hit_count, 1);
        line.filter.ignore_kinds = RSV_KIND_SCENERY | RSV_KIND_CHARACTER;
        assert_int_equal(ask_sight(&scene, line).hit_count, 1);
        line.filter.ignore_kinds = RSV_KIND_OCCLUDER;
        assert_int_equal(ask_sight(&scene, line).hit_count, 0);
        assert_misses(ask_cast(&scene, RSV_CAST_ANY, ray_from(line.from, line.to)));
        assert_misses(ask_overlap(&scene, sphere_at(xyz(0, 0, 5), 10)));
        assert_shot(ask_shot(&scene, NULL, shoulder_shot()), RSV_VERDICT_CAMERA, RSV_BLOCKED_NONE,
                    NO_BODY);
        scene_close(&scene);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_overlap_lists_each_body_once_by_its_nearest_point),
        cmocka_unit_test(a_hitbox_is_solid_and_a_mesh_is_hollow),
        cmocka_unit_test(a_crowded_overlap_keeps_the_nearest_and_says_so),
        cmocka_unit_test(sight_counts_what_lies_between_and_at_both_ends),
        cmocka_unit_test(a_point_sees_itself_unless_it_is_inside_a_hitbox),
        cmocka_unit_test(an_occluder_blocks_sight_and_nothing_else),
    };
    return run_on_every_variant(tests);
}
