/* Posing characters. A character's box in the world is that of a sphere about each hitbox's centre,
 * which holds the hitbox however its bone turns.
 *
 * Bones go eight of one character at a time, and all that a character has only one of goes eight
 * characters at a time. */
#ifndef RSV_BVH_KERNEL_POSE_H
#define RSV_BVH_KERNEL_POSE_H

#include "bvh/kernel/bones.h"
#include "bvh/kernel/kernels.h"

enum { POSES_AHEAD = 3 };

/* What the loops hand each other, by posing. */
typedef struct pose_steps {
    alignas(32) float matrices[3][3][BVH_POSINGS]; /* of the roots: row, column */
    float turns[BVH_POSINGS];                      /* since the tick before */
    float sways[BVH_POSINGS];         /* how far a centre strays from a line, as its bone turns */
    float reaches[BVH_POSINGS][8];    /* of the spheres from the root: downward, then upward */
    float quantisers[4][BVH_POSINGS]; /* a bone's byte is its offset times the last, plus these */
    float endings[BVH_POSINGS][4];    /* of the lines of quantised bones */
} pose_steps;

BVH_INLINE void turn_roots(const bvh_posing eight[8], size_t first, pose_steps *steps)
{
    const void *now[8], *before[8];
    for (size_t i = 0; i < 8; i++) {
        now[i] = eight[i].root;
        before[i] = eight[i].before ? &eight[i].before->root : eight[i].root;
    }
    const q8 q = q8_gather(now, offsetof(rsv_transform, rotation));
    const v8 twice = v8_scale(q.axis, f8_div(f8_all(2), q8_dot(q, q))), skew = v8_scale(twice, q.w);
    const f8 xx = f8_mul(twice.x, q.axis.x), xy = f8_mul(twice.x, q.axis.y);
    const f8 yy = f8_mul(twice.y, q.axis.y), yz = f8_mul(twice.y, q.axis.z);
    const f8 zz = f8_mul(twice.z, q.axis.z), zx = f8_mul(twice.z, q.axis.x), one = f8_all(1);
    const f8 entries[3][3] = {
        {f8_sub(one, f8_add(yy, zz)), f8_sub(xy, skew.z), f8_add(zx, skew.y)},
        {f8_add(xy, skew.z), f8_sub(one, f8_add(xx, zz)), f8_sub(yz, skew.x)},
        {f8_sub(zx, skew.y), f8_add(yz, skew.x), f8_sub(one, f8_add(xx, yy))}};
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 3; column++)
            f8_store(steps->matrices[row][column] + first, entries[row][column]);

    const q8 step = q8_step(q8_gather(before, offsetof(rsv_transform, rotation)), q);
    f8_store(steps->turns + first, f8_mul(f8_sqrt(q8_dot(step, step)), f8_all(BVH_TURN_FACTOR)));
}

typedef struct eight_bones {
    v8 positions;
    q8 rotations;
} eight_bones;

/* Stores a block of a posing's bones. A ring's oldest row has long left the caches, so each store
 * also fetches the same line of bones that are further on. */
BVH_INLINE eight_bones store_block(bone_rows rows, float *lines, size_t ahead, uint32_t *sound)
{
    for (size_t line = 0; line < 4; line++) {
        prefetch((const void *)((uintptr_t)(lines + line * BONE_LINE) + ahead));
        f8_store(lines + line * BONE_LINE, rows.positions[line]);
        f8_store(lines + line * BONE_LINE + BONE_ROTATION, rows.rotations[line]);
    }
    const eight_bones bones = {rows_transposed(rows.positions).axis,
                               rows_transposed(rows.rotations)};
    *sound &= m8_bits(are_surely_sound(bones.positions, bones.rotations));
    return bones;
}

/* A block of a posing's bones, which it stores if they are new. */
BVH_INLINE eight_bones take_block(const bvh_pose_batch *batch, const bvh_posing *posing,
                                  size_t block, uint32_t *sound)
{
    float *lines = posing->bones + block * BONE_BLOCK;
    if (!posing->source)
        return (eight_bones){load_stored(lines).axis, load_stored(lines + BONE_ROTATION)};
    const bone_rows rows =
        block < posing->set->blocks_in_a_row && batch->bone_stride == sizeof(rsv_transform)
            ? load_in_a_row(posing->source + block * sizeof(rsv_transform[BVH_WIDTH]))
            : load_bones(&posing->set->blocks[block], posing->source, batch->bone_stride);
    return store_block(rows, lines, POSES_AHEAD * batch->row_stride, sound);
}

