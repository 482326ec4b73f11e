/* The rig's output, straight into a world and a shot. */
#include "tests/rig/character.h"
#include "tests/support/ask.h"

static rsv_body_id add_humanoid(test_scene *scene)
{
    rsv_hitbox hitboxes[RSV_HUMANOID_BONE_COUNT];
    assert_ok(rsv_humanoid_hitboxes(NULL, hitboxes, sizeof *hitboxes, NULL));
    return scene_add(scene,
                     (rsv_body_desc){.hitboxes = hitboxes, .hitbox_count = COUNT_OF(hitboxes)});
}

static void show(test_scene *scene, rsv_body_id body, character *person, rsv_rig_input input,
                 uint32_t tick)
{
    character_step(person, input, TICK);
    scene_pose(scene, body, person->root, person->bones, person->bone_count, 0);
    scene_commit(scene, tick);
}

TEST(the_arm_that_aims_is_the_arm_that_can_be_hit_in_the_same_tick)
{
    test_scene scene = scene_open();
    character person = character_open(NULL);
    rsv_body_id body = add_humanoid(&scene);
    show(&scene, body, &person, (rsv_rig_input){.root.position = {3, 0, 4}}, 0);
    show(&scene, body, &person,
         (rsv_rig_input){.root.position = {3, 0, 4}, .aim = {1, 0.2f, 0}, .flags = RSV_RIG_FIRING},
         1);
    rsv_vec3 above = rsv_vec3_add(person.result.hand, xyz(0, 2, 0));
    query_answer now = ask_closest(&scene, ray_at(above, xyz(0, -1, 0), 1, 0));
    assert_int_equal(now.result.hit_count, 1);
    assert_int_equal(now.hits[0].primitive, RSV_HUMANOID_RIGHT_HAND);
    assert_int_equal(now.hits[0].part, RSV_HUMANOID_PART_ARM);
    assert_near(now.hits[0].distance, 1.95, 1e-4);
    assert_int_equal(ask_closest(&scene, ray_at(above, xyz(0, -1, 0), 0, 0)).result.hit_count, 0);
    character_close(&person);
    scene_close(&scene);
}

TEST(the_humanoid_is_solid_from_its_feet_to_the_top_of_its_head)
{
    test_scene scene = scene_open();
    character person = character_open(NULL);
    show(&scene, add_humanoid(&scene), &person, (rsv_rig_input){0}, 0);
    for (int centimetres = 1; centimetres < 190; centimetres++) {
        float y = (float)centimetres / 100 + 0.005f;
        query_answer answer =
            ask_closest(&scene, ray_from(xyz(y < 0.9f ? 0.09f : 0, y, 5), xyz(0, 0, -1)));
        assert_int_equal(answer.result.hit_count, y < 1.8f);
        if (y < 0.85f)
            assert_int_equal(answer.hits[0].part, RSV_HUMANOID_PART_LEG);
        else if (y > 0.95f && y < 1.5f)
            assert_int_equal(answer.hits[0].part, RSV_HUMANOID_PART_TRUNK);
        else if (y > 1.52f && y < 1.8f)
            assert_int_equal(answer.hits[0].part, RSV_HUMANOID_PART_HEAD);
    }
    character_close(&person);
    scene_close(&scene);
}

static rsv_blocked blocked_by_wall_at(float z, bool from_shoulder)
{
    test_scene scene = scene_open();
    character person = character_open(NULL);
    rsv_body_id body = add_humanoid(&scene);
    scene_add_sheet(&scene, xyz(0, 1, z), xyz(5, 0, 0), xyz(0, 5, 0), 0);
    show(&scene, body, &person, aiming_at(0, RSV_RIG_FIRING), 0);
    const rsv_rig_result *rig = &person.result;
    rsv_shot shot = {.hand = from_shoulder ? rig->shoulder : rig->hand,
                     .muzzle = rig->muzzle,
                     .camera = rig->eye,
                     .aim = rig->aim,
                     .shooter = body};
    rsv_blocked blocked = ask_shot(&scene, NULL, shot).result.blocked;
    character_close(&person);
    scene_close(&scene);
    return blocked;
}

TEST(a_barrel_through_a_wall_is_blocked_and_from_the_shoulder_so_is_a_whole_hand)
{
    assert_int_equal(blocked_by_wall_at(2, false), RSV_BLOCKED_NONE);
    assert_int_equal(blocked_by_wall_at(0.8f, false), RSV_BLOCKED_HAND);
    assert_int_equal(blocked_by_wall_at(0.4f, true), RSV_BLOCKED_HAND);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_arm_that_aims_is_the_arm_that_can_be_hit_in_the_same_tick),
        cmocka_unit_test(the_humanoid_is_solid_from_its_feet_to_the_top_of_its_head),
        cmocka_unit_test(
            a_barrel_through_a_wall_is_blocked_and_from_the_shoulder_so_is_a_whole_hand),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
