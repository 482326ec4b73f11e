#include "core/visibility/extent.h"

#include "bvh/shape/hitbox.h"
#include "core/world/demand.h"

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

static void add_part(body_extent *extent, rsv_hitbox local, float scale, rsv_transform root)
{
    const rsv_hitbox scaled = hitbox_scaled(local, scale),
                     placed = rsv_bvh_hitbox_moved(&scaled, root);
    extent->parts[extent->count++] = part_of_hitbox(&placed);
}

void rsv_extent_of_body(const rsv_world *world, const body_record *body, const rewound_time *when,
                        body_extent *extent)
{
    const body_state *from, *to;
    extent->count = 0;
    if (!body_states_at(world, body, when, &from, &to))
        return;
    const rsv_transform root = rsv_transform_blend(from->pose.root, to->pose.root, when->fraction);
    const body_extras *extras = state_extras(world, when->from, from);
    /* Its bounds serve whether its bones were given or not, so that no shot changes who is seen. */
    if (from->bones != BONES_POSED || to->bones != BONES_POSED) {
        add_part(extent, rsv_demand_bounds(world, when, from, to), extras->scale, root);
        return;
    }
    /* A hitbox that blocks nothing may still be drawn, so disabled ones count too. */
    for (uint32_t i = 0; i < from->pose.set->hitbox_count; i++)
        add_part(extent, rsv_bvh_pose_hitbox(&from->pose, &to->pose, when->fraction, i),
                 extras->scale, root);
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