BVH_INLINE v8 rough_cross(v8 a, v8 b)
{
    return (v8){f8_rough_mul_sub(a.y, b.z, f8_mul(a.z, b.y)),
                f8_rough_mul_sub(a.z, b.x, f8_mul(a.x, b.z)),
                f8_rough_mul_sub(a.x, b.y, f8_mul(a.y, b.x))};
}

/* The centres of a block's hitboxes. While a bone blends between two rotations that are s apart, a
 * point r from it stays within r * s * s of a straight line; `sway` gets the most of that. */
BVH_INLINE v8 place_centers(const bvh_posing *posing, size_t number, eight_bones bones, f8 *sway)
{
    if (posing->set->is_centered)
        return bones.positions;
    const bvh_hitbox_block *block = &posing->set->blocks[number];
    if (posing->before) {
        const float *lines = posing->before->bones + number * BONE_BLOCK;
        const q8 before = load_stored(lines + BONE_ROTATION);
        const f8 half_square = f8_sub(f8_all(1), f8_abs(q8_dot(before, bones.rotations)));
        *sway = f8_max(f8_mul(f8_add(half_square, half_square), f8_load(block->levers)), *sway);
    }
    const v8 center = v8_load(block->centers), axis = bones.rotations.axis;
    const v8 side = rough_cross(axis, center);
    const v8 half_move = v8_rough_along(rough_cross(axis, side), side, bones.rotations.w);
    return v8_rough_along(v8_add(bones.positions, center), half_move, f8_all(2));
}

/* Turns sixteen bones by a root's matrix, whose entries are BVH_POSINGS apart, and keeps them in
 * `turned`. Returns how far their spheres reach. */
BVH_INLINE f8 turn_bones(v8 first, v8 second, const f8 bounds[2], const float *matrix,
                         float *turned)
{
    f8 below[3], above[3];
    for (size_t axis = 0; axis < 3; axis++, matrix += 3 * BVH_POSINGS) {
        const v8 row = {f8_all(matrix[0]), f8_all(matrix[BVH_POSINGS]),
                        f8_all(matrix[2 * BVH_POSINGS])};
        const f8 one = v8_rough_dot(row, first), other = v8_rough_dot(row, second);
        f8_store(turned + axis * BVH_WIDTH, one);
        f8_store(turned + (3 + axis) * BVH_WIDTH, other);
        below[axis] = f8_max(f8_sub(bounds[0], one), f8_sub(bounds[1], other));
        above[axis] = f8_max(f8_add(bounds[0], one), f8_add(bounds[1], other));
    }
    return f8_greatest(below, above);
}

/* Lanes without a hitbox reach nowhere. */
BVH_INLINE f8 load_bounds(const float *bounds)
{
    const f8 eight = f8_load(bounds);
    return f8_select(f8_at_most(eight, eight), eight, f8_all(-INFINITY));
}

/* Returns whether the bones of posing `i` are surely sound. */
static bool KERNEL(measure_any_bones)(const bvh_pose_batch *batch, size_t i, pose_steps *steps)
{
    const bvh_posing *posing = &batch->posings[i];
    const bvh_hitbox_set *set = posing->set;
    const float *matrix = (const float *)steps->matrices + i;
    float *turned = batch->work + i * batch->work_stride;
    f8 reach = f8_all(-INFINITY), sway = f8_all(0);
    uint32_t sound = 0xff;
    for (size_t block = 0; block < set->block_count; block += 2, turned += 6 * BVH_WIDTH) {
        const v8 first =
            place_centers(posing, block, take_block(batch, posing, block, &sound), &sway);
        v8 second = first;
        if (block + 1 < set->block_count)
            second = place_centers(posing, block + 1, take_block(batch, posing, block + 1, &sound),
                                   &sway);
        const f8 bounds[2] = {load_bounds(set->bounds + block * BVH_WIDTH),
                              load_bounds(set->bounds + (block + 1) * BVH_WIDTH)};
        reach = f8_max(reach, turn_bones(first, second, bounds, matrix, turned));
    }
    f8_store(steps->reaches[i], reach);
    steps->sways[i] = f8_greatest_lane(sway);
    return sound == 0xff;
}

