/* Batches of poses. */
#include "core/base/sized.h"
#include "core/world/bones.h"
#include "core/world/check.h"
#include "core/world/demand.h"
#include "core/world/movers.h"
#include "core/world/pose_bounds.h"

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
    body_state *state = rsv_body_change(world, body, false);
    if (!state) {
        rsv_error_set(refuse(p, i, RSV_FULL), RSV_FULL,
                      "pose %u: max_movers is %u, and all are in use", i, world->desc.max_movers);
        return;
    }
    state->pose.root = *root;
    if (body->slot != NO_INDEX) {
        state->jumps |= teleports;
        rsv_mover_place(world, body, &body->mesh->bounds);
    }
}

/* Bones in the world's frame have the body's scale in them already. Taking a small one out may put
 * them out of range. */
static rsv_status unscale(uint32_t i, const bvh_hitbox_set *set, float scale, float *row,
                          rsv_error *error)
{
    for (uint32_t k = 0; k < set->hitbox_count; k++) {
        const uint32_t bone = set->hitboxes[k].bone;
        if (bone == RSV_BONE_ROOT)
            continue;
        const quad position = quad_div(quad_load(row + bone_offset(k)), quad_all(scale));
        if (!lie_between(position, -RSV_MAX_COORDINATE, RSV_MAX_COORDINATE))
            return rsv_error_set(error, RSV_BAD_NUMBER,
                                 "pose %u, bone %u: it is out of range at its body's scale", i,
                                 bone);
        quad_store(row + bone_offset(k), position);
    }
    return RSV_OK;
}

static rsv_status convert(const poser *p, uint32_t i, const bvh_hitbox_set *set,
                          const rsv_transform *root, float scale, float *row, rsv_error *error)
{
    TRY(rsv_bones_convert(&p->source, i, set, root, p->world->bone_work, row, error));
    return p->source.frame == RSV_FRAME_WORLD && scale != 1 ? unscale(i, set, scale, row, error)
                                                            : RSV_OK;
}

static bool convert_to_spare_row(poser *p, uint32_t i, const bvh_hitbox_set *set,
                                 const rsv_transform *root, float scale)
{
    rsv_error cause;
    const rsv_status status = convert(p, i, set, root, scale, p->world->spare_bones, &cause);
    if (status)
        rsv_error_set(refuse(p, i, status), status, "%s", cause.message);
    return status == RSV_OK;
}

static bool has_bones_enough(poser *p, uint32_t i, const bvh_hitbox_set *set)
{
    if (p->source.count < set->bone_count)
        rsv_error_set(refuse(p, i, RSV_BAD_ARGUMENT), RSV_BAD_ARGUMENT,
                      "pose %u has %u bones, but its hitboxes need %u", i, p->source.count,
                      set->bone_count);
    return p->source.count >= set->bone_count;
}

static void pose_on_demand(poser *p, uint32_t i, body_record *body, const rsv_transform *root,
                           bool teleports)
{
    const rsv_bounds bounds =
        p->batch->bounds ? p->batch->bounds[i] : p->world->movers[body->slot].extras.bounds;
    if (rsv_bounds_are_valid(&bounds))
        rsv_bounds_pose(p->world, body, root, bounds, teleports);
    else
        rsv_error_set(refuse(p, i, RSV_BAD_NUMBER), RSV_BAD_NUMBER,
                      "pose %u: its bounds are NaN, out of range or inside out", i);
}

static void pose_hitboxes(poser *p, uint32_t i, const body_record *body, const rsv_transform *root,
                          bool teleports)
{
    rsv_world *world = p->world;
    if (p->source.layout &&
        !convert_to_spare_row(p, i, body->hitboxes, root, world->movers[body->slot].extras.scale))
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
    else if (batch->bounds ||
             (!p->source.first && body_latest_state(p->world, body)->bones != BONES_POSED))
        pose_on_demand(p, i, body, &root, flags);
    else if (has_bones_enough(p, i, body->hitboxes))
        pose_hitboxes(p, i, body, &root, flags);
}

/* For a character that jumps, or whose flags are not routine. */
static inline bool may_queue(uint8_t flags, uint32_t teleport, const bvh_pose *before)
{
    return !(flags & MOVER_WRITTEN) && teleport <= RSV_POSE_TELEPORT &&
           state_of(before)->bones == BONES_POSED;
}

/* Nearly every pose is a good one, and a character's first of the tick. Those queue up, and go
 * through the kernel together. Queues such poses from `first` on, and says how many. `unusual` gets
 * the bits of those that jump, or whose leaves are not routine. */
