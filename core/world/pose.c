/* Batches of poses. */
#include "core/base/sized.h"
#include "core/world/bones.h"
#include "core/world/check.h"
#include "core/world/movers.h"

/* A running batch. Bodies of hitboxes queue up, and go through the kernel together. A queued pose
 * counts as done, and is undone should a bone be bad. */
typedef struct poser {
    rsv_world *world;
    const rsv_pose_batch *batch; /* with its body stride, and bones enough if it has none */
    bone_source source;          /* if it has a layout, the batch has no `bones` */
    rsv_error *error;
    rsv_status status; /* of the first bad pose */
    uint32_t first_bad;
    bvh_pose_batch *queue;
    uint32_t first_queued; /* the queue has the poses from this one on */
    uint32_t jump_changes; /* a bit for each that jumps, or did in the snapshot before */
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
    memcpy(&bad, posing->source + posing->bad_bone * p->queue->bone_stride, sizeof bad);
    rsv_status status =
        transform_accept(&bad) == RSV_NO_DIRECTION ? RSV_NO_DIRECTION : RSV_BAD_NUMBER;
    rsv_error_set(refuse(p, i, status), status, "pose %u, bone %u: %s", i, posing->bad_bone,
                  rsv_status_text(status));
}

/* The box of a mesh body over every blend of two states. */
static bvh_box swept_box(bvh_bounds both, const bvh_bounds *after, const rsv_quat *from,
                         const rsv_quat *to)
{
    box_merge(&both.box, &after->box);
    const quad a = quad_load(from), b = quad_load(to);
    const quad step = quad_sub(quad_times_sign(b, quad_dot(a, b)), a);
    const float turn = BVH_TURN_FACTOR * sqrtf(quad_first(quad_dot(step, step)));
    return box_grown(&both.box, bounds_padding(&both, turn));
}

static void place_mesh_mover(rsv_world *world, const body_record *body, const body_state *state)
{
    const rsv_transform *root = &state->pose.root;
    const bvh_bounds bounds = mesh_body_bounds(body, &body->mesh->bounds, root);
    const body_state *before = snapshot_state(world, world->newest, body->slot);
    snapshot_bounds(world, world->next)[body->slot] = bounds;
    world->leaf_boxes[body->slot] =
        state->jumps ? bounds_box(&bounds)
                     : swept_box(snapshot_bounds(world, world->newest)[body->slot], &bounds,
                                 &before->pose.root.rotation, &root->rotation);
}

static void pose_mesh_body(poser *p, uint32_t i, body_record *body, const rsv_transform *root,
                           bool teleports)
{
    rsv_world *world = p->world;
    /* An engine may pose every prop on every tick; those that stay put stay static. */
    if (same_bits(root, &body_latest_state(world, body)->pose.root, sizeof *root) &&
        (body->slot == NO_INDEX || !teleports)) {
        body->teleported = teleports ? world->next->number : body->teleported;
        return;
    }
    body_state *state = rsv_body_change(world, body);
    if (!state) {
        rsv_error_set(refuse(p, i, RSV_FULL), RSV_FULL,
                      "pose %u: max_movers is %u, and all are in use", i, world->desc.max_movers);
        return;
    }
    state->pose.root = *root;
    if (body->slot != NO_INDEX) {
        state->jumps |= teleports;
        place_mesh_mover(world, body, state);
    }
}

/* A body's bones go round a ring of their own, which moves on only when they are set, so posing the
 * root alone copies none. Returns its row for the next snapshot. */
BVH_INLINE float *take_bone_row(const rsv_world *world, mover *moving, uint32_t slot)
{
    if (!(moving->flags & MOVER_HAS_BONES))
        moving->ring = moving->ring == world->desc.history ? 0 : (uint16_t)(moving->ring + 1);
    moving->flags |= MOVER_HAS_BONES;
    return world->bones +
           ((size_t)moving->ring * world->desc.max_characters + slot) * world->bones_stride;
}

static void undo_queued_pose(const rsv_world *world, mover *moving)
{
    moving->ring = (uint16_t)(moving->ring == 0 ? world->desc.history : moving->ring - 1u);
    moving->flags &= MOVER_ROUTINE;
}

static void run_queue(poser *p)
{
    rsv_world *world = p->world;
    const bvh_posing *posings = p->queue->posings;
    const uint32_t bad = p->queue->count > 0 ? world->kernels->pose_characters(p->queue) : 0;
    for (uint32_t left = bad; left; left &= left - 1) {
        const uint32_t place = bits_lowest(left);
        undo_queued_pose(world, &world->movers[posings[place].bad_slot]);
        refuse_bone(p, p->first_queued + place, &posings[place]);
    }
    for (uint32_t left = p->jump_changes & ~bad; left; left &= left - 1) {
        const bvh_posing *posing = &posings[bits_lowest(left)];
        snapshot_state(world, world->next, posing->slot)->jumps = !posing->before;
        mover_needs_review(&world->movers[posing->slot]);
    }
    p->queue->count = p->jump_changes = 0;
}

