/* Batches of poses. */
#include "core/world/check.h"
#include "core/world/movers.h"

/* A running batch. Characters queue up, and go through the kernel together. */
typedef struct poser {
    rsv_world *world;
    const rsv_pose_batch *batch;
    size_t bone_stride, body_stride;
    rsv_error *error;
    rsv_status status; /* of the first bad pose */
    uint32_t first_bad;

    uint32_t queued;
    bvh_posing posings[BVH_POSINGS];
    struct {
        uint32_t index, slot, ring;
    } tickets[BVH_POSINGS];
} poser;

/* Marks a pose bad. Returns where to say why, which is nowhere unless it is the first. */
static rsv_error *refuse(poser *p, uint32_t i, rsv_status status)
{
    if (p->batch->statuses)
        p->batch->statuses[i] = status;
    if (i > p->first_bad)
        return NULL;
    p->first_bad = i;
    p->status = status;
    return p->error;
}

static void refuse_bone(poser *p, uint32_t i, const bvh_posing *posing)
{
    rsv_transform bad;
    memcpy(&bad, (const char *)posing->bones + posing->bad_bone * p->bone_stride, sizeof bad);
    rsv_status status =
        transform_accept(&bad) == RSV_NO_DIRECTION ? RSV_NO_DIRECTION : RSV_BAD_NUMBER;
    rsv_error_set(refuse(p, i, status), status, "pose %u, bone %u: %s", i, posing->bad_bone,
                  rsv_status_text(status));
}

