/* Which hitboxes a ray comes near: it is tested against a sphere about each quantised centre, which
 * needs no rotation, sixteen at a time in shorts.
 *
 * To fit, each pair gets an origin and a unit of its own: the ray's point that is nearest to the
 * character's centre, and a share of how far from that centre anything can be met. */
#ifndef RSV_BVH_KERNEL_SIFT_H
#define RSV_BVH_KERNEL_SIFT_H

#include "bvh/kernel/prepare.h"

/* In a pair's units: that distance, of which twice must fit; and what rounding can add to one. */
enum { SIFT_REACH = 16000, SIFT_ROUNDING = 16 };

/* The rows of the workspace's sifters, which have a pair's ray as its quantised bones need it. */
enum {
    CENTER = 0,
    DIRECTION = 3,
    FROM_WEIGHT = 6,
    TO_WEIGHT,
    START,
    END,
    LARGEST_BOUND,
    MARGIN,
    SIFTER_ROWS
};

/* For the eight pairs from `first`. All lines of a pose end alike. */
BVH_INLINE void make_sifters(const bvh_body_pair pairs[8], size_t first, bvh_workspace *work)
{
    const size_t ending = sizeof(bvh_quantised_bones) + offsetof(bvh_quantised_bones, center);
    f8 from_word, to_word, end;
    const v8 before =
        v8_gather(pointers_gather(&pairs->from, sizeof *pairs).at, ending, &from_word);
    const v8 after = v8_gather(pointers_gather(&pairs->to, sizeof *pairs).at, ending, &to_word);
    const eight_pointers rays = pointers_gather(&pairs->ray, sizeof *pairs);
    const eight_lines lines = lines_gather(rays.at, offsetof(bvh_ray_record, line));
    v8_gather(rays.at, offsetof(bvh_ray_record, sheared.shear), &end);
    const v8 center =
        v8_sub(v8_rough_along(before, v8_sub(after, before), lines.fraction), lines.origin);
    const f8 back =
        f8_negate(f8_max(f8_min(v8_rough_dot(center, lines.direction), end), f8_all(0)));
    const f8 margin =
        f8_rough_mul_add(f8_add(v8_largest(center), lines.radius), f8_all(2 * BVH_PADDING),
                         f8_add(lines.radius, f8_of_bits(i8_up(f8_bits(to_word), 16))));
    const f8 from_step = f8_of_bits(i8_join(f8_bits(from_word), i8_all(0)));
    const f8 to_step = f8_of_bits(i8_join(f8_bits(to_word), i8_all(0)));
    const f8 half_diagonal = f8_all(BVH_QUANTISED_STEPS * 0.87f);
    const f8 scale = f8_div(f8_all(SIFT_REACH),
                            f8_rough_mul_add(f8_max(from_step, to_step), half_diagonal, margin));
    const f8 weight = f8_mul(scale, f8_all(128)), later = f8_mul(weight, lines.fraction);
    const v8 near = v8_scale(v8_rough_along(center, lines.direction, back), scale);
    const v8 way = v8_scale(lines.direction, f8_all(INT16_MAX - 1));
    const eight_pointers sets = pointers_gather(&pairs->set, sizeof *pairs);
    const f8 fields[SIFTER_ROWS] = {
        near.x,
        near.y,
        near.z,
        way.x,
        way.y,
        way.z,
        f8_mul(f8_sub(weight, later), from_step),
        f8_mul(later, to_step),
        f8_max(f8_mul(back, scale), f8_all(-INT16_MAX)),
        f8_min(f8_mul(f8_add(end, back), scale), f8_all(INT16_MAX)),
        f8_mul(v8_gather(sets.at, offsetof(bvh_hitbox_set, largest_bound), NULL).x, scale),
        f8_rough_mul_add(margin, scale, f8_all(SIFT_ROUNDING))};
    for (size_t k = 0; k < SIFTER_ROWS; k++)
        i8_store(work->sifters[k] + first, f8_to_shorts(fields[k]));
}

/* `sifter` is a pair's column. */
BVH_INLINE s16 field(const uint32_t *sifter, size_t row)
{
    return s16_all_from(sifter + row * BVH_PAIR_ROW);
}

