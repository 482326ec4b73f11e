#include "tests/rig/character.h"

#include <string.h>

character character_open(const rsv_rig_desc *desc)
{
    character person = {.bone_count = RSV_HUMANOID_BONE_COUNT};
    rsv_error error;
    if (rsv_rig_create(desc, &person.rig, &error))
        fail_msg("%s", error.message);
    assert_in_range(rsv_rig_state_size(person.rig), 1, sizeof person.state);
    if (desc && desc->bones) {
        person.bone_count = desc->bone_count;
        memcpy(person.skeleton, desc->bones, desc->bone_count * sizeof *desc->bones);
    } else {
        assert_ok(rsv_humanoid_bones(desc, person.skeleton, sizeof *person.skeleton, NULL));
    }
    return person;
}

void character_close(character *person)
{
    rsv_rig_destroy(person->rig);
}

rsv_status character_try(character *person, rsv_rig_input input, float seconds)
{
    rsv_rig_batch batch = {RSV_RIG_BATCH_SIZES,
                           .count = 1,
                           .seconds = seconds,
                           .inputs = &input,
                           .animation = person->animation,
                           .states = person->state,
                           .results = &person->result,
                           .roots = &person->root,
                           .bones = person->bones};
    assert_ok(rsv_rig_step(person->rig, &batch, NULL));
    return person->result.status;
}

void character_step(character *person, rsv_rig_input input, float seconds)
{
    assert_ok(character_try(person, input, seconds));
}

void character_settle(character *person, rsv_rig_input input)
{
    character_step(person, input, 10);
}

rsv_vec3 character_point(const character *person, uint32_t bone, rsv_vec3 point)
{
    return rsv_transform_point(person->root, rsv_transform_point(person->bones[bone], point));
}

rsv_vec3 character_joint(const character *person, uint32_t bone)
{
    return character_point(person, bone, person->skeleton[bone].joint);
}

rsv_vec3 character_forward(const character *person)
{
    return rsv_quat_rotate(person->root.rotation, xyz(0, 0, 1));
}

/* Unlike fmaxf, it keeps a NaN. */
static float worse(float worst, float value)
{
    return value > worst || isnan(value) ? value : worst;
}

float character_worst_gap(const character *person)
{
    float worst = 0;
    for (uint32_t i = 0; i < person->bone_count; i++) {
        const rsv_rig_bone *bone = &person->skeleton[i];
        if (bone->parent == RSV_BONE_ROOT)
            continue;
        rsv_transform parent = person->skeleton[bone->parent].rest;
        parent.rotation.w = -parent.rotation.w;
        rsv_vec3 socket = rsv_quat_rotate(
            parent.rotation,
            rsv_vec3_sub(rsv_transform_point(bone->rest, bone->joint), parent.position));
        worst = worse(worst, rsv_vec3_distance(character_point(person, bone->parent, socket),
                                               character_joint(person, i)));
    }
    return worst;
}

float character_worst_move(const character *before, const character *after)
{
    static const rsv_vec3 points[] = {{0, 0, 0}, {0.1f, 0, 0}, {0, 0.1f, 0}, {0, 0, 0.1f}};
    float worst = 0;
    for (uint32_t bone = 0; bone < before->bone_count; bone++)
        for (uint32_t i = 0; i < COUNT_OF(points); i++)
            worst = worse(worst, rsv_vec3_distance(character_point(before, bone, points[i]),
                                                   character_point(after, bone, points[i])));
    return worst;
}

rsv_rig_input aiming_at(float degrees, uint32_t flags)
{
    rsv_rig_input input = {.facing = {0, 0, 1}, .flags = RSV_RIG_AIMING | flags};
    rsv_sin_cos(degrees * RSV_DEGREE, &input.aim.y, &input.aim.z);
    return input;
}

rsv_rig_input side_view(float facing_x)
{
    return (rsv_rig_input){
        .facing = {facing_x, 0, 0}, .screen_right = {1, 0, 0}, .screen_up = {0, 1, 0}};
}
