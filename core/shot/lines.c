/* Compiled once for each instruction set, and works on eight lanes at a time. */
#include "core/shot/lines.h"

#include "bvh/kernel/rows.h"
#include "core/shot/spread.h"

/* Points that are no further apart than this give no direction. */
#define LEAST_SPAN 0x1p-50f

/* Where eight lanes take two registers, a volley of four shots or fewer needs only the first. With
 * that in both, the compiler does the arithmetic once. */
BVH_INLINE f8 lanes_in_use(f8 eight, bool are_few)
{
    return are_few ? f8_of_quads(f8_low(eight), f8_low(eight)) : eight;
}

BVH_INLINE v8 vectors_in_use(v8 eight, bool are_few)
{
    return (v8){lanes_in_use(eight.x, are_few), lanes_in_use(eight.y, are_few),
                lanes_in_use(eight.z, are_few)};
}

BVH_INLINE void gather_in_use(const void *const from[8], bool are_few, size_t offset, f8 four[4])
{
    f8_gather(from, offset, four);
    for (size_t k = 0; k < 4; k++)
        four[k] = lanes_in_use(four[k], are_few);
}

BVH_INLINE bool has_few_shots(const volley *v)
{
    return LANE_REGISTERS == 2 && v->count <= 4;
}

/* The unit direction from one point to another, or `otherwise` if they are the same. */
BVH_INLINE v8 way_between(v8 from, v8 to, v8 otherwise, f8 *distance)
{
    const v8 span = v8_sub(to, from);
    *distance = f8_sqrt(v8_dot(span, span));
    return v8_select(f8_less(f8_all(LEAST_SPAN), *distance),
                     v8_scale(span, f8_div(f8_all(1), *distance)), otherwise);
}

/* As ray_begin, but for the scopes and the entries. */
BVH_INLINE void begin_eight(tracer *t, size_t first, v8 origin, v8 direction, f8 reach)
{
    const f8 zero = f8_all(0), end = f8_add(reach, zero);
    rays_store(t->rays.origin, first, origin);
    rays_store(t->rays.direction, first, direction);
    f8_store(t->rays.start + first, zero);
    f8_store(t->rays.end + first, end);
    f8_store(t->rays.radius + first, zero);
    v8_scatter(&t->hits[first], sizeof *t->hits, (v8){f8_of_bits(i8_all(NO_INDEX)), end, zero},
               zero);
}

/* The fields of eight lanes' rules that the lines need. */
typedef struct rule_lanes {
    i8 switches;
    f8 range, weapon_reach, max_angle, target_tolerance;
} rule_lanes;

BVH_INLINE rule_lanes gather_rules(const volley *v, size_t first, bool are_few)
{
    const v8 head = vectors_in_use(
        v8_gather(v->rules + first, offsetof(rsv_shot_rules, switches), NULL), are_few);
    const v8 tail = vectors_in_use(
        v8_gather(v->rules + first, offsetof(rsv_shot_rules, max_angle), NULL), are_few);
    return (rule_lanes){f8_bits(head.x), head.y, head.z, tail.x, tail.y};
}

BVH_INLINE m8 has_switch(const rule_lanes *rules, uint32_t bit)
{
    return i8_greater(i8_and(rules->switches, i8_all(bit)), i8_all(0));
}

static void KERNEL(spread_aims)(volley *v, size_t first, uint32_t lanes)
{
    for (; lanes; lanes &= lanes - 1) {
        const size_t lane = first + bits_lowest(lanes), ray = camera_ray(v, lane);
        const rsv_shot *shot = v->shots[lane];
        rays_set(v->t->rays.direction, ray,
                 rsv_spread_turn(ray_direction(v->t, ray), shot->spread, shot->seed, shot->pellet));
    }
}

/* A sum is not below any of its parts, and keeps a NaN. */
BVH_INLINE f8 sum_of_sizes(v8 v)
{
    return f8_add(f8_add(f8_abs(v.x), f8_abs(v.y)), f8_abs(v.z));
}

