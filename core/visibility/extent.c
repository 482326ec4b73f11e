#include "core/visibility/extent.h"

#include "bvh/shape/hitbox.h"

static rounded_box part_of_hitbox(const rsv_hitbox *hitbox)
{
    rounded_box part = {.center = hitbox_center(hitbox)};
    if (hitbox->shape != RSV_SHAPE_BOX) {
        part.radius = hitbox->radius;
        part.axis_count = hitbox->shape == RSV_SHAPE_CAPSULE;
        part.axes[0] = rsv_vec3_sub(hitbox->b, part.center);
        return part;
    }
    const rsv_vec3 half = hitbox->half;
    const rsv_vec3 axes[3] = {{half.x, 0, 0}, {0, half.y, 0}, {0, 0, half.z}};
    const uint32_t longest = half.x == vec3_largest(half) ? 0 : half.y >= half.z ? 1 : 2;
    for (; part.axis_count < 3; part.axis_count++)
        part.axes[part.axis_count] =
            rsv_quat_rotate(hitbox->rotation, axes[(longest + part.axis_count) % 3]);
    return part;
}

void rsv_extent_of_body(const rsv_world *world, const body_record *body, const rewound_time *when,
                        body_extent *extent)
{
    const body_state *from, *to;
    extent->count = 0;
    if (!body_states_at(world, body, when, &from, &to))
        return;
    const rsv_transform root = rsv_transform_blend(from->pose.root, to->pose.root, when->fraction);
    for (uint32_t i = 0; i < from->pose.set->hitbox_count; i++) {
        const rsv_hitbox local = rsv_bvh_pose_hitbox(&from->pose, &to->pose, when->fraction, i);
        const rsv_hitbox placed = rsv_bvh_hitbox_moved(&local, root);
        extent->parts[extent->count++] = part_of_hitbox(&placed);
    }
}

float rsv_extent_bound(const body_extent *extent, rsv_vec3 *center)
{
    const rounded_box *first = extent->parts, *end = first + extent->count;
    rsv_vec3 sum = {0, 0, 0};
    for (const rounded_box *part = first; part < end; part++)
        sum = rsv_vec3_add(sum, rsv_vec3_sub(part->center, first->center));
    *center = rsv_vec3_along(first->center, sum, 1 / (float)extent->count);
    float radius = 0;
    for (const rounded_box *part = first; part < end; part++) {
        float squared = 0;
        for (uint32_t k = 0; k < part->axis_count; k++)
            squared += rsv_vec3_dot(part->axes[k], part->axes[k]);
        radius = greatest(rsv_vec3_distance(part->center, *center) + sqrtf(squared) + part->radius,
                          radius);
    }
    return radius;
}