BVH_INLINE const char *bones_of_pose(const rsv_pose_batch *batch, uint32_t i,
                                     const bvh_hitbox_set *set)
{
    return batch->bones && set->bone_count > 0 ? (const char *)batch->bones + i * batch->body_stride
                                               : NULL;
}

BVH_INLINE bool converts_bones(const poser *p, const bvh_hitbox_set *set)
{
    return p->source.layout && set->bone_count > 0;
}

/* Gives the queued poses their converted bones, and returns how many have them. From the first bad
 * one on, poses leave the queue again. */
static uint32_t convert_queued_bones(poser *p)
{
    rsv_world *world = p->world;
    bvh_pose_batch *queue = p->queue;
    uint32_t good = 0;
    for (; good < queue->count; good++) {
        bvh_posing *posing = &queue->posings[good];
        if (!converts_bones(p, posing->set))
            continue;
        mover moving = world->movers[posing->slot];
        posing->bones = take_bone_row(world, &moving, posing->slot);
        if (rsv_bones_convert(&p->source, p->first_queued + good, posing->set, posing->root,
                              world->bone_work, posing->bones, NULL))
            break;
        world->movers[posing->slot] = moving;
    }
    while (queue->count > good) {
        world->movers[queue->posings[--queue->count].slot].flags &= (uint16_t)~MOVER_WRITTEN;
        p->jump_changes &= ~(1u << queue->count);
    }
    return good;
}

static bool convert_to_spare_row(poser *p, uint32_t i, const bvh_hitbox_set *set,
                                 const rsv_transform *root)
{
    rsv_error cause;
    const rsv_status status = rsv_bones_convert(&p->source, i, set, root, p->world->bone_work,
                                                p->world->spare_bones, &cause);
    if (status)
        rsv_error_set(refuse(p, i, status), status, "%s", cause.message);
    return status == RSV_OK;
}

/* Poses one body by itself. Bad bones must not spoil those that it has for this tick, so they go by
 * way of the spare row. */
static void pose_hitboxes(poser *p, uint32_t i, const body_record *body, const rsv_transform *root,
                          bool teleports)
{
    rsv_world *world = p->world;
    const uint32_t slot = body->slot;
    const body_state *latest = body_latest_state(world, body);
    body_state *state = snapshot_state(world, world->next, slot);
    const bool jumps = teleports || (latest == state && state->jumps);
    const char *source = bones_of_pose(p->batch, i, body->hitboxes);
    const bool converts = converts_bones(p, body->hitboxes), has_bones = source || converts;
    if (converts && !convert_to_spare_row(p, i, body->hitboxes, root))
        return;
    p->queue->posings[0] =
        (bvh_posing){.root = root,
                     .set = body->hitboxes,
                     .source = source,
                     .bones = has_bones ? world->spare_bones : (float *)latest->pose.bones,
                     .pose = &state->pose,
                     .draft = &latest->pose,
                     .before = jumps ? NULL : &snapshot_state(world, world->newest, slot)->pose,
                     .slot = slot};
    p->queue->count = 1;
    const bool is_bad = world->kernels->pose_characters(p->queue);
    p->queue->count = 0;
    if (is_bad) {
        refuse_bone(p, i, &p->queue->posings[0]);
        return;
    }
    mover *moving = &world->movers[slot];
    moving->flags |= MOVER_WRITTEN;
    mover_needs_review(moving);
    state->jumps = jumps;
    if (has_bones)
        state->pose.bones = memcpy(take_bone_row(world, moving, slot), world->spare_bones,
                                   sizeof(float[BONE_BLOCK]) * body->hitboxes->block_count);
}

static void pose_one(poser *p, uint32_t i)
{
    const rsv_pose_batch *batch = p->batch;
    body_record *body = world_find(p->world, batch->bodies[i]);
    rsv_transform root = batch->roots[i];
    const rsv_status status = transform_accept(&root);
    const uint32_t flags = batch->flags ? batch->flags[i] : 0;
    if (!body || body->died != NEVER)
        rsv_error_set(refuse(p, i, RSV_STALE_ID), RSV_STALE_ID,
                      "pose %u: its body is removed, or not in this world", i);
    else if (status)
        rsv_error_set(refuse(p, i, status), status, "pose %u, root: %s", i,
                      rsv_status_text(status));
    else if (flags > RSV_POSE_TELEPORT)
        rsv_error_set(refuse(p, i, RSV_BAD_ARGUMENT), RSV_BAD_ARGUMENT,
                      "pose %u has the unknown flags %#x", i, flags);
    else if (body->geometry == GEOMETRY_MESH)
        pose_mesh_body(p, i, body, &root, flags);
    else if (batch->bone_count < body->hitboxes->bone_count)
        rsv_error_set(refuse(p, i, RSV_BAD_ARGUMENT), RSV_BAD_ARGUMENT,
                      "pose %u has %u bones, but its hitboxes need %u", i, batch->bone_count,
                      body->hitboxes->bone_count);
    else
        pose_hitboxes(p, i, body, &root, flags);
}

