/* Turns a descriptor into a rig, and does here all the work that a step can be spared. */
#include "core/rig/check.h"
#include "core/rig/humanoid.h"
#include "core/rig/presolved.h"

#include <string.h>

/* The arm's home lies this far forward of straight out to the side. The elbow's one blind spot is
 * opposite, inside the aims across the chest that the body turns away from. */
static const float HOME_FORWARD = 0.35f;

static uint32_t upper_arm(const rsv_rig_desc *desc)
{
    return bone_at(desc, bone_at(desc, desc->hand).parent).parent;
}

static bool is_finger(const rsv_rig_desc *desc, uint32_t bone)
{
    return rsv_skeleton_descends(desc, bone, upper_arm(desc)) &&
           !rsv_skeleton_descends(desc, desc->hand, bone);
}

static void *take(char *memory, size_t *used, size_t bytes)
{
    *used += bytes;
    return memory ? memory + (*used - bytes) : NULL;
}

/* Returns the bytes that the rig and its arrays take, and points the arrays into `memory`, if that
 * is not NULL. All of them are made of 4-byte fields. */
static size_t lay_out(rsv_rig *rig, const rsv_rig_desc *desc, char *memory)
{
    size_t bones = rig->bone_count = desc->bone_count, used = sizeof *rig;
    rig->weapon_count = desc->weapons ? desc->weapon_count : 1;
    for (uint32_t i = 0; i < bones; i++)
        rig->finger_count += is_finger(desc, i);
    size_t turns = (size_t)rig->finger_count * (HAND_GRIP + rig->weapon_count);
    size_t arm_rows = (size_t)rig->weapon_count * PRESOLVED_ROWS_PER_WEAPON;
    size_t sweep_bytes = SWEEP_ROWS * bones * sizeof(rsv_transform);

    rig->links = take(memory, &used, bones * sizeof *rig->links);
    rig->rest = take(memory, &used, bones * sizeof *rig->rest);
    rig->by_half = take(memory, &used, bones * sizeof *rig->by_half);
    rig->weapons = take(memory, &used, rig->weapon_count * sizeof *rig->weapons);
    rig->fingers = take(memory, &used, rig->finger_count * sizeof *rig->fingers);
    rig->finger_turns = take(memory, &used, turns * sizeof *rig->finger_turns);
    rig->moving =
        (pose_sweep){rig->links, take(memory, &used, sweep_bytes), desc->bone_count, false};
    rig->still =
        (pose_sweep){rig->links, take(memory, &used, sweep_bytes), desc->bone_count, false};
    rig->presolved = take(memory, &used, arm_rows * sizeof *rig->presolved);
    return used;
}

static void set_skeleton(rsv_rig *rig, const rsv_rig_desc *desc)
{
    uint32_t lower = desc->bone_count, fingers = 0;
    for (uint32_t i = 0; i < desc->bone_count; i++) {
        rig->links[i] = rsv_skeleton_link(desc, i);
        rig->rest[i] = transform_renormalise(bone_at(desc, i).rest);
        bool upper = rsv_skeleton_descends(desc, i, desc->waist);
        rig->by_half[upper ? rig->upper_count++ : --lower] = i;
        if (is_finger(desc, i))
            rig->fingers[fingers++] = i;
    }
    rig->waist = desc->waist;
    rig->hand = desc->hand;
    rig->center = (point_on_bone){desc->center_bone, desc->center};
    rig->eye = (point_on_bone){desc->eye_bone, desc->eye};
}

static rsv_vec3 rest_shoulder(const rsv_rig_desc *desc)
{
    const rsv_rig_bone bone = bone_at(desc, upper_arm(desc));
    return rsv_transform_point(bone.rest, bone.joint);
}

static void set_axes(rsv_rig *rig, const rsv_rig_desc *desc, const game_axes *axes)
{
    rig->outward_right = rsv_vec3_dot(rest_shoulder(desc), axes->right) >= 0 ? 1.0f : -1.0f;
    rig->body = (basis){axes->forward, axes->up, rsv_vec3_scale(axes->right, rig->outward_right)};
    rig->turn_axis = rsv_vec3_cross(rig->body.x, rig->body.z);
    rig->to_xy = rsv_quat_conjugate(quat_from_axes(axes->forward, axes->up));
}

static void set_tuning(rsv_rig *rig, const rsv_rig_desc *desc)
{
    float sine, cosine;
    rsv_sin_cos(or_default(desc->flip_angle, 10 * RSV_DEGREE), &sine, &cosine);
    rig->flip_tilt = sine / (cosine * cosine);
    rsv_sin_cos(or_default(desc->cross_angle, 30 * RSV_DEGREE), &rig->cross_sine, &cosine);
    rig->turn_speed = or_default(desc->turn_speed, RSV_PI / 0.2f);
    rig->raise_time = or_default(desc->raise_time, 0.12f);
    rig->settle_time = or_default(desc->settle_time, 0.2f);
    rig->hand_time = or_default(desc->hand_time, 0.15f);
}

static void set_arm(rsv_rig *rig, const rsv_rig_desc *desc)
{
    rsv_vec3 forward = rig->body.x, up = rig->body.y, outward = rig->body.z;
    rsv_vec3 pole = vec3_is_zero(desc->pole) ? rsv_vec3_sub(outward, up) : desc->pole;
    pole = rsv_vec3_unit(vec3_across(rsv_vec3_unit(pole), forward));
    rsv_vec3 home = rsv_vec3_unit(rsv_vec3_along(outward, forward, HOME_FORWARD));
    rsv_vec3 home_pole = rsv_quat_rotate(quat_swing(forward, home, up), pole);
    rig->arm = rsv_limb_make(desc, desc->hand, home, home_pole, vec3_negate(forward));
    rig->tolerance = LERP_TOLERANCE * rig->arm.longest;
}

