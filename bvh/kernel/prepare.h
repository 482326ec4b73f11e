/* Setting rays up, eight at a time. */
#ifndef RSV_BVH_KERNEL_PREPARE_H
#define RSV_BVH_KERNEL_PREPARE_H

#include "bvh/kernel/kernels.h"
#include "bvh/kernel/rows.h"

/* Keeps inverses finite, so that no box test makes a NaN. Over any allowed distance it bends a ray
 * by far less than the padding. */
#define LEAST_SLOPE 0x1p-50f

/* Turns the axes round so that x comes last, or else y, or else z. */
BVH_INLINE v8 turn_axes(v8 v, m8 x_last, m8 y_last)
{
    return v8_select(x_last, (v8){v.y, v.z, v.x}, v8_select(y_last, (v8){v.z, v.x, v.y}, v));
}

/* A sheared ray's `rows`, in each lane. */
BVH_INLINE f8 leaf_rows(uint8_t first, uint8_t second, uint8_t last)
{
    enum { ROW = BVH_LEAF_CORNERS * sizeof(float) };
    const uint8_t rows[4] = {(uint8_t)(first * ROW), (uint8_t)(second * ROW),
                             (uint8_t)(last * ROW)};
    uint32_t word;
    memcpy(&word, rows, sizeof word);
    return f8_of_bits(i8_all(word));
}

/* Boxes are tested against a box about `center` that moves along each ray. Half its size is
 * `swell`, in the rays' frame. */
BVH_INLINE void prepare_eight(bvh_rays *rays, size_t first, v8 origin, v8 direction, v8 center,
                              v8 swell)
{
    const f8 from[3] = {center.x, center.y, center.z}, swells[3] = {swell.x, swell.y, swell.z};
    const f8 way[3] = {direction.x, direction.y, direction.z};
    const f8 longest = v8_largest(direction), least = f8_mul(longest, f8_all(LEAST_SLOPE));
    const f8 padding =
        f8_rough_mul_add(v8_largest(origin), f8_all(BVH_PADDING), f8_all(BVH_LEAST_PADDING));
    const f8 start = f8_load(rays->start + first), end = f8_load(rays->end + first);
    f8 inverse[3];
    for (int axis = 0; axis < 3; axis++) {
        const f8 size = f8_div(f8_all(1), f8_max(f8_abs(way[axis]), least));
        inverse[axis] = f8_times_sign(size, way[axis]);
        f8_store(rays->inverse[axis] + first, inverse[axis]);
        f8_store(rays->offset[axis] + first,
                 f8_negate(f8_rough_mul_add(from[axis], inverse[axis], start)));
        f8_store(rays->padding[axis] + first,
                 f8_mul(f8_rough_mul_add(swells[axis], f8_all(1 + BVH_PADDING), padding), size));
    }
    f8_store(rays->limit + first, f8_sub(end, start));

    const m8 x_last = f8_at_most(longest, f8_abs(direction.x));
    const m8 y_last = f8_at_most(longest, f8_abs(direction.y));
    bvh_sheared_ray *sheared = &rays->records[first].sheared;
    const v8 turned = turn_axes(direction, x_last, y_last);
    v8_scatter(sheared, sizeof *rays->records, turn_axes(origin, x_last, y_last), turned.z);
    const f8 over_along = f8_select(x_last, inverse[0], f8_select(y_last, inverse[1], inverse[2]));
    const f8 rows = f8_select(x_last, leaf_rows(1, 2, 0),
                              f8_select(y_last, leaf_rows(2, 0, 1), leaf_rows(0, 1, 2)));
    v8_scatter(sheared->shear, sizeof *rays->records,
               (v8){f8_mul(turned.x, over_along), f8_mul(turned.y, over_along), rows}, end);
}

/* Widens eight rays, and moves their starts back, to cover those from `other`. Returns the bits, of
 * those `wanted`, for which that is worth it; the rest stay as they are. */
BVH_INLINE uint32_t escort_eight(bvh_rays *rays, size_t first, size_t other, uint32_t wanted,
                                 float most_swell, v8 *center, v8 *swell)
{
    const f8 zero = f8_all(0), half = f8_all(0.5f);
    const v8 way = rays_load(rays->direction, first), none = {zero, zero, zero};
    const v8 from = v8_sub(rays_load(rays->origin, other), *center);
    const v8 to =
        v8_rough_along(from, rays_load(rays->direction, other), f8_load(rays->end + other));
    const f8 from_along = f8_min(v8_rough_dot(from, way), zero);
    const f8 to_along = f8_min(v8_rough_dot(to, way), zero), start = f8_min(from_along, to_along);
    const v8 from_aside = v8_sub(from, v8_scale(way, from_along));
    const v8 to_aside = v8_sub(to, v8_scale(way, to_along));
    const v8 lower = v8_min(v8_min(from_aside, to_aside), none);
    const v8 upper = v8_max(v8_max(from_aside, to_aside), none);
    const f8 rounding = f8_mul(start, f8_all(-2 * BVH_PADDING));
    const v8 wider = v8_rough_along((v8){rounding, rounding, rounding}, v8_sub(upper, lower),
                                    f8_all(0.5f + BVH_PADDING));
    const m8 escorts =
        m8_and(m8_of_bits(wanted), f8_at_most(v8_largest(wider), f8_all(most_swell)));
    *center = v8_select(escorts, v8_rough_along(*center, v8_add(lower, upper), half), *center);
    *swell = v8_select(escorts, wider, *swell);
    f8_store(rays->start + first, f8_select(escorts, start, zero));
    f8_store(rays->escort_limit + first, f8_select(escorts, f8_abs(start), f8_all(-1)));
    return m8_bits(escorts);
}

