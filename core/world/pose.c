/* Batches of poses. */
#include "core/base/sized.h"
#include "core/world/bones.h"
#include "core/world/check.h"
#include "core/world/movers.h"

/* A running batch. */
typedef struct poser {
    rsv_world *world;
    const rsv_pose_batch *batch;
    bone_source source; /* with bones enough if it has none */
    rsv_error *error;
    rsv_status status; /* of the first bad pose */
} poser;

/* Marks a pose bad. Returns where to say why, which is nowhere unless it is the first. */
static rsv_error *refuse(poser *p, uint32_t i, rsv_status status)
{
    if (p->batch->statuses)
        p->batch->statuses[i] = status;
    if (p->status)
        return NULL;
    p->status = status;
    return p->error;
}

/* The bones of a pose that the kernel can read as they are, or NULL. */
static const char *plain_bones(const poser *p, uint32_t i)
{
    return p->source.first && !p->source.layout ? p->source.first + i * p->source.body_stride
                                                : NULL;
}

static void refuse_bone(poser *p, uint32_t i, uint32_t bone)
{
    rsv_transform bad;
    memcpy(&bad, plain_bones(p, i) + bone * p->source.bone_stride, sizeof bad);
    rsv_status status =
        transform_accept(&bad) == RSV_NO_DIRECTION ? RSV_NO_DIRECTION : RSV_BAD_NUMBER;
    rsv_error_set(refuse(p, i, status), status, "pose %u, bone %u: %s", i, bone,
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

static void pose_hitboxes(poser *p, uint32_t i, const body_record *body, const rsv_transform *root,
                          bool teleports)
{
    rsv_world *world = p->world;
    if (p->source.layout && !convert_to_spare_row(p, i, body->hitboxes, root))
        return;
    const bool jumps = teleports || (mover_is_written(world, body->slot) &&
                                     snapshot_state(world, world->next, body->slot)->jumps);
    const uint32_t bad_bone =
        rsv_mover_pose(world, body->slot,
                       (single_pose){root, plain_bones(p, i), p->source.bone_stride,
                                     p->source.first != NULL, jumps});
    if (bad_bone != NO_INDEX)
        refuse_bone(p, i, bad_bone);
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
    else if (p->source.count < body->hitboxes->bone_count)
        rsv_error_set(refuse(p, i, RSV_BAD_ARGUMENT), RSV_BAD_ARGUMENT,
                      "pose %u has %u bones, but its hitboxes need %u", i, batch->bone_count,
                      body->hitboxes->bone_count);
    else
        pose_hitboxes(p, i, body, &root, flags);
}

/* Nearly every pose is a good one, and a character's first of the tick. Those queue up, and go
 * through the kernel together. Queues such poses from `first` on, and says how many. `unusual` gets
 * the bits of those that jump, or whose leaves are not routine. */
static uint32_t queue_usual_poses(const poser *p, const rsv_world *restrict world, uint32_t first,
                                  bvh_posing *restrict posings, uint32_t *unusual)
{
    const rsv_pose_batch *batch = p->batch;
    const uint32_t most = batch->count - first < BVH_POSINGS ? batch->count - first : BVH_POSINGS;
    const rsv_body_id *ids = batch->bodies + first;
    const uint32_t *teleports = batch->flags ? batch->flags + first : NULL;
    const bool has_bones = p->source.first,
               may_lack_bones = p->source.count < world->hitbox_sets.most_bones;
    const uint8_t written = has_bones ? MOVER_WRITTEN | MOVER_HAS_BONES : MOVER_WRITTEN;
    uint8_t *restrict flags = world->mover_flags;
    uint32_t i = 0;
    for (; i < most && ids[i].index < world->body_pool.issued; i++) {
        const body_record *body = &world->bodies[ids[i].index];
        if (body->generation != ids[i].generation || !body->takes_bones ||
            (may_lack_bones && p->source.count < body->hitboxes->bone_count))
            break;
        const uint32_t slot = body->slot, teleport = teleports ? teleports[i] : 0;
        const bvh_pose *before = &snapshot_state(world, world->newest, slot)->pose;
        posings[i].pose = &snapshot_state(world, world->next, slot)->pose;
        posings[i].before = before;
        posings[i].slot = slot;
        if (flags[slot] != (MOVER_ACTIVE | MOVER_ROUTINE) || teleport) {
            if ((flags[slot] & MOVER_WRITTEN) || teleport > RSV_POSE_TELEPORT)
                break;
            *unusual |= 1u << i;
            posings[i].before = teleport ? NULL : before;
        }
        posings[i].bones =
            has_bones ? next_bone_row(world, slot, before->bones) : (float *)before->bones;
        flags[slot] |= written;
    }
    return i;
}

/* Returns the bits of the queued poses whose bones are bad, or whose roots may be. */
static uint32_t convert_queued_bones(const poser *p, uint32_t first, const bvh_pose_batch *queue)
{
    uint32_t bad = 0;
    for (uint32_t i = 0; i < queue->count; i++) {
        const bvh_posing *posing = &queue->posings[i];
        const rsv_transform *root = &queue->roots[i];
        if (!position_is_in_range(root) || !rotation_is_unit(&root->rotation) ||
            rsv_bones_convert(&p->source, first + i, posing_draft(queue, posing)->set, root,
                              p->world->bone_work, posing->bones, NULL))
            bad |= 1u << i;
    }
    return bad;
}

/* Poses a run of usual poses, and says how many. Those that turn out bad are posed again by
 * themselves, which finds the cause. */
static uint32_t pose_run(poser *p, uint32_t first)
{
    rsv_world *world = p->world;
    bvh_pose_batch *queue = rsv_pose_queue(world);
    uint32_t unusual = 0;
    const uint32_t count = queue_usual_poses(p, world, first, queue->posings, &unusual);
    if (count == 0)
        return 0;
    queue->count = count;
    queue->roots = p->batch->roots + first;
    queue->has_valid_roots = false;
    queue->source = plain_bones(p, first);
    queue->bone_stride = p->source.bone_stride;
    queue->body_stride = p->source.body_stride;
    uint32_t bad = p->source.layout ? convert_queued_bones(p, first, queue) : 0;
    bad |= world->kernels->pose_characters(queue);
    for (uint32_t left = unusual & ~bad; left; left &= left - 1) {
        const bvh_posing *posing = &queue->posings[bits_lowest(left)];
        snapshot_state(world, world->next, posing->slot)->jumps = !posing->before;
        mover_needs_review(world, posing->slot);
    }
    for (; bad; bad &= bad - 1) {
        const uint32_t i = first + bits_lowest(bad);
        world->mover_flags[world->bodies[p->batch->bodies[i].index].slot] &=
            MOVER_ACTIVE | MOVER_ROUTINE;
        pose_one(p, i);
    }
    return count;
}

static void pose_all(poser *p)
{
    for (uint32_t i = 0; i < p->batch->count;) {
        const uint32_t count = pose_run(p, i);
        if (count == 0)
            pose_one(p, i++);
        i += count;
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
    if (!source.first)
        source.count = RSV_MAX_BONES;
    poser p = {world, batch, source, error, RSV_OK};
    for (uint32_t i = 0; batch->statuses && i < batch->count; i++)
        batch->statuses[i] = RSV_OK;

    uint64_t float_mode = rsv_float_mode_enter();
    pose_all(&p);
    rsv_float_mode_leave(float_mode);
    return p.status;
}
