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

/* For the eight pairs from `first`. All lines of a pose end alike. Returns the bits of those
 * that have more than one. */
BVH_INLINE uint32_t make_sifters(const bvh_body_pair pairs[8], size_t first, bvh_workspace *work)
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
    static_assert(offsetof(bvh_hitbox_set, largest_bound) == sizeof(uint32_t),
                  "it follows the count");
    const v8 sets = v8_gather(pointers_gather(&pairs->set, sizeof *pairs).at, 0, NULL);
    const f8 fields[SIFTER_ROWS] = {near.x,
                                    near.y,
                                    near.z,
                                    way.x,
                                    way.y,
                                    way.z,
                                    f8_mul(f8_sub(weight, later), from_step),
                                    f8_mul(later, to_step),
                                    f8_max(f8_mul(back, scale), f8_all(-INT16_MAX)),
                                    f8_min(f8_mul(f8_add(end, back), scale), f8_all(INT16_MAX)),
                                    f8_mul(sets.y, scale),
                                    f8_rough_mul_add(margin, scale, f8_all(SIFT_ROUNDING))};
    for (size_t k = 0; k < SIFTER_ROWS; k++)
        i8_store(work->sifters[k] + first, f8_to_shorts(fields[k]));
    return m8_bits(i8_greater(f8_bits(sets.x), i8_all(BVH_SIFT_WIDTH)));
}

/* One pair's steps form a long chain, so the sift takes this many pairs abreast. */
enum { ABREAST = 4 };

/* The bits of the hitboxes, in one line of each of `count` pairs, whose spheres their rays may
 * meet. `sifters` is the first pair's column. */
BVH_INLINE void sift_lines(const bvh_body_pair *pairs, const uint32_t *sifters, size_t line,
                           size_t count, uint32_t *bits)
{
    /* Each of the four squares is rounded. */
    alignas(32) static const int16_t allowance[BVH_SIFT_WIDTH] = {-3, -3, -3, -3, -3, -3, -3, -3,
                                                                  -3, -3, -3, -3, -3, -3, -3, -3};
#define FIELD(row) s16_all_from(sifters + (size_t)(row)*BVH_PAIR_ROW + i)
    s16 at[ABREAST][3], ahead[ABREAST], squared[ABREAST];
    for (size_t i = 0; i < count; i++) {
        const bvh_quantised_bones *from = pose_quantised(pairs[i].from) + line;
        const bvh_quantised_bones *to = pose_quantised(pairs[i].to) + line;
        for (size_t axis = 0; axis < 3; axis++) {
            const s16 sooner = s16_mul(s16_load_bytes(from->positions[axis]), FIELD(FROM_WEIGHT));
            const s16 later = s16_mul(s16_load_bytes(to->positions[axis]), FIELD(TO_WEIGHT));
            at[i][axis] = s16_add(s16_add(sooner, FIELD(CENTER + axis)), later);
        }
    }
    for (size_t i = 0; i < count; i++) {
        const s16 along = s16_add(
            s16_add(s16_mul(at[i][0], FIELD(DIRECTION)), s16_mul(at[i][1], FIELD(DIRECTION + 1))),
            s16_mul(at[i][2], FIELD(DIRECTION + 2)));
        ahead[i] = s16_min(s16_max(along, FIELD(START)), FIELD(END));
    }
    for (size_t i = 0; i < count; i++) {
        squared[i] = s16_load(allowance);
        for (size_t axis = 0; axis < 3; axis++) {
            const s16 miss = s16_sub(at[i][axis], s16_mul(ahead[i], FIELD(DIRECTION + axis)));
            squared[i] = s16_add(squared[i], s16_mul(miss, miss));
        }
    }
    for (size_t i = 0; i < count; i++) {
        const bvh_sift_line *sixteen = &pairs[i].set->lines[line];
        const s16 bound =
            s16_add(s16_mul(s16_load(sixteen->bounds), FIELD(LARGEST_BOUND)), FIELD(MARGIN));
        bits[i] = s16_less_bits(squared[i], s16_mul(bound, bound)) & sixteen->used;
    }
#undef FIELD
}

/* Turns the near pairs' rays into their characters' frames. */
BVH_INLINE void localise_near_pairs(bvh_near_pair *pairs, size_t count)
{
    repeat_first_pair(&pairs->pair, sizeof *pairs, count);
    for (size_t first = 0; first < count; first += 8)
        lines_scatter(&pairs[first].line, sizeof *pairs,
                      localise(&pairs[first].pair, sizeof *pairs));
}

/* Lists the near lines and pairs, and says how many of each there are. */
typedef struct near_counts {
    size_t lines, pairs;
} near_counts;

BVH_INLINE near_counts list_near(const bvh_body_pair *pairs, size_t count, bool has_later_lines,
                                 bvh_workspace *work)
{
    near_counts near = {0, 0};
    for (size_t i = 0; i < count; i++) {
        const size_t before = near.lines, name = near.pairs << BVH_NEAR_PAIR_SHIFT;
        work->near_lines[near.lines] = (uint32_t)name | work->first_bits[i];
        near.lines += work->first_bits[i] != 0;
        for (size_t line = 1; has_later_lines && line * BVH_SIFT_WIDTH < pairs[i].set->hitbox_count;
             line++) {
            uint32_t bits;
            sift_lines(pairs + i, (const uint32_t *)work->sifters + i, line, 1, &bits);
            work->near_lines[near.lines] = (uint32_t)(name | line << BVH_NEAR_LINE_SHIFT | bits);
            near.lines += bits != 0;
        }
        work->near_pairs[near.pairs].pair = pairs[i];
        near.pairs = has_later_lines ? near.pairs + (near.lines != before) : near.lines;
    }
    return near;
}

BVH_INLINE near_counts sift_pairs(bvh_body_pair *pairs, size_t count, bvh_workspace *work)
{
    repeat_first_pair(pairs, sizeof *pairs, count);
    uint32_t has_later_lines = 0;
    for (size_t first = 0; first < count; first += 8)
        has_later_lines |= make_sifters(pairs + first, first, work);
    for (size_t first = 0; first < count; first += ABREAST) {
        for (size_t i = first; i < first + ABREAST; i++) {
            prefetch(pairs[i].from);
            prefetch(pairs[i].to);
        }
        sift_lines(pairs + first, (const uint32_t *)work->sifters + first, 0, ABREAST,
                   work->first_bits + first);
    }
    return has_later_lines ? list_near(pairs, count, true, work)
                           : list_near(pairs, count, false, work);
}

BVH_INLINE size_t list_all_lines(const bvh_body_pair *pairs, size_t count, bvh_workspace *work)
{
    size_t lines = 0;
    for (size_t i = 0; i < count; i++) {
        work->near_pairs[i].pair = pairs[i];
        for (size_t line = 0; line < sift_lines_for(pairs[i].set->hitbox_count); line++)
            work->near_lines[lines++] =
                (uint32_t)(i << BVH_NEAR_PAIR_SHIFT | line << BVH_NEAR_LINE_SHIFT |
                           pairs[i].set->lines[line].used);
    }
    return lines;
}

static size_t KERNEL(sift_hitboxes)(bvh_body_pair *pairs, size_t count, bool takes_all,
                                    bvh_workspace *work)
{
    const near_counts near = takes_all ? (near_counts){list_all_lines(pairs, count, work), count}
                                       : sift_pairs(pairs, count, work);
    localise_near_pairs(work->near_pairs, near.pairs);
    return near.lines;
}

#endif