/* Stores the posings' bones and finds how far they reach. Returns the bits of those in doubt. A set
 * that fills one line of quantised bones from a plain array goes without the loop. */
BVH_INLINE uint32_t measure_bones(const bvh_pose_batch *batch, pose_steps *steps)
{
    const size_t count = batch->count, stride = batch->work_stride;
    const size_t ahead = POSES_AHEAD * batch->row_stride;
    const bool is_packed = batch->bone_stride == sizeof(rsv_transform);
    float *turned = batch->work;
    uint32_t in_doubt = 0;
    for (size_t i = 0; i < count; i++, turned += stride) {
        const bvh_posing *posing = &batch->posings[i];
        const bvh_hitbox_set *set = posing->set;
        const float *matrix = (const float *)steps->matrices + i;
        const rsv_transform *source = (const void *)posing->source;
        uint32_t sound = 0xff;
        prefetch_bytes(posing->pose, 2 * sizeof(bvh_quantised_bones));
        if (set->block_count == 2 && set->blocks_in_a_row == 2 && set->is_centered && is_packed &&
            source) {
            const f8 bounds[2] = {f8_load(set->bounds), f8_load(set->bounds + BVH_WIDTH)};
            float *lines = posing->bones;
            const v8 first = store_block(load_in_a_row(source), lines, ahead, &sound).positions;
            const v8 second =
                store_block(load_in_a_row(source + 8), lines + BONE_BLOCK, ahead, &sound).positions;
            f8_store(steps->reaches[i], turn_bones(first, second, bounds, matrix, turned));
        } else if (!KERNEL(measure_any_bones)(batch, i, steps)) {
            sound = 0;
        }
        if (sound != 0xff)
            in_doubt |= 1u << i;
    }
    return in_doubt;
}

BVH_INLINE v8 v8_splat(f8 a)
{
    return (v8){a, a, a};
}

/* Writes the bounds and the boxes of eight posings, and works out how to quantise their bones. */
BVH_INLINE void bound_poses(const bvh_pose_batch *batch, size_t first, pose_steps *steps)
{
    const bvh_posing *eight = &batch->posings[first];
    const void *roots[8], *before[8];
    void *bounds[8], *swept[8], *reach[8];
    for (size_t i = 0; i < 8; i++) {
        roots[i] = eight[i].root;
        bounds[i] = &batch->bounds[eight[i].slot];
        swept[i] = &batch->boxes[eight[i].slot];
        before[i] = eight[i].before ? &batch->bounds_before[eight[i].slot] : bounds[i];
    }
    point_at_eight(steps->reaches[first], sizeof *steps->reaches, reach);
    const v8 below = v8_gather((const void *const *)reach, 0, NULL);
    const v8 above = v8_gather((const void *const *)reach, sizeof(quad), NULL);
    const v8 root = v8_gather(roots, 0, NULL), furthest = v8_max(below, above);
    v8 lower = v8_sub(root, below), upper = v8_add(root, above);
    f8 arm = f8_sqrt(v8_rough_dot(furthest, furthest)), arm_before;
    v8_scatter_to(bounds, offsetof(bvh_box, lower), lower, arm);
    v8_scatter_to(bounds, offsetof(bvh_box, upper), upper, arm);

    lower = v8_min(lower, v8_gather(before, offsetof(bvh_box, lower), NULL));
    upper = v8_max(upper, v8_gather(before, offsetof(bvh_box, upper), &arm_before));
    arm = f8_max(arm, arm_before);
    const f8 padding = f8_rough_mul_add(
        f8_max(v8_largest(lower), v8_largest(upper)), f8_all(BVH_PADDING),
        f8_rough_mul_add(arm, f8_add(f8_load(steps->turns + first), f8_all(BVH_PADDING)),
                         f8_load(steps->sways + first)));
    v8_scatter_to(swept, offsetof(bvh_box, lower), v8_sub(lower, v8_splat(padding)), arm);
    v8_scatter_to(swept, offsetof(bvh_box, upper), v8_add(upper, v8_splat(padding)), arm);

    const v8 middle = v8_scale(v8_sub(above, below), f8_all(0.5f));
    const i8 step = bfloats_beyond(f8_rough_mul_add(v8_largest(v8_add(above, below)),
                                                    f8_all(1 / BVH_QUANTISED_STEPS),
                                                    f8_all(BVH_LEAST_PADDING)));
    const f8 factor = f8_div(f8_all(1), f8_of_bits(i8_join(step, i8_all(0))));
    const v8 offset = v8_scale(middle, f8_negate(factor));
    const f8 quantiser[4] = {offset.x, offset.y, offset.z, factor};
    for (int k = 0; k < 4; k++)
        f8_store(steps->quantisers[k] + first, quantiser[k]);
    const i8 margin = bfloats_beyond(
        f8_rough_mul_add(v8_largest(v8_sub(upper, lower)), f8_all(BVH_QUANTISED_ERROR), padding));
    v8_scatter(steps->endings[first], sizeof *steps->endings, v8_add(root, middle),
               f8_of_bits(i8_join(step, i8_down(margin, 16))));
}