BVH_INLINE uint32_t queue_usual_poses(const poser *p, const rsv_world *restrict world,
                                      uint32_t first, bool has_every_bone,
                                      bvh_posing *restrict posings, uint32_t *unusual)
{
    const rsv_pose_batch *batch = p->batch;
    /* Short runs spread the fetches of old bones evenly among the other steps. Streams fetch none,
     * and end each run with a fence. */
    const uint32_t longest = world->streams_bones ? BVH_POSINGS : BVH_WIDTH;
    const uint32_t most = batch->count - first < longest ? batch->count - first : longest;
    const rsv_body_id *ids = batch->bodies + first;
    const uint32_t *teleports = batch->flags ? batch->flags + first : NULL;
    const bool has_bones = has_every_bone || p->source.first;
    const bool may_lack_bones = !has_every_bone && has_bones;
    const uint8_t written = has_bones ? MOVER_WRITTEN | MOVER_HAS_BONES : MOVER_WRITTEN;
    uint8_t *restrict flags = world->mover_flags;
    const pose_target *targets = world->pose_targets;
    const size_t stride = world->state_stride, issued = world->body_pool.issued;
    char *const newest = world->newest->states, *const next = world->next->states;
    uint32_t i = 0;
    for (; i < most && ids[i].index < issued; i++) {
        const pose_target target = targets[ids[i].index];
        if (target.generation != ids[i].generation || target.slot == NO_INDEX ||
            (may_lack_bones && p->source.count < world->bodies[ids[i].index].hitboxes->bone_count))
            break;
        const uint32_t slot = target.slot, teleport = teleports ? teleports[i] : 0;
        const bvh_pose *before = (const void *)(newest + slot * stride);
        posings[i].pose = (void *)(next + slot * stride);
        posings[i].before = before;
        posings[i].slot = slot;
        if (flags[slot] != (MOVER_ACTIVE | MOVER_ROUTINE) || teleport) {
            if (!may_queue(flags[slot], teleport, before))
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
            convert(p, first + i, posing_draft(queue, posing)->set, root,
                    p->world->movers[posing->slot].extras.scale, posing->bones, NULL))
            bad |= 1u << i;
    }
    return bad;
}

static bvh_streams choose_streams(const poser *p)
{
    enum { STAYS_CACHED = 256 << 10 }; /* bytes of bones, from one tick to the next */
    const bvh_pose_batch *last = p->world->pose_queue;
    if (!p->world->streams_bones || last->has_mended)
        return BVH_STREAMS_NONE;
    return p->batch->count * last->row_stride > STAYS_CACHED ? BVH_STREAMS_ALL
                                                             : BVH_STREAMS_CENTERED;
}

/* Poses a run of usual poses, and says how many. Those that turn out bad are posed again by
 * themselves, which finds the cause. */
static uint32_t pose_run(poser *p, uint32_t first)
{
    rsv_world *world = p->world;
    bvh_pose_batch *queue = rsv_pose_queue(world);
    uint32_t unusual = 0;
    const uint32_t count =
        p->source.first && p->source.count >= world->hitbox_sets.most_bones
            ? queue_usual_poses(p, world, first, true, queue->posings, &unusual)
            : queue_usual_poses(p, world, first, false, queue->posings, &unusual);
    if (count == 0)
        return 0;
    queue->count = count;
    queue->roots = p->batch->roots + first;
    queue->has_valid_roots = false;
    queue->streams = choose_streams(p);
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
        const uint32_t count =
            p->batch->bounds ? rsv_bounds_pose_run(p->world, p->batch, i) : pose_run(p, i);
        if (count == 0)
            pose_one(p, i++);
        i += count;
    }
}

/* Checks the plain bones of pose `i`, and stores them in the spare row. Returns the first that is
 * bad, or NO_INDEX. */
static uint32_t store_in_spare_row(const poser *p, uint32_t i, const body_state *state)
{
    rsv_world *world = p->world;
    bvh_pose_batch *queue = rsv_pose_queue(world);
    queue->posings[0] =
        (bvh_posing){&world->spare_state->pose, NULL, world->spare_bones, queue->spare_slot, 0};
    queue->count = 1;
    queue->roots = &state->pose.root;
    queue->has_valid_roots = true;
    queue->source = plain_bones(p, i);
    queue->bone_stride = p->source.bone_stride;
    queue->to_draft = (const char *)state - (const char *)world->spare_state;
    return world->kernels->pose_characters(queue) ? queue->posings[0].bad_bone : NO_INDEX;
}

