/* Batches of poses. */
#include "core/base/sized.h"
#include "core/world/check.h"
#include "core/world/movers.h"

/* What goes with a posing through the queue. */
typedef struct ticket {
    mover *character;
    uint32_t index, slot;
    uint32_t ring;
    bool jumps;
} ticket;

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
    ticket tickets[BVH_POSINGS];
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
BVH_INLINE bvh_box swept_box(bvh_bounds both, const bvh_bounds *after, const rsv_quat *from,
                             const rsv_quat *to)
{
    box_merge(&both.box, &after->box);
    both.arm = greatest(both.arm, after->arm);
    const quad a = quad_load(from), b = quad_load(to);
    const quad step = quad_sub(quad_times_sign(b, quad_dot(a, b)), a);
    return bounds_box(&both, 1.12f * sqrtf(quad_first(quad_dot(step, step))));
}

/* Gives a mover that is written in the next frame its root and box there. Its bounds are still
 * those of the newest frame. */
BVH_INLINE void place(rsv_world *world, uint32_t slot, mover *moving, body_state *state,
                      const rsv_transform *root, const bvh_bounds *bounds, bool jumps)
{
    if (jumps || state->jumps) {
        state->jumps = true;
        moving->routine = false;
        world->leaf_boxes[slot] = bounds_box(bounds, 0);
    } else {
        const rsv_quat *before = &world->newest->states[slot].stance.root.rotation;
        world->leaf_boxes[slot] = swept_box(moving->bounds, bounds, before, &root->rotation);
    }
    moving->bounds = *bounds;
    state->stance.root = *root;
}

/* Before a mover is placed again in the same frame. */
static void restore_bounds(rsv_world *world, uint32_t slot)
{
    if (!world->next->states[slot].jumps)
        world->movers[slot].bounds = rsv_stance_bounds(world, &world->newest->states[slot].stance);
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
        restore_bounds(world, body->slot);
        place(world, body->slot, &world->movers[body->slot], &world->next->states[body->slot], root,
              &bounds, is_teleport(p, i));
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
    bvh_posing *posing = p->posings;
    for (const ticket *t = p->tickets, *end = t + p->queued; t < end; t++, posing++) {
        mover *character = t->character;
        body_state *state = &world->next->states[t->slot];
        character->queued = false;
        if (posing->bad_bone != UINT32_MAX) {
            refuse_bone(p, t->index, posing);
            continue;
        }
        if (!mover_is_written(world, t->slot)) {
            mover_carry_over(world, t->slot);
        } else {
            restore_bounds(world, t->slot);
            if (posing->store == world->spare_pose)
                posing->pose = memcpy(ring_pose(world, t->slot, t->ring), posing->store,
                                      pose_floats(posing->figure->block_count) * sizeof(float));
        }
        place(world, t->slot, character, state, &posing->root, &posing->bounds, t->jumps);
        state->stance.pose = posing->pose;
        character->has_bones |= posing->store != NULL;
        character->ring = t->ring;
    }
    p->queued = 0;
}

BVH_INLINE void queue_character(poser *p, uint32_t i, const body_record *body,
                                const rsv_transform *root)
{
    rsv_world *world = p->world;
    const uint32_t slot = body->slot;
    mover *character = &world->movers[slot];
    if (character->queued)
        pose_queue(p);
    bvh_posing *posing = &p->posings[p->queued];
    ticket *t = &p->tickets[p->queued++];
    *t = (ticket){character, i, slot, character->ring, is_teleport(p, i)};
    character->queued = true;
    posing->root = *root;
    posing->figure = body->figure;
    if (!p->batch->bones || body->figure->bone_count == 0) {
        posing->store = NULL;
        posing->pose = body_latest_state(world, body)->stance.pose;
    } else {
        posing->bones = (const void *)((const char *)p->batch->bones + i * p->body_stride);
        if (mover_is_written(world, slot) && character->has_bones) {
            /* A bad second pose must not spoil the first, so it goes by way of the one spare. */
            posing->pose = posing->store = world->spare_pose;
            pose_queue(p);
            return;
        }
        t->ring = t->ring == world->desc.history ? 0 : t->ring + 1;
        posing->pose = posing->store = ring_pose(world, slot, t->ring);
    }
    if (p->queued == BVH_POSINGS)
        pose_queue(p);
}

BVH_INLINE void pose_one(poser *p, uint32_t i)
{
    const rsv_pose_batch *batch = p->batch;
    body_record *body = world_find(p->world, batch->bodies[i]);
    rsv_transform root = batch->roots[i];
    const rsv_status status = transform_accept(&root);
    if (!body || body->died != NEVER)
        rsv_error_set(refuse(p, i, RSV_STALE_ID), RSV_STALE_ID,
                      "pose %u: its body is removed, or not in this world", i);
    else if (status)
        rsv_error_set(refuse(p, i, status), status, "pose %u, root: %s", i,
                      rsv_status_text(status));
    else if (batch->flags && batch->flags[i] > RSV_POSE_TELEPORT)
        rsv_error_set(refuse(p, i, RSV_BAD_ARGUMENT), RSV_BAD_ARGUMENT,
                      "pose %u has the unknown flags %#x", i, batch->flags[i]);
    else if (body->mesh)
        pose_mesh_body(p, i, body, &root);
    else if (batch->bones && batch->bone_count < body->figure->bone_count)
        rsv_error_set(refuse(p, i, RSV_BAD_ARGUMENT), RSV_BAD_ARGUMENT,
                      "pose %u has %u bones, but its hitboxes need %u", i, batch->bone_count,
                      body->figure->bone_count);
    else
        queue_character(p, i, body, &root);
}

static rsv_status check_batch(const rsv_world *world, const rsv_pose_batch *batch, rsv_error *error)
{
    TRY(CHECK_GIVEN(world, error));
    TRY(CHECK_ARRAY(batch->bodies, batch->count, error));
    TRY(CHECK_ARRAY(batch->roots, batch->count, error));
    if (batch->bone_stride % sizeof(float) || batch->body_stride % sizeof(float) ||
        (batch->bone_stride != 0 && batch->bone_stride < sizeof(rsv_transform)))
        return rsv_error_set(
            error, RSV_BAD_ARGUMENT,
            "bone_stride and body_stride must be multiples of 4, and a bone is 28 bytes");
    return RSV_OK;
}

rsv_status rsv_world_pose(rsv_world *world, const rsv_pose_batch *batch, rsv_error *error)
{
    rsv_pose_batch room;
    TRY(ACCEPT_DESCRIPTOR(rsv_pose_batch, batch, &room, error));
    TRY(check_batch(world, batch, error));
    poser p; /* its queue is too large to clear on every call */
    p.world = world;
    p.batch = batch;
    p.error = error;
    p.status = RSV_OK;
    p.first_bad = UINT32_MAX;
    p.queued = 0;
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