BVH_INLINE void finish_pose(const bvh_posing *posing, const pose_steps *steps, size_t i,
                            const float *turned)
{
    bvh_pose *pose = posing->pose;
    bvh_quantised_bones *line = pose_quantised(pose);
    const float *end = turned + (size_t)posing->set->block_count * 3 * BVH_WIDTH;
    const f8 factor = f8_all(steps->quantisers[3][i]);
    const v8 offset = {f8_all(steps->quantisers[0][i]), f8_all(steps->quantisers[1][i]),
                       f8_all(steps->quantisers[2][i])};
    memmove(pose, posing->draft, sizeof *line);
    pose->root = *posing->root;
    pose->bones = posing->bones;
    do {
        /* A second block that the set lacks is never met, so whatever follows may stand in. */
        for (size_t block = 0; block < 2; block++, turned += 3 * BVH_WIDTH) {
            const v8 bytes = v8_rough_along(offset, v8_load(turned), factor);
            f8_store_bytes((int8_t *)line + block * sizeof line->positions[0], bytes.x, bytes.y,
                           bytes.z);
        }
        memcpy((char *)line++ + offsetof(bvh_quantised_bones, center), steps->endings[i],
               sizeof *steps->endings);
    } while (turned < end);
}

/* Fills the last group of eight up with posings that write only to the spare slot. */
BVH_INLINE void fill_up(bvh_pose_batch *batch, pose_steps *steps)
{
    for (size_t i = batch->count; i % 8 != 0; i++) {
        batch->posings[i] = (bvh_posing){.root = batch->posings[0].root, .slot = batch->spare_slot};
        f8_store(steps->reaches[i], f8_all(0));
    }
}

static uint32_t KERNEL(pose_characters)(bvh_pose_batch *batch)
{
    const size_t count = batch->count;
    pose_steps steps;
    memset(steps.sways, 0, sizeof steps.sways);
    fill_up(batch, &steps);
    for (size_t first = 0; first < count; first += 8)
        turn_roots(&batch->posings[first], first, &steps);
    uint32_t bad = 0;
    for (uint32_t left = measure_bones(batch, &steps); left; left &= left - 1) {
        bvh_posing *posing = &batch->posings[bits_lowest(left)];
        posing->bad_bone = KERNEL(mend_bones)(posing->set, posing->bones);
        if (posing->bad_bone != UINT32_MAX) {
            bad |= 1u << bits_lowest(left);
            posing->bad_slot = posing->slot;
            posing->slot = batch->spare_slot;
        } else {
            posing->source = NULL;
            KERNEL(measure_any_bones)(batch, bits_lowest(left), &steps);
        }
    }
    for (size_t first = 0; first < count; first += 8)
        bound_poses(batch, first, &steps);
    for (size_t i = 0; i < count; i++)
        if (!(bad >> i & 1))
            finish_pose(&batch->posings[i], &steps, i, batch->work + i * batch->work_stride);
    return bad;
}

#endif
