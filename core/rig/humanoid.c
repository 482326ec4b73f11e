/* The humanoid's bones and hitboxes. Each bone stands at the centre of its hitbox, not at its
 * joint, because the world bounds a hitbox by a sphere about its bone. */
#include "core/rig/humanoid.h"

#include "core/base/maths.h"

/* In metres to the right, up and forward of a point between the feet. */
typedef struct body_piece {
    const char *name;
    uint32_t parent;
    uint16_t part;
    rsv_vec3 joint, center;
    rsv_vec3 half_axis; /* zero for a sphere */
    float radius;
} body_piece;

enum {
    TRUNK = RSV_HUMANOID_PART_TRUNK,
    HEAD = RSV_HUMANOID_PART_HEAD,
    ARM = RSV_HUMANOID_PART_ARM,
    LEG = RSV_HUMANOID_PART_LEG
};

/* clang-format off */
static const body_piece PIECES[RSV_HUMANOID_BONE_COUNT] = {
    {"pelvis", RSV_BONE_ROOT, TRUNK,
     {0, 0.97f, 0}, {0, 0.97f, 0}, {0.05f, 0, 0}, 0.125f},
    {"belly", RSV_HUMANOID_PELVIS, TRUNK,
     {0, 1.05f, 0}, {0, 1.16f, 0}, {0.03f, 0, 0}, 0.125f},
    {"chest", RSV_HUMANOID_BELLY, TRUNK,
     {0, 1.24f, 0}, {0, 1.36f, 0}, {0.04f, 0, 0}, 0.15f},
    {"head", RSV_HUMANOID_CHEST, HEAD,
     {0, 1.53f, 0}, {0, 1.65f, 0.01f}, {0, 0.05f, 0.01f}, 0.1f},
    {"right upper arm", RSV_HUMANOID_CHEST, ARM,
     {0.2f, 1.43f, 0}, {0.215f, 1.285f, 0}, {-0.014f, 0.135f, 0}, 0.05f},
    {"right forearm", RSV_HUMANOID_RIGHT_UPPER_ARM, ARM,
     {0.23f, 1.14f, 0}, {0.2435f, 1.01f, 0}, {-0.012f, 0.115f, 0}, 0.042f},
    {"right hand", RSV_HUMANOID_RIGHT_FOREARM, ARM,
     {0.257f, 0.88f, 0}, {0.263f, 0.825f, 0}, {0, 0, 0}, 0.05f},
    {"left upper arm", RSV_HUMANOID_CHEST, ARM,
     {-0.2f, 1.43f, 0}, {-0.215f, 1.285f, 0}, {0.014f, 0.135f, 0}, 0.05f},
    {"left forearm", RSV_HUMANOID_LEFT_UPPER_ARM, ARM,
     {-0.23f, 1.14f, 0}, {-0.2435f, 1.01f, 0}, {0.012f, 0.115f, 0}, 0.042f},
    {"left hand", RSV_HUMANOID_LEFT_FOREARM, ARM,
     {-0.257f, 0.88f, 0}, {-0.263f, 0.825f, 0}, {0, 0, 0}, 0.05f},
    {"right thigh", RSV_HUMANOID_PELVIS, LEG,
     {0.09f, 0.92f, 0}, {0.09f, 0.71f, 0}, {0, 0.17f, 0}, 0.08f},
    {"right shin", RSV_HUMANOID_RIGHT_THIGH, LEG,
     {0.09f, 0.5f, 0}, {0.09f, 0.29f, 0}, {0, 0.19f, 0}, 0.06f},
    {"right foot", RSV_HUMANOID_RIGHT_SHIN, LEG,
     {0.09f, 0.08f, 0}, {0.09f, 0.045f, 0.06f}, {0, 0, 0.085f}, 0.045f},
    {"left thigh", RSV_HUMANOID_PELVIS, LEG,
     {-0.09f, 0.92f, 0}, {-0.09f, 0.71f, 0}, {0, 0.17f, 0}, 0.08f},
    {"left shin", RSV_HUMANOID_LEFT_THIGH, LEG,
     {-0.09f, 0.5f, 0}, {-0.09f, 0.29f, 0}, {0, 0.19f, 0}, 0.06f},
    {"left foot", RSV_HUMANOID_LEFT_SHIN, LEG,
     {-0.09f, 0.08f, 0}, {-0.09f, 0.045f, 0.06f}, {0, 0, 0.085f}, 0.045f}};
