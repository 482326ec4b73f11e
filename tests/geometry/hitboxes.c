/* A ray and spheres, capsules and boxes. */
#include "tests/support/random.h"
#include "tests/support/variants.h"

static const rsv_vec3 origin = {0, 0, 0}, ahead = {0, 0, 1};

static const rsv_hitbox shapes[] = {
    {RSV_SHAPE_SPHERE, RSV_BONE_ROOT, .part = 7, .material = 9, .radius = 0.5f},
    {RSV_SHAPE_CAPSULE, RSV_BONE_ROOT, .radius = 0.5f, .a = {0, -1, 0}, .b = {0, 1, 0}},
    {RSV_SHAPE_BOX, RSV_BONE_ROOT, .half = {2, 1, 0.5f}}};

/* At a hitbox whose root is 10 along z. */
static query_answer cast_at(rsv_hitbox hitbox, rsv_ray ray)
{
    test_scene scene = scene_open_with((rsv_world_desc){.max_bodies = 1});
    scene_add_hitbox(&scene, xyz(0, 0, 10), hitbox);
    scene_commit(&scene, 0);
    query_answer answer = ask_closest(&scene, ray);
    scene_close(&scene);
    return answer;
}

static void assert_crossing(query_answer answer, double entry, double exit, rsv_vec3 normal)
{
    assert_int_equal(answer.result.hit_count, 1);
    assert_near(answer.hits[0].distance, entry, 1e-5);
    assert_near(answer.hits[0].exit_distance, exit, 1e-5);
    assert_vec3_near(answer.hits[0].normal, normal, 1e-5);
    assert_int_equal(answer.hits[0].flags, RSV_HIT_CHARACTER);
}

TEST(a_sphere_gives_entry_exit_normal_part_and_material)
{
    query_answer answer = cast_at(shapes[0], ray_from(xyz(0.3f, 0, 0), ahead));
    assert_crossing(answer, 9.6, 10.4, xyz(0.6f, 0, -0.8f));
    assert_vec3_near(answer.hits[0].point, xyz(0.3f, 0, 9.6f), 1e-5);
    assert_int_equal(answer.hits[0].part, 7);
    assert_int_equal(answer.hits[0].material, 9);
    assert_misses(cast_at(shapes[0], ray_from(xyz(0.501f, 0, 0), ahead)));
    assert_misses(cast_at(shapes[0], ray_from(xyz(0, 0, 10.501f), ahead)));
}

TEST(a_capsule_is_hit_on_its_side_and_on_its_caps)
{
    assert_crossing(cast_at(shapes[1], ray_from(xyz(0.3f, 0.9f, 0), ahead)), 9.6, 10.4,
                    xyz(0.6f, 0, -0.8f));
    assert_crossing(cast_at(shapes[1], ray_from(xyz(0, 1.3f, 0), ahead)), 9.6, 10.4,
                    xyz(0, 0.6f, -0.8f));
    assert_crossing(cast_at(shapes[1], ray_from(xyz(0, -1.4f, 0), ahead)), 9.7, 10.3,
                    xyz(0, -0.8f, -0.6f));
    assert_misses(cast_at(shapes[1], ray_from(xyz(0.4f, 1.4f, 0), ahead)));
}

TEST(a_capsule_is_hit_along_its_axis)
{
    const float leans[] = {0, 1e-30f, 1e-20f, 1e-10f, 1e-7f, -1e-7f};
    for (uint32_t i = 0; i < COUNT_OF(leans); i++) {
        rsv_vec3 down = xyz(leans[i], -1, 0);
        assert_crossing(cast_at(shapes[1], ray_from(xyz(0, 5, 10), down)), 3.5, 6.5, xyz(0, 1, 0));
        assert_crossing(cast_at(shapes[1], ray_from(xyz(0.3f, 5, 10), down)), 3.6, 6.4,
                        xyz(0.6f, 0.8f, 0));
        assert_misses(cast_at(shapes[1], ray_from(xyz(0.51f, 5, 10), down)));
    }
}

