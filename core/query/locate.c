/* Where a body and its hitboxes were. */
#include "core/query/locate.h"

#include "bvh/shape/hitbox.h"
#include "core/base/sized.h"
#include "core/query/missing.h"
#include "core/query/scratch.h"
#include "core/world/demand.h"

static rsv_vec3 middle_of_mesh(const body_record *body)
{
    float twice[4];
    quad_store(twice, box_twice_center(&body->mesh->bounds));
    const rsv_vec3 s = rsv_vec3_scale(body->scale, 0.5f);
    return (rsv_vec3){twice[0] * s.x, twice[1] * s.y, twice[2] * s.z};
}

static rsv_vec3 middle_of_hitboxes(const bvh_pose *from, const bvh_pose *to, float fraction)
{
    const bvh_hitbox_set *set = from->set;
    rsv_vec3 sum = {0, 0, 0};
    for (uint32_t i = 0; i < set->hitbox_count; i++) {
        rsv_transform before = rsv_bvh_pose_bone(from, i),
                      after = rsv_bvh_pose_later_bone(from, to, i);
        sum = rsv_vec3_add(sum, rsv_transform_point(rsv_transform_blend(before, after, fraction),
                                                    hitbox_center(&set->hitboxes[i])));
    }
    return rsv_vec3_scale(sum, 1 / (float)set->hitbox_count);
}

bool rsv_locate_middle(const rsv_world *world, const body_record *body, const rewound_time *when,
                       rsv_vec3 *middle)
{
    const body_state *from, *to;
    if (!body_states_at(world, body, when, &from, &to))
        return false;
    rsv_vec3 local;
    if (body->geometry == GEOMETRY_MESH)
        local = middle_of_mesh(body);
    else if (bone_flags(from, to) & RSV_RESULT_BONES_MISSING)
        local = rsv_demand_bounds(world, when, from, to).center;
    else
        local = middle_of_hitboxes(&from->pose, &to->pose, when->fraction);
    *middle =
        rsv_transform_point(rsv_transform_blend(from->pose.root, to->pose.root, when->fraction),
                            rsv_vec3_scale(local, state_extras(world, when->from, from)->scale));
    return true;
}

static void locate_one(const rsv_world *world, const rsv_locate_batch *batch, size_t i,
                       rsv_location *location)
{
    const body_record *body = world_find(world, batch->bodies[i]);
    const rsv_time time = batch->times ? batch->times[i] : rsv_world_now(world);
    if (!body || !time_is_valid(time)) {
        *location = (rsv_location){.status = body ? RSV_BAD_NUMBER : RSV_STALE_ID};
        return;
    }
    rewound_time when;
    const body_state *from, *to;
    *location = (rsv_location){.time = time};
    location->flags = world_rewind(world, &location->time, &when) ? RSV_RESULT_CLAMPED : 0;
    if (!body_states_at(world, body, &when, &from, &to))
        return;
    const rsv_transform root = rsv_transform_blend(from->pose.root, to->pose.root, when.fraction);
    const body_extras *extras = state_extras(world, when.from, from);
    location->present = 1;
    location->carrier = extras->carrier;
    location->layers = from->layers;
    location->root = (rsv_transform){root.position, rsv_quat_unit(root.rotation)};
    if (batch->flags & RSV_LOCATE_ROOT_ONLY)
        return;
    rsv_locate_middle(world, body, &when, &location->middle);
    location->flags |= bone_flags(from, to);
    if (body->geometry != GEOMETRY_HITBOXES || !batch->hitboxes ||
        (location->flags & RSV_RESULT_BONES_MISSING))
        return;

    location->hitbox_count = from->pose.set->hitbox_count;
    if (location->hitbox_count > batch->max_hitboxes) {
        location->hitbox_count = batch->max_hitboxes;
        location->flags |= RSV_RESULT_TRUNCATED;
    }
    for (uint32_t k = 0; k < location->hitbox_count; k++) {
        const rsv_hitbox local = hitbox_scaled(
            rsv_bvh_pose_hitbox(&from->pose, &to->pose, when.fraction, k), extras->scale);
        rsv_hitbox moved = rsv_bvh_hitbox_moved(&local, root);
        moved.shape = extras_disable(extras, k) ? RSV_SHAPE_NONE : moved.shape;
        SIZED_WRITE(rsv_hitbox, batch->hitboxes, batch->hitbox_size, i * batch->max_hitboxes + k,
                    &moved);
    }
}

rsv_status rsv_locate(const rsv_world *world, const rsv_locate_batch *batch, rsv_error *error)
{
    rsv_locate_batch batch_room;
    TRY(ACCEPT_DESCRIPTOR(rsv_locate_batch, batch, &batch_room, error));
    TRY(CHECK_ARRAY(batch->bodies, batch->count, error));
    TRY(CHECK_RECORDS(rsv_location, batch->locations, batch->location_size, batch->count, error));
    TRY(CHECK_SIZE(rsv_hitbox, batch->hitbox_size, error));
    if (batch->flags & ~(uint32_t)RSV_LOCATE_ROOT_ONLY)
        return rsv_error_set(error, RSV_BAD_ARGUMENT, "rsv_locate_batch.flags has an unknown bit");
    TRY(rsv_batch_check_world(world, error));
    uint64_t float_mode = rsv_float_mode_enter();
    for (size_t i = 0; i < batch->count; i++) {
        rsv_location room,
            *location = SIZED_STAGE(rsv_location, batch->locations, batch->location_size, i, &room);
        locate_one(world, batch, i, location);
        SIZED_FLUSH(rsv_location, batch->locations, batch->location_size, i, location);
    }
    rsv_float_mode_leave(float_mode);
    return RSV_OK;
}