/* Nearly every pose is a good one, and a character's first of the tick. Queues such poses from
 * `first` on, up to `end`, and returns the number of the first that it leaves. */
static uint32_t queue_usual_poses(poser *p, const rsv_world *restrict world,
                                  const rsv_pose_batch *restrict batch, uint32_t first,
                                  uint32_t end)
{
    bvh_posing *restrict posing = p->queue->posings;
    uint32_t i = first;
    for (; i < end; i++, posing++) {
        const body_record *body = world_find(world, batch->bodies[i]);
        if (!body || body->geometry != GEOMETRY_HITBOXES || body->died != NEVER)
            break;
        const uint32_t slot = body->slot, flags = batch->flags ? batch->flags[i] : 0;
        const bvh_hitbox_set *set = body->hitboxes;
        mover moving = world->movers[slot];
        if ((moving.flags & MOVER_WRITTEN) || batch->bone_count < set->bone_count ||
            flags > RSV_POSE_TELEPORT)
            break;
        const body_state *before = snapshot_state(world, world->newest, slot);
        posing->root = &batch->roots[i];
        posing->set = set;
        posing->source = bones_of_pose(batch, i, set);
        posing->bones =
            posing->source ? take_bone_row(world, &moving, slot) : (float *)before->pose.bones;
        posing->pose = &snapshot_state(world, world->next, slot)->pose;
        posing->before = &before->pose;
        posing->draft = &before->pose;
        posing->slot = slot;
        if (flags || !(moving.flags & MOVER_ROUTINE)) {
            p->jump_changes |= (uint32_t)(flags || before->jumps) << (i - first);
            posing->before = flags ? NULL : posing->before;
        }
        world->movers[slot].ring = moving.ring;
        world->movers[slot].flags = moving.flags | MOVER_WRITTEN;
    }
    p->first_queued = first;
    p->queue->count = i - first;
    return i;
}

static void pose_all(poser *p)
{
    const rsv_pose_batch *batch = p->batch;
    for (uint32_t i = 0, sound_until = 0; i < batch->count;) {
        const uint32_t full = batch->count - i < BVH_POSINGS ? batch->count : i + BVH_POSINGS;
        if (sound_until <= i)
            sound_until =
                i + (uint32_t)p->world->kernels->count_sound_roots(batch->roots + i, full - i);
        const uint32_t first = i;
        i = queue_usual_poses(p, p->world, batch, first, sound_until);
        if (p->source.layout)
            i = first + convert_queued_bones(p);
        run_queue(p);
        if (i == first)
            pose_one(p, i++);
    }
}

/* A batch has one type of bone, so the first pose that needs any tells. */
static bool has_matrices_for_transforms(const rsv_world *world, const rsv_pose_batch *batch,
                                        const bone_source *source)
{
    if (!source->first || source->layout || source->bone_stride < sizeof(float[12]))
        return false;
    for (uint32_t i = 0; i < batch->count; i++) {
        const body_record *body = world_find(world, batch->bodies[i]);
        if (body && body->died == NEVER && body->geometry == GEOMETRY_HITBOXES &&
            body->hitboxes->bone_count > 0)
            return rsv_bones_are_matrices(source, i, body->hitboxes);
    }
    return false;
}

static rsv_status check_batch(const rsv_world *world, const rsv_pose_batch *batch,
                              bone_source *source, rsv_error *error)
{
    TRY(CHECK_GIVEN(world, error));
    TRY(CHECK_ARRAY(batch->bodies, batch->count, error));
    TRY(CHECK_ARRAY(batch->roots, batch->count, error));
    TRY(rsv_bone_source_open(batch, source, error));
    if (has_matrices_for_transforms(world, batch, source))
        return rsv_error_set(error, RSV_BAD_ARGUMENT,
                             "bones are matrices, not rsv_transforms: give them as engine_bones, "
                             "with a bone_format");
    return RSV_OK;
}

rsv_status rsv_world_pose(rsv_world *world, const rsv_pose_batch *batch, rsv_error *error)
{
    rsv_pose_batch room;
    TRY(ACCEPT_DESCRIPTOR(rsv_pose_batch, batch, &room, error));
    bone_source source;
    TRY(check_batch(world, batch, &source, error));
    rsv_pose_batch filled = *batch;
    filled.body_stride = source.body_stride;
    if (source.layout)
        filled.bones = NULL;
    if (!source.first)
        filled.bone_count = RSV_MAX_BONES;
    poser p = {.world = world,
               .batch = &filled,
               .source = source,
               .error = error,
               .first_bad = UINT32_MAX,
               .queue = rsv_pose_queue(world, source.bone_stride)};
    for (uint32_t i = 0; batch->statuses && i < batch->count; i++)
        batch->statuses[i] = RSV_OK;

    uint64_t float_mode = rsv_float_mode_enter();
    pose_all(&p);
    rsv_float_mode_leave(float_mode);
    return p.status;
}