TEST(a_capsule_of_no_length_is_a_sphere)
{
    rsv_hitbox capsule = {RSV_SHAPE_CAPSULE, RSV_BONE_ROOT, .radius = 0.5f};
    rsv_ray ray = ray_from(xyz(0.3f, 0, 0), ahead);
    assert_crossing(cast_at(capsule, ray), 9.6, 10.4, xyz(0.6f, 0, -0.8f));
    capsule.b.y = 1e-21f;
    assert_crossing(cast_at(capsule, ray), 9.6, 10.4, xyz(0.6f, 0, -0.8f));
}

TEST(a_box_turns_by_its_own_rotation)
{
    rsv_hitbox box = shapes[2];
    assert_crossing(cast_at(box, ray_from(xyz(1.9f, 0.9f, 0), ahead)), 9.5, 10.5, xyz(0, 0, -1));
    box.rotation = turn_about(xyz(0, 1, 0), 90);
    assert_crossing(cast_at(box, ray_from(xyz(0.4f, 0.9f, 0), ahead)), 8, 12, xyz(0, 0, -1));
    assert_misses(cast_at(box, ray_from(xyz(0.6f, 0, 0), ahead)));
}

TEST(a_ray_along_a_face_of_a_box_hits_it)
{
    assert_crossing(cast_at(shapes[2], ray_from(xyz(2, 0, 0), ahead)), 9.5, 10.5, xyz(0, 0, -1));
    assert_crossing(cast_at(shapes[2], ray_from(xyz(-2, -1, 0), xyz(-0.0f, 0, 1))), 9.5, 10.5,
                    xyz(0, 0, -1));
}

TEST(a_ray_that_starts_inside_hits_at_zero_with_a_flag)
{
    for (uint32_t i = 0; i < 2 * COUNT_OF(shapes); i++) {
        rsv_ray ray = ray_from(xyz(0, 0, i % 2 ? 10.25f : 10), ahead);
        ray.reach = i % 2 ? 0 : INFINITY;
        query_answer answer = cast_at(shapes[i / 2], ray);
        assert_int_equal(answer.result.hit_count, 1);
        assert_int_equal(answer.hits[0].flags, RSV_HIT_CHARACTER | RSV_HIT_INSIDE);
        assert_near(answer.hits[0].distance, 0, 0);
        assert_near(answer.hits[0].exit_distance, 10.5f - ray.origin.z, 1e-6);
        assert_vec3_near(answer.hits[0].point, ray.origin, 0);
        assert_near(rsv_vec3_length(answer.hits[0].normal), 1, 1e-6);
    }
}

TEST(a_reach_may_end_on_a_hitbox)
{
    for (uint32_t i = 0; i < COUNT_OF(shapes); i++) {
        rsv_ray ray = {.direction = ahead, .reach = 9.5f};
        assert_crossing(cast_at(shapes[i], ray), 9.5, 10.5, xyz(0, 0, -1));
        ray.reach = 9.4999f;
        assert_misses(cast_at(shapes[i], ray));
    }
}

/* Two millimetres inside and outside the outline: eight ulps of the coordinates there. */
TEST(a_head_keeps_its_outline_at_3_km)
{
    generator random = {variant_seed(22)};
    for (rsv_shape shape = RSV_SHAPE_SPHERE; shape <= RSV_SHAPE_CAPSULE; shape++) {
        test_scene scene = scene_open();
        rsv_vec3 head = xyz(1800, 0, 2400);
        scene_add_hitbox(
            &scene, head,
            (rsv_hitbox){shape, RSV_BONE_ROOT, .radius = 0.1f, .b = {0.03f, 0, 0.04f}});
        scene_commit(&scene, 0);
        for (uint32_t i = 0; i < 400; i++) {
            float sine, cosine, offset = i % 2 ? 0.098f : 0.102f;
            rsv_sin_cos(random_between(&random, -RSV_PI, RSV_PI), &sine, &cosine);
            rsv_vec3 mark = rsv_vec3_along(head, xyz(0.8f * cosine, sine, -0.6f * cosine), offset);
            assert_int_equal(ask_closest(&scene, ray_from(origin, mark)).result.hit_count, i % 2);
        }
        scene_close(&scene);
    }
}