/* The hand's rotation with its wrist as at rest, the forearm forward and the elbow's point down. */
static rsv_quat straight_wrist(const rsv_rig *rig)
{
    const two_bone_limb *arm = &rig->arm;
    rsv_quat ahead = quat_from_axes(rig->body.x, rsv_vec3_cross(rig->body.y, rig->body.x));
    rsv_quat swing =
        rsv_quat_multiply(ahead, rsv_quat_conjugate(quat_from_axes(arm->home, arm->hinge)));
    rsv_quat wrist = rsv_quat_multiply(rsv_quat_conjugate(rig->rest[arm->lower.bone].rotation),
                                       rig->rest[rig->hand].rotation);
    return quat_renormalise(rsv_quat_multiply(rsv_quat_multiply(swing, arm->lower.flat), wrist));
}

static rsv_rig_weapon default_weapon(const rsv_rig *rig, const rsv_rig_desc *desc, float metre)
{
    float to_shoulder =
        rsv_vec3_distance(point_in_pose(rig->rest, rig->center), rest_shoulder(desc));
    float reach = greatest(0.97f * rig->arm.longest - to_shoulder, 0.5f * rig->arm.longest);
    return (rsv_rig_weapon){
        .offset = reach + rsv_vec3_length(rig->links[rig->hand].joint),
        .muzzle = basis_apply(&rig->body, rsv_vec3_make(0.25f * metre, 0.06f * metre, 0))};
}

/* Every row takes the signs of the first, so that a weighted sum of rows is a blend. */
static void set_hand_pose(rsv_rig *rig, uint32_t row, const rsv_transform *pose)
{
    pose = pose ? pose : rig->rest;
    rsv_quat *turns = rig->finger_turns + (size_t)row * rig->finger_count;
    for (uint32_t i = 0; i < rig->finger_count; i++) {
        uint32_t finger = rig->fingers[i];
        rsv_quat parent = quat_renormalise(pose[rig->links[finger].parent].rotation);
        turns[i] =
            rsv_quat_multiply(rsv_quat_conjugate(parent), quat_renormalise(pose[finger].rotation));
        turns[i] = quat_beside(turns[i], rig->finger_turns[i]);
    }
}

static void set_weapon(rsv_rig *rig, uint32_t index, rsv_rig_weapon given)
{
    rsv_transform grip = given.grip;
    grip.rotation =
        quat_is_zero(grip.rotation) ? straight_wrist(rig) : quat_renormalise(grip.rotation);
    rig->weapons[index] = (rig_weapon){.offset = given.offset,
                                       .wrist = point_on(&grip, rig->links[rig->hand].joint),
                                       .grip = grip,
                                       .muzzle = given.muzzle};
    set_hand_pose(rig, HAND_GRIP + index, given.hand_pose);
}

static void bake_sweeps(rsv_rig *rig, const key_sets *keys)
{
    rsv_sweep_bake(&rig->moving, &keys->moving, rig->tolerance);
    for (uint32_t row = 0; row < SWEEP_ROWS; row++)
        rsv_posture_graft(rig, sweep_row(&rig->moving, row), rig->rest);
    rsv_sweep_bake(&rig->still, keys->still.keys ? &keys->still : &keys->moving, rig->tolerance);
}

static void fill(rsv_rig *rig, const rsv_rig_desc *desc, const key_sets *keys,
                 const game_axes *axes)
{
    set_skeleton(rig, desc);
    set_axes(rig, desc, axes);
    set_tuning(rig, desc);
    set_arm(rig, desc);
    set_hand_pose(rig, HAND_RELAXED, desc->relaxed_hand);
    set_hand_pose(rig, HAND_SPRINTING, desc->sprinting_hand);
    for (uint32_t i = 0; i < rig->weapon_count; i++)
        set_weapon(rig, i,
                   desc->weapons ? weapon_at(desc, i) : default_weapon(rig, desc, axes->metre));
    bake_sweeps(rig, keys);
    rsv_presolved_bake(rig);
}

static rsv_status create(const rsv_rig_desc *given, rsv_rig **rig, rsv_error *error)
{
    rsv_rig_desc desc;
    game_axes axes;
    TRY(rsv_rig_desc_read(given, &desc, &axes, error));
    TRY(CHECK_ARRAY(desc.bones, desc.bone_count, error));
    key_sets keys = {{desc.keys, desc.key_size, desc.key_count},
                     {desc.still_keys, desc.key_size, desc.still_key_count}};
    humanoid ready;
    if (!desc.bones)
        rsv_humanoid_describe(&axes, &ready, &desc, &keys);
    TRY(rsv_rig_desc_check(&desc, &keys, &axes, error));

    void *memory = NULL;
    size_t bytes = lay_out(&(rsv_rig){0}, &desc, NULL);
    TRY(rsv_block_create(desc.allocator, bytes, "a rig", &memory, error));
    *rig = memset(memory, 0, bytes);
    lay_out(*rig, &desc, memory);
    fill(*rig, &desc, &keys, &axes);
    return RSV_OK;
}

rsv_status rsv_rig_create(const rsv_rig_desc *desc, rsv_rig **rig, rsv_error *error)
{
    TRY(CHECK_GIVEN(rig, error));
    *rig = NULL;
    uint64_t mode = rsv_float_mode_enter();
    rsv_status status = create(desc, rig, error);
    rsv_float_mode_leave(mode);
    return status;
}

void rsv_rig_destroy(rsv_rig *rig)
{
    rsv_block_destroy(rig);
}
