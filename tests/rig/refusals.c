/* Rigs that make no sense. */
#include "tests/rig/robot.h"
#include "tests/support/check.h"

/* A sound robot is refused after `change`, which may use `made` and `desc`. */
#define assert_robot_refused(change, status, words)                                                \
    do {                                                                                           \
        robot made;                                                                                \
        robot_build(&made);                                                                        \
        rsv_rig_desc *desc = &made.desc;                                                           \
        (change);                                                                                  \
        rsv_error error;                                                                           \
        rsv_rig *rig = (rsv_rig *)desc;                                                            \
        assert_refused(rsv_rig_create(desc, &rig, &error), status, error, words);                  \
        assert_null(rig);                                                                          \
    } while (0)

TEST(a_bad_bone_is_named)
{
    assert_robot_refused(made.bones[ROBOT_SPINE].parent = ROBOT_HEAD, RSV_BAD_ARGUMENT,
                         "bone 2 (\"spine\") has a parent");
    assert_robot_refused(made.bones[ROBOT_HIPS].parent = ROBOT_HIPS, RSV_BAD_ARGUMENT, "\"hips\"");
    assert_robot_refused(made.bones[ROBOT_LEG].rest.position.y = NAN, RSV_BAD_NUMBER, "\"leg\"");
    assert_robot_refused(made.bones[ROBOT_LEG].joint.x = INFINITY, RSV_BAD_NUMBER, "\"leg\"");
    assert_robot_refused(made.bones[ROBOT_LEG].reserved = 1, RSV_BAD_ARGUMENT, "\"leg\"");
    assert_robot_refused(made.bones[ROBOT_HEAD] = (rsv_rig_bone){0}, RSV_NO_DIRECTION,
                         "bone 3 has a zero rotation");
}

TEST(an_arm_that_is_none_is_named)
{
    assert_robot_refused(desc->hand = ROBOT_LEG, RSV_BAD_ARGUMENT, "(\"leg\") is the hand");
    assert_robot_refused(desc->hand = RSV_BONE_ROOT, RSV_BAD_ARGUMENT, "hand is bone");
    assert_robot_refused(desc->eye_bone = ROBOT_BONES, RSV_BAD_ARGUMENT, "eye_bone is bone 8");
    assert_robot_refused(made.bones[ROBOT_HAND].rest.position.x = 0.5f, RSV_BAD_ARGUMENT,
                         "(\"forearm\") is in the gun arm, but has no length");
    assert_robot_refused(desc->waist = ROBOT_HEAD, RSV_BAD_ARGUMENT,
                         "does not hang from the waist");
    assert_robot_refused(desc->center_bone = ROBOT_FINGER, RSV_BAD_ARGUMENT, "\"finger\"");
}

TEST(a_bad_pose_is_named)
{
    assert_robot_refused(made.keys[1].pose = NULL, RSV_BAD_ARGUMENT,
                         "key 1 (\"high\") has no pose");
    assert_robot_refused(made.keys[1].angle = NAN, RSV_BAD_NUMBER, "\"high\"");
    assert_robot_refused(made.keys[1].angle = 45, RSV_BAD_NUMBER, "radians");
    assert_robot_refused(made.keys[2].angle = -270 * RSV_DEGREE, RSV_BAD_ARGUMENT,
                         "key 2 (\"low\") has the same angle as key 0");
    assert_robot_refused(made.poses[2][ROBOT_LEG].rotation.x = NAN, RSV_BAD_NUMBER,
                         "in key 2 (\"low\"), bone 1 (\"leg\")");
    assert_robot_refused(made.poses[0][ROBOT_HEAD].position.y = 0.4f, RSV_BAD_ARGUMENT,
                         "(\"up\"), bone 3 (\"head\") has come off its parent");
    assert_robot_refused((desc->still_keys = &(rsv_rig_key){0}, desc->still_key_count = 1),
                         RSV_BAD_ARGUMENT, "still key 0");
    assert_robot_refused(made.hands[1][ROBOT_FINGER].rotation = (rsv_quat){0}, RSV_NO_DIRECTION,
                         "in sprinting_hand, bone 7 (\"finger\")");
    assert_robot_refused((desc->keys = NULL, desc->key_count = 0), RSV_BAD_ARGUMENT, "key pose");
}

TEST(a_bad_weapon_is_named)
{
    assert_robot_refused(made.weapons[1].offset = -1, RSV_BAD_NUMBER, "weapon 1 has an offset");
    assert_robot_refused(made.weapons[1].grip.rotation.y = NAN, RSV_BAD_NUMBER, "weapon 1");
    assert_robot_refused(made.hands[2][0].position.x = NAN, RSV_BAD_NUMBER, "in weapon 0, bone 0");
}

TEST(a_bad_field_is_named)
{
    assert_robot_refused(desc->size--, RSV_BAD_SIZE, "rsv_rig_desc.size");
    assert_robot_refused(desc->key_size = 0, RSV_BAD_SIZE, "key_size");
    assert_robot_refused(desc->bone_count = 257, RSV_OVER_LIMIT, "bones");
    assert_robot_refused(desc->bone_count = 0, RSV_BAD_ARGUMENT, "bones is given");
    assert_robot_refused(desc->bones = NULL, RSV_BAD_ARGUMENT, "bones is NULL");
    assert_robot_refused(desc->weapons = NULL, RSV_BAD_ARGUMENT, "weapons is NULL");
    assert_robot_refused(desc->units_per_metre = -1, RSV_BAD_NUMBER, "units_per_metre");
    assert_robot_refused(desc->up.z = 1, RSV_BAD_ARGUMENT, "up and forward");
    assert_robot_refused(desc->right.y = 1, RSV_BAD_ARGUMENT, "right is not");
    assert_robot_refused(desc->forward.x = NAN, RSV_BAD_NUMBER, "forward");
    assert_robot_refused(desc->pole.z = -2, RSV_NO_DIRECTION, "pole");
    assert_robot_refused(desc->center.z = NAN, RSV_BAD_NUMBER, "center");
    assert_robot_refused(desc->flip_angle = 10, RSV_BAD_NUMBER, "flip_angle");
    assert_robot_refused(desc->raise_time = -1, RSV_BAD_NUMBER, "raise_time");
    assert_robot_refused(desc->turn_speed = NAN, RSV_BAD_NUMBER, "turn_speed");
    assert_robot_refused(desc->reserved = 1, RSV_BAD_ARGUMENT, "reserved");
}

TEST(the_humanoid_is_not_written_to_the_wrong_place)
{
    rsv_error error;
    rsv_hitbox hitboxes[RSV_HUMANOID_BONE_COUNT];
    assert_refused(rsv_humanoid_hitboxes(NULL, hitboxes, sizeof hitboxes, &error), RSV_BAD_SIZE,
                   error, "hitbox_size");
    assert_refused(rsv_humanoid_bones(NULL, NULL, sizeof(rsv_rig_bone), &error), RSV_BAD_ARGUMENT,
                   error, "bones is NULL");
    assert_refused(rsv_rig_create(NULL, NULL, &error), RSV_BAD_ARGUMENT, error, "rig is NULL");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_bad_bone_is_named),
        cmocka_unit_test(an_arm_that_is_none_is_named),
        cmocka_unit_test(a_bad_pose_is_named),
        cmocka_unit_test(a_bad_weapon_is_named),
        cmocka_unit_test(a_bad_field_is_named),
        cmocka_unit_test(the_humanoid_is_not_written_to_the_wrong_place),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
