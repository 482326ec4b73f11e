#include "core/rig/check.h"

#include "core/base/label.h"
#include "core/rig/sweep.h"

/* In metres, and radians. */
static const float SHORTEST_SEGMENT = 1e-3f, JOINT_TOLERANCE = 1e-2f, KEY_SPACING = 1e-4f;

static label bone_label(const rsv_rig_desc *desc, uint32_t bone)
{
    return label_of("bone", bone, bone_at(desc, bone).name);
}

static rsv_status refuse(rsv_error *error, rsv_status status, label subject, const char *cause)
{
    return rsv_error_set(error, status, "%s %s", subject.text, cause);
}

static const char *transform_fault(rsv_status status)
{
    return status == RSV_NO_DIRECTION ? "has a zero rotation" : "is NaN or out of range";
}

static rsv_status check_count(const char *name, const void *array, uint32_t count, uint32_t limit,
                              rsv_error *error)
{
    if (count > limit)
        return rsv_error_set(error, RSV_OVER_LIMIT, "%u %s are more than the limit of %u", count,
                             name, limit);
    if (!array != !count)
        return rsv_error_set(error, RSV_BAD_ARGUMENT, "%s is %s, but its count is %u", name,
                             array ? "given" : "NULL", count);
    return RSV_OK;
}

static rsv_status check_arrays(const rsv_rig_desc *desc, const key_sets *keys, rsv_error *error)
{
    const key_set *moving = &keys->moving, *still = &keys->still;
    TRY(CHECK_SIZE(rsv_rig_bone, desc->bone_size, error));
    /* Unless both sets are the humanoid's. */
    if (moving->keys == desc->keys || still->keys == desc->still_keys)
        TRY(CHECK_SIZE(rsv_rig_key, desc->key_size, error));
    if (desc->weapons)
        TRY(CHECK_SIZE(rsv_rig_weapon, desc->weapon_size, error));
    TRY(check_count("bones", desc->bones, desc->bone_count, RSV_MAX_RIG_BONES, error));
    TRY(check_count("keys", moving->keys, moving->count, RSV_MAX_RIG_KEYS, error));
    TRY(check_count("still_keys", still->keys, still->count, RSV_MAX_RIG_KEYS, error));
    TRY(check_count("weapons", desc->weapons, desc->weapon_count, RSV_MAX_RIG_WEAPONS, error));
    if (!moving->keys)
        return rsv_error_set(error, RSV_BAD_ARGUMENT, "a skeleton needs at least one key pose");
    return RSV_OK;
}

static rsv_status check_numbers(const rsv_rig_desc *desc, rsv_vec3 forward, rsv_error *error)
{
    const struct {
        const char *name;
        float value, most;
    } numbers[] = {{"flip_angle", desc->flip_angle, 45.001f * RSV_DEGREE},
                   {"cross_angle", desc->cross_angle, 80.001f * RSV_DEGREE},
                   {"turn_speed", desc->turn_speed, INFINITY},
                   {"raise_time", desc->raise_time, FLT_MAX},
                   {"settle_time", desc->settle_time, FLT_MAX},
                   {"hand_time", desc->hand_time, FLT_MAX}};
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++)
        if (!in_range(numbers[i].value, 0, numbers[i].most))
            return rsv_error_set(error, RSV_BAD_NUMBER, "%s is %g, not from 0 to %.3g",
                                 numbers[i].name, (double)numbers[i].value,
                                 (double)numbers[i].most);
    if (!rsv_vec3_in_range(desc->center) || !rsv_vec3_in_range(desc->eye) ||
        !rsv_vec3_in_range(desc->pole))
        return rsv_error_set(error, RSV_BAD_NUMBER, "center, eye or pole is NaN or out of range");
    if (fabsf(rsv_vec3_dot(rsv_vec3_unit(desc->pole), forward)) > 0.999f)
        return rsv_error_set(error, RSV_NO_DIRECTION, "pole lies along an arm that aims forward");
    if (desc->reserved)
        return rsv_error_set(error, RSV_BAD_ARGUMENT, "rsv_rig_desc.reserved is not zero");
    return RSV_OK;
}

static rsv_status check_bone(const rsv_rig_desc *desc, uint32_t index, rsv_error *error)
{
    const rsv_rig_bone bone = bone_at(desc, index);
    label name = bone_label(desc, index);
    if (bone.parent != RSV_BONE_ROOT && bone.parent >= index)
        return refuse(error, RSV_BAD_ARGUMENT, name,
                      "has a parent that is neither an earlier bone nor RSV_BONE_ROOT");
    if (bone.reserved)
        return refuse(error, RSV_BAD_ARGUMENT, name, "has a reserved field that is not zero");
    rsv_status status =
        rsv_vec3_in_range(bone.joint) ? transform_status(bone.rest) : RSV_BAD_NUMBER;
    return status ? refuse(error, status, name, transform_fault(status)) : RSV_OK;
}

static rsv_status check_roles(const rsv_rig_desc *desc, rsv_error *error)
{
    const struct {
        const char *name;
        uint32_t bone;
        bool may_be_root;
    } roles[] = {{"waist", desc->waist, false},
                 {"hand", desc->hand, false},
                 {"center_bone", desc->center_bone, true},
                 {"eye_bone", desc->eye_bone, true}};
    for (size_t i = 0; i < sizeof roles / sizeof *roles; i++)
        if (roles[i].bone >= desc->bone_count &&
            !(roles[i].may_be_root && roles[i].bone == RSV_BONE_ROOT))
            return rsv_error_set(error, RSV_BAD_ARGUMENT, "%s is bone %u, but there are only %u",
                                 roles[i].name, roles[i].bone, desc->bone_count);
    return RSV_OK;
}

