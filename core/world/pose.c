/* Batches of poses. */
#include "core/world/check.h"
#include "core/world/movers.h"

enum { POSES_AHEAD = 4 };

/* A batch with its strides filled in. */
typedef struct poser {
    rsv_world *world;
    const rsv_pose_batch *batch;
    size_t bone_stride, body_stride;
    rsv_error *error; /* NULL after the first bad pose */
} poser;

static rsv_status refuse_bone(const poser *p, uint32_t i, const rsv_transform *bones, uint32_t bone)
{
    rsv_transform bad;
    memcpy(&bad, (const char *)bones + bone * p->bone_stride, sizeof bad);
    rsv_status status =
        transform_accept(&bad) == RSV_NO_DIRECTION ? RSV_NO_DIRECTION : RSV_BAD_NUMBER;
    return rsv_error_set(p->error, status, "pose %u, bone %u: %s", i, bone,
                         rsv_status_text(status));
}

/* A character's poses go round a ring of their own, which moves on only when its bones are set, so
 * posing the root alone copies nothing. */
static rsv_status store_bones(const poser *p, uint32_t i, const body_record *body,
                              const float **stored)
{
    rsv_world *world = p->world;
    const bvh_figure *figure = body->figure;
    if (p->batch->bone_count < figure->bone_count)
        return rsv_error_set(p->error, RSV_BAD_ARGUMENT,
                             "pose %u has %u bones, but its hitboxes need %u", i,
                             p->batch->bone_count, figure->bone_count);
    mover *character = &world->movers[body->slot];
    const bool again = mover_is_written(world, body->slot) && character->has_bones;
    uint32_t ring = character->ring;
    if (!again)
        ring = ring == world->desc.history ? 0 : ring + 1;
    float *pose = world->poses +
                  ((size_t)ring * world->desc.max_characters + body->slot) * world->pose_stride;
    /* Crowds are mostly posed in the order of their slots, and the row is no longer cached. */
    prefetch_bytes(pose + POSES_AHEAD * world->pose_stride,
                   pose_floats(figure->block_count) * sizeof *pose);

    /* A bad second pose must not spoil the first. */
    const rsv_transform *bones = (const void *)((const char *)p->batch->bones + i * p->body_stride);
    uint32_t bad =
        world->kernels->store_pose(figure, bones, p->bone_stride, again ? world->spare_pose : pose);
    if (bad != UINT32_MAX)
        return refuse_bone(p, i, bones, bad);
    if (again)
        memcpy(pose, world->spare_pose, pose_floats(figure->block_count) * sizeof *pose);
    character->ring = ring;
    *stored = pose;
    return RSV_OK;
}

/* The box of a mover over every blend of two states.
 *
 * Without a turn of the root, each point moves in a straight line, and the two boxes together hold
 * it. A turn by an angle a takes a point that is r from the root at most r * a / 2 off that line,
 * and a / 2 is at most 1.111 times the distance between the two quaternions. */
BVH_INLINE bvh_box swept_box(bvh_bounds both, const bvh_bounds *after, rsv_quat from, rsv_quat to)
{
    box_merge(&both.box, &after->box);
    both.arm = greatest(both.arm, after->arm);
    const rsv_quat step = quat_step(from, to);
    return bounds_box(&both, 1.12f * sqrtf(quat_dot(step, step)));
}

/* Sets a mover's state and box in the next frame. Without `pose`, its bones stay. */
BVH_INLINE void place(rsv_world *world, uint32_t slot, const rsv_transform *root, const float *pose,
                      bool jumps)
{
    mover *moving = &world->movers[slot];
    const bvh_stance *newest = &world->newest->states[slot].stance;
    body_state *state = &world->next->states[slot];
    bvh_bounds before = moving->bounds;
    if (!mover_is_written(world, slot))
        mover_carry_over(world, slot);
    else if (!state->jumps)
        measure_stance(world, newest, &before);
    state->stance.root = *root;
    if (pose) {
        state->stance.pose = pose;
        moving->has_bones = true;
    }
    measure_stance(world, &state->stance, &moving->bounds);
    if (jumps || state->jumps) {
        state->jumps = true;
        moving->routine = false;
        world->leaf_boxes[slot] = bounds_box(&moving->bounds, 0);
    } else {
        world->leaf_boxes[slot] =
            swept_box(before, &moving->bounds, newest->root.rotation, root->rotation);
    }
}

