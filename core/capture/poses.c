/* A body's life as a capture keeps it: the stored poses, bit for bit, of the ticks that matter. */
#include "core/capture/selection.h"
#include "core/world/check.h"

/* NULL if the body was not there. */
static const body_state *state_at(const rsv_world *world, const body_record *body, uint32_t age)
{
    const snapshot *held = world_snapshot_at(world, age);
    const body_state *state = NULL;
    body_states_at(world, body, &(rewound_time){held, held, 0}, &state, &state);
    return state;
}

static bool has_same_bones(const bvh_pose *a, const bvh_pose *b)
{
    return !a->set ||
           same_bits(a->bones, b->bones, sizeof(float[BONE_BLOCK]) * a->set->block_count);
}

static bool is_same_state(const body_state *a, const body_state *b)
{
    return same_bits(&a->pose.root, &b->pose.root, sizeof a->pose.root) && a->layers == b->layers &&
           has_same_bones(&a->pose, &b->pose);
}

static void write_transform(capture_writer *writer, const rsv_transform *transform)
{
    const rsv_quat none = {0, 0, 0, 1};
    rsv_write_vec3(writer, "position", transform->position);
    if (!same_bits(&transform->rotation, &none, sizeof none))
        rsv_write_quat(writer, "rotation", transform->rotation);
}

/* The world keeps a bone for each hitbox that is on one, and so does the capture. */
static void write_bones(capture_writer *writer, const bvh_pose *pose)
{
    rsv_write_open(writer, "bones", '[', false);
    for (uint32_t hitbox = 0; hitbox < pose->set->hitbox_count; hitbox++) {
        if (pose->set->hitboxes[hitbox].bone == RSV_BONE_ROOT)
            continue;
        const rsv_transform bone = rsv_bvh_pose_bone(pose, hitbox);
        rsv_write_open(writer, NULL, '{', false);
        write_transform(writer, &bone);
        rsv_write_close(writer, '}');
    }
    rsv_write_close(writer, ']');
}

/* `before` is the state that was last written, or NULL. */
static void write_pose(capture_writer *writer, uint32_t tick, const body_state *state,
                       const body_state *before)
{
    const bvh_pose *pose = &state->pose;
    rsv_write_open(writer, NULL, '{', false);
    rsv_write_whole(writer, "tick", tick);
    write_transform(writer, &pose->root);
    if (before && state->jumps)
        rsv_write_bool(writer, "teleport", true);
    if (state->layers != (before ? before->layers : 0))
        rsv_write_layers(writer, "layers", state->layers);
    if (pose->set && pose->set->bone_count > 0 && !(before && has_same_bones(pose, &before->pose)))
        write_bones(writer, pose);
    rsv_write_close(writer, '}');
}

static bool has_always_rested(const rsv_world *world, const body_record *body)
{
    return state_at(world, body, world->span) == &body->rest &&
           state_at(world, body, 0) == &body->rest;
}

void rsv_capture_poses(const capture_selection *selection, capture_writer *writer,
                       const body_record *body, age_range ages)
{
    const rsv_world *world = selection->world;
    if (has_always_rested(world, body)) {
        write_transform(writer, &body->rest.pose.root);
        if (body->rest.layers)
            rsv_write_layers(writer, "layers", body->rest.layers);
        return;
    }
    uint32_t last_age = 0;
    while (last_age <= world->span && !state_at(world, body, last_age))
        last_age++;
    if (last_age > world->span) {
        rsv_write_bool(writer, "uncommitted", true);
        return;
    }

    const body_state *written = NULL;
    rsv_write_open(writer, "poses", '[', true);
    for (uint32_t age = world->span + 1; age-- > last_age;) {
        const body_state *state = state_at(world, body, age);
        bool is_kept = age == last_age || (age <= ages.oldest && age >= ages.newest);
        if (state && is_kept && !(written && is_same_state(state, written))) {
            write_pose(writer, world->tick - age, state, written);
            written = state;
        }
    }
    rsv_write_close(writer, ']');
    if (last_age > 0)
        rsv_write_whole(writer, "removed", world->tick - last_age + 1);
}