/* The bits of sixteen hitboxes whose spheres a ray may meet. */
BVH_INLINE uint32_t sift_sixteen(const uint32_t *sifter, const bvh_quantised_bones *from,
                                 const bvh_quantised_bones *to, const bvh_sift_line *line)
{
    /* Each of the four squares is rounded. */
    alignas(32) static const int16_t allowance[BVH_SIFT_WIDTH] = {-3, -3, -3, -3, -3, -3, -3, -3,
                                                                  -3, -3, -3, -3, -3, -3, -3, -3};
    s16 at[3], along[3];
    for (size_t axis = 0; axis < 3; axis++) {
        at[axis] = s16_add(s16_mul(s16_load_bytes(from->positions[axis]), field(sifter, FROM_WEIGHT)),
                           s16_mul(s16_load_bytes(to->positions[axis]), field(sifter, TO_WEIGHT)));
        at[axis] = s16_add(at[axis], field(sifter, CENTER + axis));
        along[axis] = s16_mul(at[axis], field(sifter, DIRECTION + axis));
    }
    const s16 ahead = s16_min(
        s16_max(s16_add(s16_add(along[0], along[1]), along[2]), field(sifter, START)), field(sifter, END));
    s16 squared = s16_load(allowance);
    for (size_t axis = 0; axis < 3; axis++) {
        const s16 miss = s16_sub(at[axis], s16_mul(ahead, field(sifter, DIRECTION + axis)));
        squared = s16_add(squared, s16_mul(miss, miss));
    }
    const s16 bound =
        s16_add(s16_mul(s16_load(line->bounds), field(sifter, LARGEST_BOUND)), field(sifter, MARGIN));
    return s16_less_bits(squared, s16_mul(bound, bound)) & line->used;
}

/* Turns the near pairs' rays into their characters' frames. */
BVH_INLINE void localise_near_pairs(bvh_near_pair *pairs, size_t count)
{
    repeat_first_pair(&pairs->pair, sizeof *pairs, count);
    for (size_t first = 0; first < count; first += 8)
        lines_scatter(&pairs[first].line, sizeof *pairs,
                      localise(&pairs[first].pair, sizeof *pairs));
}

BVH_INLINE uint32_t sift_line(const bvh_workspace *work, const bvh_body_pair *pairs, size_t i, size_t line)
{
    return sift_sixteen((const uint32_t *)work->sifters + i, pose_quantised(pairs[i].from) + line,
                        pose_quantised(pairs[i].to) + line, &pairs[i].set->lines[line]);
}

/* Appends the near lines of pair `i` after its first, and returns their new count. */
static size_t KERNEL(sift_later_lines)(bvh_workspace *work, const bvh_body_pair *pairs, size_t i,
                                       size_t name, size_t count)
{
    for (size_t line = 1; line * BVH_SIFT_WIDTH < pairs[i].set->hitbox_count; line++) {
        const uint32_t bits = sift_line(work, pairs, i, line);
        work->near_lines[count] = (uint32_t)(name | line << BVH_NEAR_LINE_SHIFT | bits);
        count += bits != 0;
    }
    return count;
}

static size_t KERNEL(sift_hitboxes)(bvh_body_pair *pairs, size_t count, bvh_workspace *work)
{
    repeat_first_pair(pairs, sizeof *pairs, count);
    for (size_t first = 0; first < count; first += 8)
        make_sifters(pairs + first, first, work);
    /* Nothing here waits for a turn's long chain of steps. */
    for (size_t i = 0; i < count; i++) {
        prefetch(pairs[i].from);
        prefetch(pairs[i].to);
        work->first_bits[i] = sift_line(work, pairs, i, 0);
    }
    size_t line_count = 0, name = 0;
    bvh_near_pair *near = work->near_pairs;
    for (size_t i = 0; i < count; i++) {
        const uint32_t bits = work->first_bits[i];
        size_t is_near = bits != 0;
        work->near_lines[line_count] = (uint32_t)name | bits;
        line_count += is_near;
        if (pairs[i].set->hitbox_count > BVH_SIFT_WIDTH) {
            const size_t before = line_count;
            line_count = KERNEL(sift_later_lines)(work, pairs, i, name, line_count);
            is_near |= line_count != before;
        }
        near->pair = pairs[i];
        near += is_near;
        name += is_near << BVH_NEAR_PAIR_SHIFT;
    }
    localise_near_pairs(work->near_pairs, name >> BVH_NEAR_PAIR_SHIFT);
    return line_count;
}

#endif