static rsv_status pose_mesh_body(const poser *p, uint32_t i, body_record *body,
                                 const rsv_transform *root, bool jumps)
{
    rsv_world *world = p->world;
    /* An engine may pose every prop on every tick; those that stay put stay at rest. */
    if (same_bits(root, &body_latest_state(world, body)->stance.root, sizeof *root) &&
        (body->slot == NO_INDEX || !jumps))
        return RSV_OK;
    if (!rsv_body_change(world, body))
        return rsv_error_set(p->error, RSV_FULL, "pose %u: max_movers is %u, and all are in use", i,
                             world->desc.max_movers);
    if (body->slot == NO_INDEX)
        body->rest.stance.root = *root;
    else
        place(world, body->slot, root, NULL, jumps);
    return RSV_OK;
}

static rsv_status pose_one(const poser *p, uint32_t i)
{
    const rsv_pose_batch *batch = p->batch;
    body_record *body = world_find(p->world, batch->bodies[i]);
    if (!body || body->died != NEVER)
        return rsv_error_set(p->error, RSV_STALE_ID,
                             "pose %u: its body is removed, or not in this world", i);
    const uint32_t flags = batch->flags ? batch->flags[i] : 0;
    if (flags & ~(uint32_t)RSV_POSE_TELEPORT)
        return rsv_error_set(p->error, RSV_BAD_ARGUMENT, "pose %u has the unknown flags %#x", i,
                             flags);
    rsv_transform root = batch->roots[i];
    rsv_status status = transform_accept(&root);
    if (status)
        return rsv_error_set(p->error, status, "pose %u, root: %s", i, rsv_status_text(status));
    if (body->mesh)
        return pose_mesh_body(p, i, body, &root, flags != 0);

    const float *pose = NULL;
    if (batch->bones && body->figure->bone_count > 0 && (status = store_bones(p, i, body, &pose)))
        return status;
    place(p->world, body->slot, &root, pose, flags != 0);
    return RSV_OK;
}

static rsv_status check_batch(const rsv_world *world, const rsv_pose_batch *batch, rsv_error *error)
{
    if (rsv_error_check_size(error, "rsv_pose_batch.size", batch->size, sizeof *batch))
        return RSV_BAD_SIZE;
    if (!world)
        return rsv_error_set(error, RSV_BAD_ARGUMENT, "the world is NULL");
    if (batch->count > 0 && (!batch->bodies || !batch->roots))
        return rsv_error_set(error, RSV_BAD_ARGUMENT, "%s is NULL",
                             batch->bodies ? "roots" : "bodies");
    if (batch->bone_stride % sizeof(float) || batch->body_stride % sizeof(float) ||
        (batch->bone_stride != 0 && batch->bone_stride < sizeof(rsv_transform)))
        return rsv_error_set(
            error, RSV_BAD_ARGUMENT,
            "bone_stride and body_stride must be multiples of 4, and a bone is 28 bytes");
    return RSV_OK;
}

rsv_status rsv_world_pose(rsv_world *world, const rsv_pose_batch *batch, rsv_error *error)
{
    if (!batch)
        return rsv_error_set(error, RSV_BAD_ARGUMENT, "rsv_world_pose needs a batch");
    rsv_status first_bad = check_batch(world, batch, error);
    if (first_bad)
        return first_bad;
    poser p = {world, batch, batch->bone_stride, batch->body_stride, error};
    if (p.bone_stride == 0)
        p.bone_stride = sizeof(rsv_transform);
    if (p.body_stride == 0)
        p.body_stride = batch->bone_count * p.bone_stride;

    uint64_t float_mode = rsv_float_mode_enter();
    for (uint32_t i = 0; i < batch->count; i++) {
        rsv_status status = pose_one(&p, i);
        if (batch->statuses)
            batch->statuses[i] = status;
        if (status && !first_bad) {
            first_bad = status;
            p.error = NULL;
        }
    }
    rsv_float_mode_leave(float_mode);
    return first_bad;
}