/* Head on, along an axis, a ball's bounds are as tight as they get, and only their padding keeps a
 * ray that just reaches it. */
TEST(a_reach_that_ends_on_a_distant_ball_is_not_culled)
{
    generator random = {variant_seed(25)};
    for (uint32_t i = 0; i < 400; i++) {
        test_scene scene = scene_open_with((rsv_world_desc){.history = 1, .max_bodies = 1});
        rsv_hitbox ball = {.radius = random_between(&random, 0.05f, 0.3f)};
        rsv_body_id body = scene_add_hitbox(&scene, origin, ball);
        rsv_transform root = {.position.z = random_between(&random, 5, 3000)};
        root.rotation = random_rotation(&random);
        rsv_transform bone = {random_point(&random, origin, 1), {0, 0, 0, 1}};
        scene_pose(&scene, body, root, &bone, 1, 0);
        scene_commit(&scene, 0);
        rsv_vec3 center = rsv_transform_point(root, bone.position);
        rsv_ray ray = ray_from(xyz(center.x, center.y, 0), ahead);
        query_answer endless = ask_closest(&scene, ray);
        assert_hits(endless, body, (double)(center.z - ball.radius));
        ray.reach = endless.hits[0].distance;
        assert_hits(ask_closest(&scene, ray), body, (double)ray.reach);
        scene_close(&scene);
    }
}

TEST(the_last_of_the_most_hitboxes_is_hit_and_ties_go_to_the_lowest)
{
    static rsv_hitbox hitboxes[RSV_MAX_HITBOXES];
    for (uint32_t i = 0; i < RSV_MAX_HITBOXES; i++)
        hitboxes[i] =
            (rsv_hitbox){.bone = RSV_BONE_ROOT, .radius = 0.25f, .center = {(float)i, 0, 5}};
    hitboxes[200].center = hitboxes[13].center = hitboxes[14].center;
    test_scene scene =
        scene_open_with((rsv_world_desc){.max_bodies = 1, .max_hitboxes = RSV_MAX_HITBOXES});
    rsv_body_id body =
        scene_add(&scene, (rsv_body_desc){.hitboxes = hitboxes, .hitbox_count = RSV_MAX_HITBOXES});
    scene_commit(&scene, 0);
    query_answer answer = ask_closest(&scene, ray_from(xyz(255, 0, 0), ahead));
    assert_hits(answer, body, 4.75);
    assert_int_equal(answer.hits[0].primitive, 255);
    assert_int_equal(ask_closest(&scene, ray_from(xyz(14, 0, 0), ahead)).hits[0].primitive, 13);
    scene_close(&scene);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_sphere_gives_entry_exit_normal_part_and_material),
        cmocka_unit_test(a_capsule_is_hit_on_its_side_and_on_its_caps),
        cmocka_unit_test(a_capsule_is_hit_along_its_axis),
        cmocka_unit_test(a_capsule_of_no_length_is_a_sphere),
        cmocka_unit_test(a_box_turns_by_its_own_rotation),
        cmocka_unit_test(a_ray_along_a_face_of_a_box_hits_it),
        cmocka_unit_test(a_ray_that_starts_inside_hits_at_zero_with_a_flag),
        cmocka_unit_test(a_reach_may_end_on_a_hitbox),
        cmocka_unit_test(a_head_keeps_its_outline_at_3_km),
        cmocka_unit_test(a_reach_that_ends_on_a_distant_ball_is_not_culled),
        cmocka_unit_test(the_last_of_the_most_hitboxes_is_hit_and_ties_go_to_the_lowest),
    };
    return run_on_every_isa(tests);
}