BVH_INLINE bool is_teleport(const poser *p, uint32_t i)
{
    return p->batch->flags && (p->batch->flags[i] & RSV_POSE_TELEPORT);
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

/* Sets a mover's root and box in the next frame. Returns its stance there. */
BVH_INLINE bvh_stance *place(rsv_world *world, uint32_t slot, const rsv_transform *root,
                             const bvh_bounds *bounds, bool jumps)
{
    mover *moving = &world->movers[slot];
    const bvh_stance *newest = &world->newest->states[slot].stance;
    body_state *state = &world->next->states[slot];
    if (!mover_is_written(world, slot))
        mover_carry_over(world, slot);
    else if (state->jumps)
        jumps = true;
    else
        moving->bounds = rsv_stance_bounds(world, newest);
    if (jumps) {
        state->jumps = true;
        moving->routine = false;
        world->leaf_boxes[slot] = bounds_box(bounds, 0);
    } else {
        world->leaf_boxes[slot] =
            swept_box(moving->bounds, bounds, newest->root.rotation, root->rotation);
    }
    moving->bounds = *bounds;
    state->stance.root = *root;
    return &state->stance;
}

static void pose_mesh_body(poser *p, uint32_t i, body_record *body, const rsv_transform *root)
{
    rsv_world *world = p->world;
    /* An engine may pose every prop on every tick; those that stay put stay at rest. */
    if (same_bits(root, &body_latest_state(world, body)->stance.root, sizeof *root) &&
        (body->slot == NO_INDEX || !is_teleport(p, i)))
        return;
    if (!rsv_body_change(world, body)) {
        rsv_error_set(refuse(p, i, RSV_FULL), RSV_FULL,
                      "pose %u: max_movers is %u, and all are in use", i, world->desc.max_movers);
    } else if (body->slot == NO_INDEX) {
        body->rest.stance.root = *root;
    } else {
        const bvh_bounds bounds = rsv_mesh_body_bounds(body, root);
        place(world, body->slot, root, &bounds, is_teleport(p, i));
    }
}

/* A character's poses go round a ring of their own, which moves on only when its bones are set, so
 * posing the root alone copies nothing. */
BVH_INLINE float *ring_pose(const rsv_world *world, uint32_t slot, uint32_t ring)
{
    return world->poses + ((size_t)ring * world->desc.max_characters + slot) * world->pose_stride;
}

static void pose_queue(poser *p)
{
    rsv_world *world = p->world;
    world->kernels->pose_figures(p->posings, p->queued, p->bone_stride);
    for (uint32_t k = 0; k < p->queued; k++) {
        bvh_posing *posing = &p->posings[k];
        const uint32_t i = p->tickets[k].index, slot = p->tickets[k].slot;
        mover *character = &world->movers[slot];
        character->queued = false;
        if (posing->bad_bone != UINT32_MAX) {
            refuse_bone(p, i, posing);
            continue;
        }
        if (posing->store == world->spare_pose)
            posing->store = memcpy(ring_pose(world, slot, character->ring), posing->store,
                                   pose_floats(posing->figure->block_count) * sizeof(float));
        place(world, slot, &posing->root, &posing->bounds, is_teleport(p, i))->pose = posing->pose;
        character->has_bones |= posing->bones != NULL;
        character->ring = p->tickets[k].ring;
    }
    p->queued = 0;
}

/* The queue's next posing has its root. */
BVH_INLINE void queue_character(poser *p, uint32_t i, const body_record *body)
{
    rsv_world *world = p->world;
    mover *character = &world->movers[body->slot];
    bvh_posing *posing = &p->posings[p->queued];
    uint32_t ring = character->ring;
    bool again = false;
    posing->figure = body->figure;
    if (p->batch->bones && body->figure->bone_count > 0) {
        /* A bad second pose must not spoil the first, so that goes by way of the one spare. */
        again = mover_is_written(world, body->slot) && character->has_bones;
        if (!again)
            ring = ring == world->desc.history ? 0 : ring + 1;
        posing->bones = (const void *)((const char *)p->batch->bones + i * p->body_stride);
        posing->store = again ? world->spare_pose : ring_pose(world, body->slot, ring);
    } else {
        posing->bones = NULL;
        posing->pose = body_latest_state(world, body)->stance.pose;
    }
    character->queued = true;
    p->tickets[p->queued].index = i;
    p->tickets[p->queued].slot = body->slot;
    p->tickets[p->queued].ring = ring;
    if (++p->queued == BVH_POSINGS || again)
        pose_queue(p);
}

BVH_INLINE void pose_one(poser *p, uint32_t i)
{
    const rsv_pose_batch *batch = p->batch;
    body_record *body = world_find(p->world, batch->bodies[i]);
    if (!body || body->died != NEVER) {
        rsv_error_set(refuse(p, i, RSV_STALE_ID), RSV_STALE_ID,
                      "pose %u: its body is removed, or not in this world", i);
        return;
    }
    if (body->figure && p->world->movers[body->slot].queued)
        pose_queue(p);
    rsv_transform *root = &p->posings[p->queued].root;
    *root = batch->roots[i];
    const rsv_status status = transform_accept(root);
    if (status)
        rsv_error_set(refuse(p, i, status), status, "pose %u, root: %s", i,
                      rsv_status_text(status));
    else if (batch->flags && batch->flags[i] > RSV_POSE_TELEPORT)
        rsv_error_set(refuse(p, i, RSV_BAD_ARGUMENT), RSV_BAD_ARGUMENT,
                      "pose %u has the unknown flags %#x", i, batch->flags[i]);
    else if (body->mesh)
        pose_mesh_body(p, i, body, root);
    else if (batch->bones && batch->bone_count < body->figure->bone_count)
        rsv_error_set(refuse(p, i, RSV_BAD_ARGUMENT), RSV_BAD_ARGUMENT,
                      "pose %u has %u bones, but its hitboxes need %u", i, batch->bone_count,
                      body->figure->bone_count);
    else
        queue_character(p, i, body);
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
    const rsv_status status = check_batch(world, batch, error);
    if (status)
        return status;
    poser p = {.world = world, .batch = batch, .error = error, .first_bad = UINT32_MAX};
    p.bone_stride = batch->bone_stride ? batch->bone_stride : sizeof(rsv_transform);
    p.body_stride = batch->body_stride ? batch->body_stride : batch->bone_count * p.bone_stride;
    for (uint32_t i = 0; batch->statuses && i < batch->count; i++)
        batch->statuses[i] = RSV_OK;

    uint64_t float_mode = rsv_float_mode_enter();
    for (uint32_t i = 0; i < batch->count; i++)
        pose_one(&p, i);
    pose_queue(&p);
    rsv_float_mode_leave(float_mode);
    return p.status;
}