/* Goes backward, so that escorts come before those that they escort. */
static float KERNEL(start_rays)(bvh_rays *rays, const bvh_ray_set *set, const bvh_start *start)
{
    const uint32_t offset = start->escort_offset;
    uint8_t escorted[BVH_RAY_SLOTS / 8] = {0};
    f8 largest = f8_all(0);
    size_t in_mesh = 0, in_bodies = 0;
    for (uint32_t group = set->group_count; group-- > 0;) {
        const uint32_t first = 8 * group, live = set->groups[group] & ~(uint32_t)escorted[group];
        if (!set->groups[group])
            continue;
        const v8 origin = rays_load(rays->origin, first);
        const f8 radius = f8_load(rays->radius + first);
        v8 center = origin,
           swell = start->has_shapes ? rays_load(rays->swell, first) : (v8){radius, radius, radius};
        f8_store(rays->escort_limit + first, f8_all(-1));
        if (offset > 0 && first >= offset)
            escorted[group - offset / 8] = (uint8_t)escort_eight(
                rays, first, first - offset, live & set->groups[group - offset / 8],
                start->most_swell, &center, &swell);
        largest = f8_max(v8_largest(origin), largest);
        const v8 direction = rays_load(rays->direction, first);
        prepare_eight(rays, first, origin, direction, center, swell);
        const i8 entries = i8_load(rays->entries + first);
        if (!start->mesh || m8_bits(i8_greater(i8_down(entries, 1), i8_all(0))))
            lines_scatter(
                &rays->records[first].line, sizeof *rays->records,
                (eight_lines){origin, direction, radius, f8_load(rays->fraction + first)});
        if (!live)
            continue;

        const i8 keys = i8_add(i8_all(first), i8_lanes());
        const i8 own = i8_and(entries, i8_all(~(uint32_t)BVH_ENTRY_BITS));
        const uint32_t with_own = m8_bits(i8_greater(i8_down(own, 1), i8_all(0)));
        if (start->mesh)
            in_mesh = pairs_append(start->mesh, in_mesh, live & i8_top_bits(i8_up(entries, 31)),
                                   i8_all(0), keys);
        in_bodies = pairs_append(start->bodies, in_bodies, live & with_own, own, keys);
        in_bodies = pairs_append(start->bodies, in_bodies, live & i8_top_bits(i8_up(entries, 30)),
                                 i8_all(start->shared), keys);
    }
    if (start->mesh)
        start->mesh->count = in_mesh;
    start->bodies->count = in_bodies;
    return f8_greatest_lane(largest);
}

BVH_INLINE eight_lines lines_in_frames(eight_lines lines, t8 frames)
{
    const q8 back = {frames.rotation.axis, f8_negate(frames.rotation.w)};
    lines.origin = q8_rotate(back, v8_sub(lines.origin, frames.position));
    lines.direction = q8_rotate(back, lines.direction);
    return lines;
}

/* Turns eight pairs' rays into their bodies' frames, before any scale. The pairs are `stride` bytes
 * apart. */
BVH_INLINE eight_lines localise(const bvh_body_pair *pairs, size_t stride)
{
    static_assert(offsetof(bvh_pose, root.position) == 0, "a pose starts with its root");
    const size_t rotation = offsetof(bvh_pose, root.rotation);
    const t8 before = t8_gather(pointers_gather(&pairs->from, stride).at, rotation);
    const eight_lines lines =
        lines_gather(pointers_gather(&pairs->ray, stride).at, offsetof(bvh_ray_record, line));
    const t8 after = t8_gather(pointers_gather(&pairs->to, stride).at, rotation);
    return lines_in_frames(lines, t8_blend(before, after, lines.fraction));
}

/* Fills the last group of eight up with the first pair. */
BVH_INLINE void repeat_first_pair(bvh_body_pair *pairs, size_t stride, size_t count)
{
    for (size_t i = count; i % 8 != 0; i++)
        *(bvh_body_pair *)((char *)pairs + i * stride) = *pairs;
}

static void KERNEL(enter_instances)(bvh_rays *rays, bvh_body_pair *pairs, size_t count,
                                    size_t first, bool has_shapes)
{
    repeat_first_pair(pairs, sizeof *pairs, count);
    for (size_t done = 0; done < count; done += 8, first += 8) {
        const eight_lines local = localise(pairs + done, sizeof *pairs);
        const v8 scale = rays_load(rays->scale, first);
        const v8 origin = v8_div(local.origin, scale);
        const v8 direction = v8_div(local.direction, scale);
        const f8 radius = f8_load(rays->radius + first);
        rays_store(rays->origin, first, origin);
        rays_store(rays->direction, first, direction);
        const v8 swell =
            v8_div(has_shapes ? rays_load(rays->swell, first) : v8_splat(radius), v8_abs(scale));
        prepare_eight(rays, first, origin, direction, origin, swell);
        if (has_shapes) {
            rays_store(rays->fine, first,
                       v8_div(v8_splat(f8_load(rays->fine[0] + first)), v8_abs(scale)));
        }
    }
}

#endif