static void give_to_state(poser *p, uint32_t i, const body_record *body, const snapshot *held)
{
    const body_state *state = snapshot_state(p->world, held, body->slot);
    const bvh_hitbox_set *set = state->pose.set;
    if (!has_bones_enough(p, i, set) ||
        (p->source.layout && !convert_to_spare_row(p, i, set, &state->pose.root,
                                                   state_extras(p->world, held, state)->scale)))
        return;
    const uint32_t bad_bone = p->source.layout ? NO_INDEX : store_in_spare_row(p, i, state);
    if (bad_bone != NO_INDEX) {
        refuse_bone(p, i, bad_bone);
        return;
    }
    const bounds_breach breach = rsv_demand_take_bones(p->world, body, held);
    if (breach.hitbox != NO_INDEX)
        rsv_error_set(refuse(p, i, RSV_OUT_OF_BOUNDS), RSV_OUT_OF_BOUNDS,
                      "pose %u: hitbox %u leaves the bounds that tick %u was given", i,
                      breach.hitbox, breach.tick);
}

static void give_one(poser *p, uint32_t i, uint32_t tick)
{
    const body_record *body = world_find(p->world, p->batch->bodies[i]);
    const snapshot *held = rsv_demand_snapshot(p->world, tick);
    if (!body)
        rsv_error_set(refuse(p, i, RSV_STALE_ID), RSV_STALE_ID,
                      "pose %u: its body is not in this world", i);
    else if (!held || held->number < body->born || held->number >= body->died)
        rsv_error_set(refuse(p, i, RSV_BAD_TICK), RSV_BAD_TICK,
                      "pose %u: the history has no tick %u with its body", i, tick);
    else if (body->geometry != GEOMETRY_HITBOXES ||
             snapshot_state(p->world, held, body->slot)->bones == BONES_POSED)
        rsv_error_set(refuse(p, i, RSV_BAD_ARGUMENT), RSV_BAD_ARGUMENT,
                      "pose %u: its body has no bones on demand at tick %u", i, tick);
    else
        give_to_state(p, i, body, held);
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

/* `p` has its world and its batch. */
static rsv_status begin(poser *p, rsv_error *error)
{
    const rsv_pose_batch *batch = p->batch;
    const rsv_world *world = p->world;
    TRY(CHECK_GIVEN(world, error));
    TRY(CHECK_ARRAY(batch->bodies, batch->count, error));
    TRY(rsv_bone_source_open(batch, &p->source, error));
    if (has_matrices_for_transforms(p->world, batch, &p->source))
        return rsv_error_set(error, RSV_BAD_ARGUMENT,
                             "bones are matrices, not rsv_transforms: give them as engine_bones, "
                             "with a bone_format");
    if (!p->source.first)
        p->source.count = RSV_MAX_BONES;
    p->error = error;
    for (uint32_t i = 0; batch->statuses && i < batch->count; i++)
        batch->statuses[i] = RSV_OK;
    return RSV_OK;
}

rsv_status rsv_world_pose(rsv_world *world, const rsv_pose_batch *batch, rsv_error *error)
{
    rsv_pose_batch room;
    TRY(ACCEPT_DESCRIPTOR(rsv_pose_batch, batch, &room, error));
    TRY(CHECK_ARRAY(batch->roots, batch->count, error));
    if (batch->bounds && (batch->bones || batch->engine_bones))
        return rsv_error_set(error, RSV_BAD_ARGUMENT, "give bones or bounds, not both");
    poser p = {.world = world, .batch = batch};
    TRY(begin(&p, error));
    const uint64_t float_mode = rsv_float_mode_enter();
    pose_all(&p);
    rsv_float_mode_leave(float_mode);
    return p.status;
}

rsv_status rsv_world_give_bones(rsv_world *world, const rsv_pose_batch *batch,
                                const uint32_t *ticks, rsv_error *error)
{
    rsv_pose_batch room;
    TRY(ACCEPT_DESCRIPTOR(rsv_pose_batch, batch, &room, error));
    TRY(CHECK_ARRAY(ticks, batch->count, error));
    if (!batch->engine_bones)
        TRY(CHECK_ARRAY(batch->bones, batch->count, error));
    poser p = {.world = world, .batch = batch};
    TRY(begin(&p, error));
    const uint64_t float_mode = rsv_float_mode_enter();
    for (uint32_t i = 0; i < batch->count; i++) {
        if (i + 1 < batch->count)
            rsv_demand_prefetch(world, batch->bodies[i + 1], ticks[i + 1]);
        give_one(&p, i, ticks[i]);
    }
    rsv_float_mode_leave(float_mode);
    return p.status;
}
