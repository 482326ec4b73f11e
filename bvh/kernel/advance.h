/* A swept capsule or box against eight boxes or eight capsules, by conservative advancement: each
 * step goes to a plane that parts the two. Any such plane is a fair one, so nearest points need
 * only be guessed, and after any step the distance is no more than the true one. */
#ifndef RSV_BVH_KERNEL_ADVANCE_H
#define RSV_BVH_KERNEL_ADVANCE_H

#include "bvh/kernel/boxes.h"
#include "bvh/shape/rough.h"

/* No less than the length, even if its square is too small for a float. */
BVH_INLINE f8 rough_length(v8 v)
{
    return f8_sqrt(f8_add(v8_rough_dot(v, v), f8_all(0x1p-120f)));
}

/* How far a shape's core reaches along an axis, in its lengths. */
BVH_INLINE f8 core_extent(const bvh_rough_shape *shape, v8 axis)
{
    f8 extent = f8_abs(v8_rough_dot(v8_of(shape->spans[0]), axis));
    for (uint32_t i = 1; i < shape->span_count; i++)
        extent = f8_add(extent, f8_abs(v8_rough_dot(v8_of(shape->spans[i]), axis)));
    return extent;
}

/* From the nearest point of the core. */
BVH_INLINE v8 beyond_core(const bvh_rough_shape *shape, v8 point)
{
    for (uint32_t i = 0; i < shape->span_count; i++) {
        const v8 span = v8_of(shape->spans[i]);
        const f8 back = f8_all(-1 / (rsv_vec3_dot(shape->spans[i], shape->spans[i]) + 0x1p-120f));
        point = v8_rough_along(point, span,
                               f8_clamp(f8_mul(v8_rough_dot(point, span), back), f8_all(1)));
    }
    return point;
}

/* Boxes along the axes, or else capsules. */
typedef struct obstacles {
    bool are_boxes;
    v8 center; /* from the ray's origin */
    v8 half;   /* of the size, or of the axis */
    f8 radius;
} obstacles;

BVH_INLINE f8 padded_radius(const bvh_rough_shape *shape, const obstacles *eight)
{
    const f8 size = f8_add(v8_largest(eight->center), v8_largest(eight->half));
    return f8_rough_mul_add(f8_add(size, eight->radius), f8_all(2 * BVH_PADDING),
                            f8_add(eight->radius, f8_all(shape->radius)));
}

/* The point of each core that is nearest to one at `-away`. Both are from its centre. */
BVH_INLINE v8 obstacle_nearest(const obstacles *eight, v8 away)
{
    const v8 half = eight->half;
    if (eight->are_boxes)
        return (v8){f8_clamp(f8_negate(away.x), half.x), f8_clamp(f8_negate(away.y), half.y),
                    f8_clamp(f8_negate(away.z), half.z)};
    const f8 back = f8_div(f8_all(-1), f8_add(v8_rough_dot(half, half), f8_all(0x1p-120f)));
    return v8_scale(half, f8_clamp(f8_mul(v8_rough_dot(away, half), back), f8_all(1)));
}

/* Moves `distance` on toward the obstacles of `bits`, and returns those that may be met. */
BVH_INLINE uint32_t advance_shape(const bvh_rough_shape *shape, rsv_vec3 direction, float reach,
                                  const obstacles *eight, uint32_t bits, f8 *distance)
{
    enum { MOST_STEPS = 2 };
    const v8 way = v8_of(direction);
    const f8 zero = f8_all(0), radius = padded_radius(shape, eight);
    v8 point = {zero, zero, zero};
    for (int step = 0; step < MOST_STEPS; step++) {
        const v8 center = v8_rough_along(eight->center, way, f8_negate(*distance));
        point = obstacle_nearest(eight, v8_sub(beyond_core(shape, v8_add(center, point)), point));
        const v8 normal = beyond_core(shape, v8_add(center, point));
        const f8 length = rough_length(normal);
        const f8 behind = eight->are_boxes ? v8_rough_dot(v8_abs(normal), eight->half)
                                           : f8_abs(v8_rough_dot(normal, eight->half));
        const f8 gap = f8_sub(f8_sub(v8_rough_dot(normal, center), behind),
                              f8_rough_mul_add(radius, length, core_extent(shape, normal)));
        const f8 speed = f8_rough_mul_add(length, f8_all(BVH_PADDING), v8_rough_dot(normal, way));
        const m8 apart = f8_less(zero, gap);
        *distance = f8_add(*distance, f8_select(apart, f8_div(gap, speed), zero));
        bits &= ~m8_bits(
            m8_or(m8_and(apart, f8_at_most(speed, zero)), f8_less(f8_all(reach), *distance)));
        if (!(bits & m8_bits(apart)))
            break;
    }
    return bits;
}

/* The bits of the boxes that are far smaller than an instance's shape. */
BVH_INLINE uint32_t fine_boxes(const bvh_rays *rays, size_t ray, boxes eight)
{
    const v8 fine = v8_of(rays_get(rays->fine, ray));
    const m8 across = m8_and(f8_less(eight.half[1], fine.y), f8_less(eight.half[2], fine.z));
    return m8_bits(m8_and(f8_less(f8_abs(eight.half[0]), fine.x), across));
}

/* Narrows what cross_boxes found for the box around an instance's shape, which for a slanted or a
 * large one holds much that it never comes near. That is worth it only for fine boxes. */
BVH_INLINE uint32_t narrow_boxes(const bvh_rays *rays, size_t ray, boxes eight, uint32_t bits,
                                 i8 *distance)
{
    if (!(bits & fine_boxes(rays, ray, eight)))
        return bits;
    const bvh_rough_shape *shape = rays->shape[ray];
    const v8 size = {eight.half[0], eight.half[1], eight.half[2]};
    const rsv_vec3 scale = rays_get(rays->scale, ray), way = rays_get(rays->direction, ray);
    const v8 half = v8_mul(size, v8_of(vec3_abs(scale)));
    rsv_vec3 from = rays_get(rays->origin, ray);
    if (eight.origin)
        from = rsv_vec3_sub(from, (rsv_vec3){eight.origin[0], eight.origin[1], eight.origin[2]});
    const v8 center = {eight.center[0], eight.center[1], eight.center[2]};
    const obstacles scaled = {true, v8_mul(v8_sub(center, v8_of(from)), v8_of(scale)), half,
                              f8_all(0)};
    f8 along = f8_of_bits(*distance);
    bits = advance_shape(shape, (rsv_vec3){way.x * scale.x, way.y * scale.y, way.z * scale.z},
                         rays->limit[ray], &scaled, bits, &along);
    *distance = f8_bits(along);
    return bits;
}

#endif