BVH_INLINE void begin_sight(volley *v, lane_marks *marks, bool are_few)
{
    const f8 zero = f8_all(0);
    for (size_t first = 0; first < v->stride; first += 8) {
        const void *const *shots = v->shots + first;
        f8 a[4], b[4], c[4], spread[4];
        gather_in_use(shots, are_few, offsetof(rsv_shot, hand), a);
        gather_in_use(shots, are_few, offsetof(rsv_shot, muzzle.y), b);
        gather_in_use(shots, are_few, offsetof(rsv_shot, camera.z), c);
        gather_in_use(shots, are_few, offsetof(rsv_shot, spread), spread);
        const v8 hand = {a[0], a[1], a[2]}, muzzle = {a[3], b[0], b[1]};
        const v8 camera = {b[2], b[3], c[0]}, given_aim = {c[1], c[2], c[3]};
        const f8 size = f8_add(f8_add(sum_of_sizes(hand), sum_of_sizes(muzzle)),
                               f8_add(sum_of_sizes(camera), sum_of_sizes(given_aim)));
        const uint32_t live = v->live[first / 8];
        const uint32_t spreads =
            m8_bits(m8_and(f8_at_most(zero, spread[0]), f8_at_most(spread[0], f8_all(RSV_PI))));
        const uint32_t sound =
            spreads & m8_bits(m8_and(f8_at_most(size, f8_all(RSV_MAX_COORDINATE)),
                                     f8_less(zero, sum_of_sizes(given_aim))));
        const rule_lanes rules = gather_rules(v, first, are_few);
        marks->in_doubt[first / 8] = (uint8_t)(live & ~sound);
        marks->pellets[first / 8] =
            (uint8_t)(live & m8_bits(i8_greater(f8_bits(spread[1]), i8_all(0))));
        marks->with_hand[first / 8] = (uint8_t)m8_bits(has_switch(&rules, RSV_RULE_HAND_TRACE));

        begin_eight(v->t, camera_ray(v, first), camera, v8_unit(given_aim), rules.range);
        f8_store(v->crosshair_distances + first, f8_add(rules.range, zero));
        rays_store(v->t->rays.origin, weapon_ray(v, first), muzzle);
        const uint32_t to_spread = live & spreads & m8_bits(f8_less(zero, spread[0]));
        if (to_spread)
            KERNEL(spread_aims)(v, first, to_spread);

        f8 length;
        const v8 way = way_between(
            hand, muzzle,
            vectors_in_use(rays_load(v->t->rays.direction, camera_ray(v, first)), are_few),
            &length);
        /* It goes a hair past the muzzle, or a wall right there could slip between this trace and
         * the weapon's. */
        const f8 hair = f8_add(f8_mul(rules.target_tolerance, f8_all(1.0f / 16)),
                               f8_mul(length, f8_all(0x1p-20f)));
        const f8 reach = f8_select(f8_less(zero, length), f8_add(length, hair), zero);
        f8_store(v->hand_reaches + first, reach);
        begin_eight(v->t, first, hand, way, reach);
    }
}

/* The lanes, of those given, whose way to the target is further off the aim than their rules allow.
 */
static uint32_t KERNEL(too_steep)(const volley *v, size_t first, uint32_t lanes, v8 way, v8 aim)
{
    const v8 across = v8_cross(way, aim);
    alignas(32) float sines[8], cosines[8];
    f8_store(sines, f8_sqrt(v8_dot(across, across)));
    f8_store(cosines, v8_dot(way, aim));
    uint32_t steep = 0;
    for (; lanes; lanes &= lanes - 1) {
        const uint32_t i = bits_lowest(lanes);
        const rsv_shot_rules *rules = v->rules[first + i];
        steep |= (uint32_t)(rsv_atan2(sines[i], cosines[i]) > rules->max_angle) << i;
    }
    return steep;
}

BVH_INLINE f8 verdict_lanes(rsv_verdict verdict)
{
    return f8_of_bits(i8_all(verdict));
}

BVH_INLINE void write_lines(void *const results[8], v8 crosshair, v8 muzzle, v8 way)
{
    v8_scatter_to(results, offsetof(rsv_shot_result, crosshair), crosshair, muzzle.x);
    v8_scatter_to(results, offsetof(rsv_shot_result, origin.y), (v8){muzzle.y, muzzle.z, way.x},
                  way.y);
    v8_scatter_to(results, offsetof(rsv_shot_result, direction.z), (v8){way.z, muzzle.x, muzzle.y},
                  muzzle.z);
    v8_scatter_to(results, offsetof(rsv_shot_result, tracer_bend), muzzle, muzzle.z);
}

