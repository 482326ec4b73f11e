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
    const f8 start = f8_load(rays->start + first);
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
    f8_store(rays->limit + first, f8_sub(f8_load(rays->end + first), start));

    const m8 x_last = f8_at_most(longest, f8_abs(direction.x));
    const m8 y_last = f8_at_most(longest, f8_abs(direction.y));
    const v8 turned = turn_axes(direction, x_last, y_last);
    const f8 over_along = turn_axes((v8){inverse[0], inverse[1], inverse[2]}, x_last, y_last).z;
    const f8 rows = f8_select(x_last, leaf_rows(1, 2, 0),
                              f8_select(y_last, leaf_rows(2, 0, 1), leaf_rows(0, 1, 2)));
    bvh_sheared_ray *sheared = &rays->sheared[first];
    v8_scatter(sheared, sizeof *sheared, turn_axes(origin, x_last, y_last), turned.z);
    v8_scatter(sheared->shear, sizeof *sheared,
               (v8){f8_mul(turned.x, over_along), f8_mul(turned.y, over_along), rows}, rows);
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
        v8 center = origin, swell = {radius, radius, radius};
        f8_store(rays->escort_limit + first, f8_all(-1));
        if (offset > 0 && first >= offset)
            escorted[group - offset / 8] = (uint8_t)escort_eight(
                rays, first, first - offset, live & set->groups[group - offset / 8],
                start->most_swell, &center, &swell);
        largest = f8_max(v8_largest(origin), largest);
        prepare_eight(rays, first, origin, rays_load(rays->direction, first), center, swell);
        if (!live)
            continue;

        const i8 entries = i8_load(rays->entries + first), keys = i8_add(i8_all(first), i8_lanes());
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

static bvh_round KERNEL(share_leaves)(const bvh_rays *rays, bvh_round leaves,
                                      uint32_t escort_offset, bvh_workspace *work)
{
    size_t count = 0;
    for (size_t i = 0; i < leaves.count; i += 8) {
        const i8 links = i8_load(leaves.links + i), keys = i8_load(leaves.keys + i);
        const uint32_t live = bits_for(leaves.count - i);
        const uint32_t shared = live & keys_within(leaves.keys + i, rays->escort_limit);
        i8_store(work->shared_links + count, links);
        i8_store(work->shared_keys + count, keys);
        count += bits_count(live);
        i8_compress(work->shared_links + count, links, shared);
        i8_compress(work->shared_keys + count,
                    i8_add(i8_join(i8_all(0), keys), i8_all(0 - escort_offset)), shared);
        count += bits_count(shared);
    }
    /* Prefetches look past the end, and must find rays there. */
    i8_store(work->shared_keys + count, i8_all(0));
    return (bvh_round){work->shared_links, work->shared_keys, count};
}

/* Eight pairs' rays in their bodies' frames, before any scale. */
typedef struct local_rays {
    v8 origin, direction;
    f8 fraction, radius;
} local_rays;

BVH_INLINE local_rays localise(const bvh_rays *rays, const bvh_body_pair *const pairs[8])
{
    const void *from[8], *to[8], *fractions[8];
    uint32_t slots[8];
    for (int i = 0; i < 8; i++) {
        from[i] = pairs[i]->from;
        to[i] = pairs[i]->to;
        fractions[i] = &pairs[i]->set;
        slots[i] = pairs[i]->ray;
    }
    static_assert(offsetof(bvh_body_pair, fraction) - offsetof(bvh_body_pair, set) == 8, "lane z");
    const f8 fraction = v8_gather(fractions, 0, NULL).z;
    const size_t position = offsetof(bvh_pose, root.position);
    const size_t rotation = offsetof(bvh_pose, root.rotation);
    const v8 root =
        v8_lerp(v8_gather(from, position, NULL), v8_gather(to, position, NULL), fraction);
    q8 back = q8_blend(q8_gather(from, rotation), q8_gather(to, rotation), fraction);
    back.w = f8_negate(back.w);
    return (local_rays){q8_rotate(back, v8_sub(rays_pick(rays->origin, slots), root)),
                        q8_rotate(back, rays_pick(rays->direction, slots)), fraction,
                        f8_pick(rays->radius, slots)};
}

BVH_INLINE v8 v8_divide(v8 a, v8 b)
{
    return (v8){f8_div(a.x, b.x), f8_div(a.y, b.y), f8_div(a.z, b.z)};
}

static void KERNEL(enter_instances)(bvh_rays *rays, const bvh_body_pair *pairs, size_t count,
                                    size_t first)
{
    for (size_t done = 0; done < count; done += 8, first += 8) {
        const bvh_body_pair *eight[8];
        for (size_t i = 0; i < 8; i++)
            eight[i] = &pairs[done + i < count ? done + i : count - 1];
        const local_rays local = localise(rays, eight);
        const v8 scale = rays_load(rays->scale, first);
        const v8 origin = v8_divide(local.origin, scale);
        const v8 direction = v8_divide(local.direction, scale);
        const f8 radius = f8_load(rays->radius + first);
        rays_store(rays->origin, first, origin);
        rays_store(rays->direction, first, direction);
        prepare_eight(rays, first, origin, direction, origin,
                      v8_divide((v8){radius, radius, radius}, v8_abs(scale)));
    }
}

#endif
