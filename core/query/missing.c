#include "core/query/missing.h"

#include "bvh/shape/hitbox.h"
#include "core/world/demand.h"

static void note_missing(missing_poses *missing, rsv_body_id body, uint32_t tick)
{
    enum { ENTRIES = sizeof missing->table / sizeof *missing->table };
    uint32_t entry = (body.index * 0x9e3779b1u + tick * 0x85ebca6bu) >> 16;
    for (;; entry++) {
        const uint32_t place = missing->table[entry %= ENTRIES];
        if (place >= missing->count || missing->list[place].entry != entry)
            break;
        if (missing->list[place].tick == tick && rsv_body_id_equal(missing->list[place].body, body))
            return;
    }
    if (missing->count == MOST_MISSING)
        return;
    missing->table[entry] = (uint16_t)missing->count;
    missing->list[missing->count].body = body;
    missing->list[missing->count].tick = tick;
    missing->list[missing->count++].entry = entry;
}

void rsv_need_bones(tracer *t, uint32_t *flags, const rewound_time *when, const body_state *from,
                    const body_state *to)
{
    *flags |= bone_flags(from, to);
    if (from->bones == BONES_MISSING)
        note_missing(&t->missing, world_id(t->world, from->pose.body), when->from->tick);
    if (to->bones == BONES_MISSING && to != from)
        note_missing(&t->missing, world_id(t->world, from->pose.body), when->to->tick);
}

static bool reaches_bounds(const tracer *t, const altered_ray *ray, const rewound_time *when,
                           const body_state *from, const body_state *to)
{
    const bvh_ray_line *line = &ray->record.line;
    const rsv_transform root = rsv_transform_blend(from->pose.root, to->pose.root, when->fraction);
    const rsv_vec3 origin = rsv_transform_point_inverse(
        root, (rsv_vec3){line->origin[0], line->origin[1], line->origin[2]});
    const rsv_vec3 direction = rsv_quat_rotate_inverse(
        root.rotation, (rsv_vec3){line->direction[0], line->direction[1], line->direction[2]});
    rsv_hitbox bounds = rsv_demand_bounds(t->world, when, from, to);
    const float rounding = vec3_largest(origin) * 0x1p-20f;
    bounds.half = rsv_vec3_add(bounds.half, (rsv_vec3){rounding, rounding, rounding});
    if (ray->record.sheared.end == 0)
        return rsv_bvh_hitbox_nearest(&bounds, origin).distance <= line->radius;
    const float distance = rsv_bvh_box_contact(&bounds, origin, direction, line->radius).distance;
    return distance <= ray->record.sheared.end && distance < INFINITY;
}

bool rsv_check_bones(tracer *t, const altered_ray *ray, const rewound_time *when,
                     const body_state *from, const body_state *to)
{
    const uint32_t flags = bone_flags(from, to);
    if (t->only_asks) {
        if (flags && reaches_bounds(t, ray, when, from, to))
            rsv_need_bones(t, t->scopes[ray->ray]->flags, when, from, to);
        return false;
    }
    if (flags && t->scopes[ray->ray]->flags)
        wave_add(&t->in_doubt, ray->ray);
    return !(flags & RSV_RESULT_BONES_MISSING);
}