BVH_INLINE void begin_weapons(volley *v, uint8_t checks[VOLLEY_GROUPS], bool are_few)
{
    const bvh_rays *rays = &v->t->rays;
    const f8 zero = f8_all(0);
    for (size_t first = 0; first < v->stride; first += 8) {
        const rule_lanes rules = gather_rules(v, first, are_few);
        const v8 camera = vectors_in_use(rays_load(rays->origin, camera_ray(v, first)), are_few);
        const v8 aim = vectors_in_use(rays_load(rays->direction, camera_ray(v, first)), are_few);
        const v8 muzzle = vectors_in_use(rays_load(rays->origin, weapon_ray(v, first)), are_few);
        const m8 flies = has_switch(&rules, RSV_RULE_FLY_FROM_MUZZLE);
        const f8 seen = lanes_in_use(f8_load(v->crosshair_distances + first), are_few),
                 last = lanes_in_use(f8_load(v->last_distances + first), are_few);
        const m8 has_hit = f8_at_most(zero, last);
        const v8 crosshair = v8_along(camera, aim, seen);
        const v8 target =
            v8_along(camera, aim, f8_select(flies, seen, f8_select(has_hit, last, seen)));

        f8 distance;
        v8 way = way_between(muzzle, target, aim, &distance);
        const f8 tolerance = f8_max(rules.target_tolerance,
                                    f8_mul(f8_add(v8_largest(target), distance), f8_all(0x1p-21f)));
        /* A camera ahead of the muzzle may see a target that is out of range from here. */
        f8 reach = f8_select(
            flies, f8_max(rules.range, f8_select(has_hit, f8_add(distance, tolerance), zero)),
            f8_max(f8_min(rules.weapon_reach, f8_sub(distance, tolerance)), zero));
        f8 verdict =
            f8_select(flies, verdict_lanes(RSV_VERDICT_MUZZLE), verdict_lanes(RSV_VERDICT_CAMERA));

        const m8 ahead = f8_less(zero, v8_dot(v8_sub(crosshair, muzzle), aim));
        uint32_t steep =
            v->live[first / 8] & m8_bits(m8_and(ahead, f8_less(rules.max_angle, f8_all(RSV_PI))));
        if (steep && (steep = KERNEL(too_steep)(v, first, steep, way, aim))) {
            f8 unused;
            const m8 turns = m8_of_bits(steep);
            way = v8_select(
                turns, way_between(muzzle, v8_along(camera, aim, rules.range), aim, &unused), way);
            reach = f8_select(turns, rules.range, reach);
            verdict = f8_select(turns, verdict_lanes(RSV_VERDICT_TOO_STEEP), verdict);
        }
        way = v8_select(ahead, way, aim);
        reach = f8_add(f8_select(ahead, reach, rules.range), zero);
        verdict = f8_select(ahead, verdict, verdict_lanes(RSV_VERDICT_TARGET_BEHIND));

        begin_eight(v->t, weapon_ray(v, first), muzzle, way, reach);
        f8_store(v->paths.reaches + camera_ray(v, first), f8_add(rules.range, zero));
        f8_store(v->paths.reaches + weapon_ray(v, first), reach);
        f8_store(v->target_distances + first, distance);
        f8_store(v->target_tolerances + first, tolerance);
        i8_store(v->verdicts + first, f8_bits(verdict));
        checks[first / 8] = (uint8_t)(m8_bits(ahead) & ~(m8_bits(flies) | steep));
        write_lines(v->results + first, crosshair, muzzle, way);
    }
}

static void KERNEL(begin_sight)(volley *v, lane_marks *marks)
{
    if (has_few_shots(v))
        begin_sight(v, marks, true);
    else
        begin_sight(v, marks, false);
}

static void KERNEL(begin_weapons)(volley *v, uint8_t checks[VOLLEY_GROUPS])
{
    if (has_few_shots(v))
        begin_weapons(v, checks, true);
    else
        begin_weapons(v, checks, false);
}

const shot_lines KERNEL(rsv_shot_lines) = {KERNEL(begin_sight), KERNEL(begin_weapons)};