static rsv_status check_arm(const rsv_rig_desc *desc, float metre, rsv_error *error)
{
    uint32_t bone = desc->hand;
    for (int segment = 0; segment < 2; segment++) {
        bone_link link = rsv_skeleton_link(desc, bone);
        if (link.parent == RSV_BONE_ROOT)
            return refuse(error, RSV_BAD_ARGUMENT, bone_label(desc, desc->hand),
                          "is the hand, but does not hang from a forearm and an upper arm");
        bone = link.parent;
        if (rsv_vec3_distance(link.socket, bone_at(desc, bone).joint) < SHORTEST_SEGMENT * metre)
            return refuse(error, RSV_BAD_ARGUMENT, bone_label(desc, bone),
                          "is in the gun arm, but has no length");
    }
    if (!rsv_skeleton_descends(desc, bone, desc->waist))
        return refuse(error, RSV_BAD_ARGUMENT, bone_label(desc, bone),
                      "is the upper arm, but does not hang from the waist");
    if (rsv_skeleton_descends(desc, desc->center_bone, bone))
        return refuse(error, RSV_BAD_ARGUMENT, bone_label(desc, desc->center_bone),
                      "carries the centre of the sweep, but is in the gun arm");
    return RSV_OK;
}

/* A joint that comes apart mostly means a pose in the parents' frames, or of another skeleton. */
static rsv_status check_pose(const rsv_rig_desc *desc, const rsv_transform *pose, const char *name,
                             float tolerance, rsv_error *error)
{
    for (uint32_t i = 0; pose && i < desc->bone_count; i++) {
        rsv_status status = transform_status(pose[i]);
        const char *fault = transform_fault(status);
        bone_link link = rsv_skeleton_link(desc, i);
        if (!status && link.parent != RSV_BONE_ROOT &&
            rsv_vec3_distance(rsv_transform_point(pose[link.parent], link.socket),
                              rsv_transform_point(pose[i], link.joint)) > tolerance) {
            status = RSV_BAD_ARGUMENT;
            fault = "has come off its parent: is the pose in the root's frame?";
        }
        if (status) {
            label bone = bone_label(desc, i);
            return rsv_error_set(error, status, "in %s, %s %s", name, bone.text, fault);
        }
    }
    return RSV_OK;
}

static rsv_status check_keys(const rsv_rig_desc *desc, const char *kind, const key_set *keys,
                             float metre, rsv_error *error)
{
    for (uint32_t i = 0; i < keys->count; i++) {
        const rsv_rig_key key = key_at(keys, i);
        label name = label_of(kind, i, key.name);
        if (!key.pose)
            return refuse(error, RSV_BAD_ARGUMENT, name, "has no pose");
        if (key.reserved)
            return refuse(error, RSV_BAD_ARGUMENT, name, "has a reserved field that is not zero");
        if (!(fabsf(key.angle) <= 4 * RSV_PI))
            return refuse(error, RSV_BAD_NUMBER, name,
                          "has an angle that is NaN or beyond two turns: is it in radians?");
        for (uint32_t earlier = 0; earlier < i; earlier++) {
            float apart = rsv_sweep_angle_between(key_at(keys, earlier).angle, key.angle);
            if (!in_range(apart, KEY_SPACING, 2 * RSV_PI - KEY_SPACING))
                return rsv_error_set(error, RSV_BAD_ARGUMENT, "%s has the same angle as %s %u",
                                     name.text, kind, earlier);
        }
        TRY(check_pose(desc, key.pose, name.text, JOINT_TOLERANCE * metre, error));
    }
    return RSV_OK;
}

static rsv_status check_weapon(const rsv_rig_desc *desc, uint32_t index, rsv_error *error)
{
    const rsv_rig_weapon weapon = weapon_at(desc, index);
    label name = label_of("weapon", index, NULL);
    rsv_transform grip = weapon.grip;
    if (quat_is_zero(grip.rotation))
        grip.rotation = QUAT_IDENTITY;
    if (!in_range(weapon.offset, 0, RSV_MAX_COORDINATE))
        return refuse(error, RSV_BAD_NUMBER, name, "has an offset that is negative, huge or NaN");
    if (!rsv_vec3_in_range(weapon.muzzle) || transform_status(grip))
        return refuse(error, RSV_BAD_NUMBER, name,
                      "has a muzzle or a grip that is NaN or out of range");
    if (weapon.reserved)
        return refuse(error, RSV_BAD_ARGUMENT, name, "has a reserved field that is not zero");
    return check_pose(desc, weapon.hand_pose, name.text, INFINITY, error);
}

rsv_status rsv_rig_desc_check(const rsv_rig_desc *desc, const key_sets *keys, const game_axes *axes,
                              rsv_error *error)
{
    TRY(check_arrays(desc, keys, error));
    TRY(check_numbers(desc, axes->forward, error));
    for (uint32_t i = 0; i < desc->bone_count; i++)
        TRY(check_bone(desc, i, error));
    TRY(check_roles(desc, error));
    TRY(check_arm(desc, axes->metre, error));
    TRY(check_keys(desc, "key", &keys->moving, axes->metre, error));
    TRY(check_keys(desc, "still key", &keys->still, axes->metre, error));
    TRY(check_pose(desc, desc->relaxed_hand, "relaxed_hand", INFINITY, error));
    TRY(check_pose(desc, desc->sprinting_hand, "sprinting_hand", INFINITY, error));
    for (uint32_t i = 0; i < desc->weapon_count; i++)
        TRY(check_weapon(desc, i, error));
    return RSV_OK;
}