/* clang-format on */

/* From the middle of the chest, and of the head. */
static const rsv_vec3 SWEEP_CENTER = {0.22f, 0.07f, 0}, EYE = {0, 0.04f, 0.08f};

static rsv_rig_bone bone_of(const game_axes *axes, const body_piece *piece)
{
    return (rsv_rig_bone){.name = piece->name,
                          .parent = piece->parent,
                          .rest = {axes_vector(axes, piece->center), QUAT_IDENTITY},
                          .joint = axes_vector(axes, rsv_vec3_sub(piece->joint, piece->center))};
}

static rsv_hitbox hitbox_of(const game_axes *axes, uint32_t bone)
{
    const body_piece *piece = &PIECES[bone];
    rsv_vec3 half_axis = axes_vector(axes, piece->half_axis);
    return (rsv_hitbox){.shape = vec3_is_zero(half_axis) ? RSV_SHAPE_SPHERE : RSV_SHAPE_CAPSULE,
                        .bone = bone,
                        .part = piece->part,
                        .radius = piece->radius * axes->metre,
                        .a = half_axis,
                        .b = vec3_negate(half_axis)};
}

void rsv_humanoid_describe(const game_axes *axes, humanoid *ready, rsv_rig_desc *desc,
                           key_sets *keys)
{
    for (uint32_t i = 0; i < RSV_HUMANOID_BONE_COUNT; i++)
        ready->bones[i] = bone_of(axes, &PIECES[i]);
    desc->bones = ready->bones;
    desc->bone_size = sizeof(rsv_rig_bone);
    desc->bone_count = RSV_HUMANOID_BONE_COUNT;
    desc->waist = RSV_HUMANOID_BELLY;
    desc->hand = RSV_HUMANOID_RIGHT_HAND;
    desc->center_bone = RSV_HUMANOID_CHEST;
    desc->center = axes_vector(axes, SWEEP_CENTER);
    desc->eye_bone = RSV_HUMANOID_HEAD;
    desc->eye = axes_vector(axes, EYE);
    if (keys->moving.keys || keys->moving.count > 0)
        return;

    rsv_humanoid_pose_keys(axes, desc, false, &ready->moving);
    keys->moving = (key_set){ready->moving.keys, sizeof(rsv_rig_key), HUMANOID_KEYS};
    if (keys->still.keys || keys->still.count > 0)
        return;

    rsv_humanoid_pose_keys(axes, desc, true, &ready->still);
    keys->still = (key_set){ready->still.keys, sizeof(rsv_rig_key), HUMANOID_KEYS};
}

/* Fills whichever array is not NULL, whose records have `size` bytes. */
static rsv_status write_records(const rsv_rig_desc *given, rsv_hitbox *hitboxes,
                                rsv_rig_bone *bones, uint32_t size, rsv_error *error)
{
    uint64_t mode = rsv_float_mode_enter();
    rsv_rig_desc desc;
    game_axes axes;
    rsv_status status = rsv_rig_desc_read(given, &desc, &axes, error);
    for (uint32_t i = 0; !status && i < RSV_HUMANOID_BONE_COUNT; i++) {
        if (hitboxes) {
            const rsv_hitbox hitbox = hitbox_of(&axes, i);
            SIZED_WRITE(rsv_hitbox, hitboxes, size, i, &hitbox);
        } else {
            const rsv_rig_bone bone = bone_of(&axes, &PIECES[i]);
            SIZED_WRITE(rsv_rig_bone, bones, size, i, &bone);
        }
    }
    rsv_float_mode_leave(mode);
    return status;
}

rsv_status rsv_humanoid_hitboxes(const rsv_rig_desc *desc, rsv_hitbox *hitboxes,
                                 uint32_t hitbox_size, rsv_error *error)
{
    TRY(CHECK_RECORDS(rsv_hitbox, hitboxes, hitbox_size, RSV_HUMANOID_BONE_COUNT, error));
    return write_records(desc, hitboxes, NULL, hitbox_size, error);
}

rsv_status rsv_humanoid_bones(const rsv_rig_desc *desc, rsv_rig_bone *bones, uint32_t bone_size,
                              rsv_error *error)
{
    TRY(CHECK_RECORDS(rsv_rig_bone, bones, bone_size, RSV_HUMANOID_BONE_COUNT, error));
    return write_records(desc, NULL, bones, bone_size, error);
}
