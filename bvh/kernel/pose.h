/* Posing characters. A character's box in the world is that of a sphere about each hitbox's centre,
 * which holds the hitbox however its bone turns.
 *
 * Bones go eight of one character at a time, and all that a character has only one of goes eight
 * characters at a time. */
#ifndef RSV_BVH_KERNEL_POSE_H
#define RSV_BVH_KERNEL_POSE_H

#include "bvh/kernel/bones.h"
#include "bvh/kernel/kernels.h"

enum { POSES_AHEAD = 8 };

/* What the loops hand each other, by posing. */
typedef struct pose_steps {
    alignas(32) float matrices[3][3][BVH_POSINGS]; /* of the roots: row, column */
    float positions[BVH_POSINGS / 8][3 * 8];
    float turns[BVH_POSINGS];         /* since the tick before */
    float sways[BVH_POSINGS];         /* how far a centre strays from a line, as its bone turns */
    float reaches[BVH_POSINGS][8];    /* of the spheres from the root: downward, then upward */
    float quantisers[4][BVH_POSINGS]; /* a bone's byte is its offset times the last, plus these */
    float endings[BVH_POSINGS][4];    /* of the lines of quantised bones */
} pose_steps;

/* Takes the eight roots from `first`, and returns the bits of those that may be invalid. */
BVH_INLINE uint32_t take_roots(const bvh_pose_batch *batch, size_t first, pose_steps *steps)
{
    const rsv_transform *roots = batch->roots + first;
    rsv_transform last[8];
    if (batch->count - first < 8) {
        for (size_t i = 0; i < 8; i++)
            last[i] = roots[first + i < batch->count ? i : 0];
        roots = last;
    }
    const bone_rows rows = load_in_a_row(roots);
    const v8 at = rows_transposed(rows.positions).axis;
    const q8 q = rows_transposed(rows.rotations);
    v8_store(steps->positions[first / 8], at);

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

    const void *before[8];
    for (size_t i = 0; i < 8; i++) {
        const bvh_pose *pose = batch->posings[first + i].before;
        before[i] = pose ? &pose->root : &roots[i];
    }
    const q8 step = q8_step(q8_gather(before, offsetof(rsv_transform, rotation)), q);
    f8_store(steps->turns + first, f8_mul(f8_sqrt(q8_dot(step, step)), f8_all(BVH_TURN_FACTOR)));
    const f8 error = add_position_error(rotation_error(q), v8_rough_dot(at, at));
    return ~m8_bits(f8_at_most(error, f8_all(SURELY_SOUND))) & bits_for(batch->count - first);
}

typedef struct eight_bones {
    v8 positions;
    q8 rotations;
} eight_bones;

/* Stores a block of a posing's bones. A ring's oldest row has long left the caches. So the stores
 * either pass those by, or each also fetches the same line of bones that are further on. */
BVH_INLINE eight_bones store_block(bone_rows rows, float *lines, size_t ahead, bool streams)
{
    if (streams) {
        for (size_t line = 0; line < 4; line++) {
            f8_stream(lines + line * BONE_LINE, rows.positions[line]);
            f8_stream(lines + line * BONE_LINE + BONE_ROTATION, rows.rotations[line]);
        }
    } else {
        for (size_t line = 0; line < 4; line++) {
            prefetch_at(lines + line * BONE_LINE, ahead);
            f8_store(lines + line * BONE_LINE, rows.positions[line]);
            f8_store(lines + line * BONE_LINE + BONE_ROTATION, rows.rotations[line]);
        }
    }
    return (eight_bones){rows_transposed(rows.positions).axis, rows_transposed(rows.rotations)};
}

/* Of the bones of two blocks. */
BVH_INLINE bool are_surely_sound(eight_bones first, eight_bones second)
{
    const v8 p = first.positions, q = second.positions;
    const f8 squares = f8_rough_mul_add(
        q.x, q.x, f8_rough_mul_add(q.y, q.y, f8_rough_mul_add(q.z, q.z, v8_rough_dot(p, p))));
    const f8 error = f8_add(rotation_error(first.rotations), rotation_error(second.rotations));
    return m8_bits(f8_at_most(add_position_error(error, squares), f8_all(SURELY_SOUND))) == 0xff;
}

/* One posing's bones. */
typedef struct skeleton {
    const bvh_posing *posing;
    const bvh_hitbox_set *set;
    const char *source;
    bool is_centered, streams; /* the set's, and whether its bones pass the caches by */
    size_t ahead;              /* in bytes, to the bones of a later posing */
} skeleton;

BVH_INLINE skeleton skeleton_of(const bvh_pose_batch *batch, size_t i, const char *source,
                                bool is_centered)
{
    const bvh_posing *posing = &batch->posings[i];
    return (skeleton){posing,
                      posing_draft(batch, posing)->set,
                      source,
                      is_centered,
                      batch->streams >= (is_centered ? BVH_STREAMS_CENTERED : BVH_STREAMS_ALL),
                      POSES_AHEAD * batch->row_stride};
}

/* A block of them, which it stores if they are new. */
BVH_INLINE eight_bones take_block(const bvh_pose_batch *batch, skeleton of, size_t block)
{
    float *lines = of.posing->bones + block * BONE_BLOCK;
    if (!of.source)
        return (eight_bones){load_stored(lines).axis, load_stored(lines + BONE_ROTATION)};
    const bone_rows rows =
        block < of.set->blocks_in_a_row && batch->bone_stride == sizeof(rsv_transform)
            ? load_in_a_row(of.source + block * sizeof(rsv_transform[BVH_WIDTH]))
            : load_bones(&of.set->blocks[block], of.source, batch->bone_stride);
    return store_block(rows, lines, of.ahead, of.streams);
}

/* The centres of a block's hitboxes. While a bone blends between two rotations that are s apart, a
 * point r from it stays within r * s * s of a straight line; `sway` gets the most of that. */
BVH_INLINE v8 place_centers(skeleton of, size_t number, eight_bones bones, f8 *sway)
{
    if (of.is_centered)
        return bones.positions;
    const bvh_hitbox_block *block = &of.set->blocks[number];
    const v8 center = v8_load(block->centers), axis = bones.rotations.axis;
    if (of.posing->before) {
        const float *lines = of.posing->before->bones + number * BONE_BLOCK;
        for (size_t line = 0; line < 4; line++)
            prefetch_at(lines + line * BONE_LINE, of.ahead);
        const q8 before = load_stored(lines + BONE_ROTATION);
        const f8 cosine =
            f8_rough_mul_add(before.w, bones.rotations.w, v8_rough_dot(before.axis, axis));
        const f8 square = f8_rough_mul_add(f8_abs(cosine), f8_all(-2), f8_all(2));
        *sway = f8_max(f8_mul(square, f8_load(block->levers)), *sway);
    }
    const v8 side = v8_rough_cross(axis, center);
    const v8 half_move = v8_rough_along(v8_rough_cross(axis, side), side, bones.rotations.w);
    return v8_rough_along(v8_add(bones.positions, center), half_move, f8_all(2));
}

/* Turns sixteen bones by a root's matrix, whose entries are BVH_POSINGS apart, and keeps them in
 * `turned`. Returns how far their spheres reach. */
BVH_INLINE f8 turn_bones(v8 first, v8 second, const float *spheres, const float *matrix,
                         float *turned)
{
    const f8 bounds[2] = {f8_load(spheres), f8_load(spheres + BVH_WIDTH)};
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

/* What the later steps of a posing touch, and the draft of the next batch's, if that follows on. */
BVH_INLINE void prefetch_posing(const bvh_pose_batch *batch, const bvh_posing *posing)
{
    prefetch_bytes(posing->pose, 2 * sizeof(bvh_quantised_bones));
    prefetch_at(posing_draft(batch, posing), batch->count * batch->pose_stride);
}

/* Returns whether the bones of posing `i` are surely sound. */
static bool KERNEL(measure_any_bones)(const bvh_pose_batch *batch, size_t i, const char *source,
                                      pose_steps *steps)
{
    const bvh_hitbox_set *set = posing_draft(batch, &batch->posings[i])->set;
    const skeleton of = skeleton_of(batch, i, source, set->is_centered);
    const float *matrix = (const float *)steps->matrices + i;
    float *turned = batch->work + i * batch->work_stride;
    f8 reach = f8_all(-INFINITY), sway = f8_all(0);
    bool is_sound = true;
    for (size_t block = 0; block < set->block_count; block += 2, turned += 3 * BVH_SIFT_WIDTH) {
        const eight_bones some = take_block(batch, of, block);
        const v8 first = place_centers(of, block, some, &sway);
        eight_bones others = some;
        v8 second = first;
        if (block + 1 < set->block_count) {
            others = take_block(batch, of, block + 1);
            second = place_centers(of, block + 1, others, &sway);
        }
        is_sound &= are_surely_sound(some, others);
        reach = f8_max(reach,
                       turn_bones(first, second, set->bounds + block * BVH_WIDTH, matrix, turned));
    }
    f8_store(steps->reaches[i], reach);
    steps->sways[i] = f8_greatest_lane(sway);
    return is_sound || !source;
}

/* The same, without the loop, for the posings from `i` on that have its set, which fills one line
 * from a plain array. Returns where they end, and adds to the bits of those in doubt. */
BVH_INLINE size_t measure_sixteen_bones(const bvh_pose_batch *batch, size_t i, bool is_centered,
                                        bool may_stream, pose_steps *steps, uint32_t *in_doubt)
{
    const size_t count = batch->count;
    const size_t work_stride = batch->work_stride, body_stride = batch->body_stride;
    skeleton of = skeleton_of(batch, i, batch->source + i * body_stride, is_centered);
    of.streams &= may_stream;
    const float *bounds = of.set->bounds;
    float *turned = batch->work + i * work_stride;
    do {
        float *lines = of.posing->bones;
        f8 sway = f8_all(0);
        prefetch_posing(batch, of.posing);
        const eight_bones some = store_block(load_in_a_row(of.source), lines, of.ahead, of.streams);
        const v8 first = place_centers(of, 0, some, &sway);
        const eight_bones others =
            store_block(load_in_a_row(of.source + sizeof(rsv_transform[BVH_WIDTH])),
                        lines + BONE_BLOCK, of.ahead, of.streams);
        const v8 second = place_centers(of, 1, others, &sway);
        if (!are_surely_sound(some, others))
            *in_doubt |= 1u << i;
        f8_store(steps->reaches[i],
                 turn_bones(first, second, bounds, (const float *)steps->matrices + i, turned));
        if (!is_centered)
            steps->sways[i] = f8_greatest_lane(sway);
        of.source += body_stride;
        turned += work_stride;
    } while (++i < count && posing_draft(batch, ++of.posing)->set == of.set);
    return i;
}

/* Stores the posings' bones and finds how far they reach. Returns the bits of those in doubt. */
BVH_INLINE uint32_t measure_bones(const bvh_pose_batch *batch, pose_steps *steps)
{
    const bool is_packed = batch->source && batch->bone_stride == sizeof(rsv_transform);
    uint32_t in_doubt = 0;
    for (size_t i = 0; i < batch->count;) {
        const bvh_hitbox_set *set = posing_draft(batch, &batch->posings[i])->set;
        if (is_packed && set->block_count == 2 && set->blocks_in_a_row == 2) {
            if (!set->is_centered)
                i = measure_sixteen_bones(batch, i, false, true, steps, &in_doubt);
            else if (batch->streams != BVH_STREAMS_NONE)
                i = measure_sixteen_bones(batch, i, true, true, steps, &in_doubt);
            else
                i = measure_sixteen_bones(batch, i, true, false, steps, &in_doubt);
            continue;
        }
        const char *source = batch->source ? batch->source + i * batch->body_stride : NULL;
        prefetch_posing(batch, &batch->posings[i]);
        in_doubt |= (uint32_t)!KERNEL(measure_any_bones)(batch, i, source, steps) << i;
        i++;
    }
    return in_doubt;
}

/* Writes the bounds and the boxes of eight posings, and works out how to quantise their bones. */
BVH_INLINE void bound_poses(const bvh_pose_batch *batch, size_t first, pose_steps *steps)
{
    const bvh_posing *eight = &batch->posings[first];
    const void *before[8];
    void *bounds[8], *swept[8], *reach[8];
    point_at_eight(steps->reaches[first], sizeof *steps->reaches, reach);
    const v8 below = v8_gather((const void *const *)reach, 0, NULL);
    const v8 above = v8_gather((const void *const *)reach, sizeof(quad), NULL);
    const v8 root = v8_load(steps->positions[first / 8]), furthest = v8_max(below, above);
    v8 lower = v8_sub(root, below), upper = v8_add(root, above);
    f8 arm = f8_sqrt(v8_rough_dot(furthest, furthest)), arm_before;
    for (size_t i = 0; i < 8; i++)
        bounds[i] = &batch->bounds[eight[i].slot];
    v8_scatter_to(bounds, offsetof(bvh_box, lower), lower, arm);
    v8_scatter_to(bounds, offsetof(bvh_box, upper), upper, arm);

    for (size_t i = 0; i < 8; i++)
        before[i] = &(eight[i].before ? batch->bounds_before : batch->bounds)[eight[i].slot];
    lower = v8_min(lower, v8_gather(before, offsetof(bvh_box, lower), NULL));
    upper = v8_max(upper, v8_gather(before, offsetof(bvh_box, upper), &arm_before));
    arm = f8_max(arm, arm_before);
    const f8 padding = f8_rough_mul_add(
        f8_max(v8_largest(lower), v8_largest(upper)), f8_all(BVH_PADDING),
        f8_rough_mul_add(arm, f8_add(f8_load(steps->turns + first), f8_all(BVH_PADDING)),
                         f8_load(steps->sways + first)));
    for (size_t i = 0; i < 8; i++)
        swept[i] = &batch->boxes[eight[i].slot];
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

BVH_INLINE void finish_pose(const bvh_posing *posing, const bvh_pose *draft,
                            const rsv_transform *root, const pose_steps *steps, size_t i,
                            const float *turned)
{
    bvh_pose *pose = posing->pose;
    bvh_quantised_bones *line = pose_quantised(pose);
    const float *end = turned + (size_t)draft->set->hitbox_count * 3;
    const f8 factor = f8_all(steps->quantisers[3][i]);
    const v8 offset = {f8_all(steps->quantisers[0][i]), f8_all(steps->quantisers[1][i]),
                       f8_all(steps->quantisers[2][i])};
    static_assert(offsetof(bvh_pose, body) + sizeof pose->body == 32, "half a cache line");
    memmove((char *)pose + 32, (const char *)draft + 32, 16);
    memmove((char *)pose + 48, (const char *)draft + 48, 16);
    pose->body = draft->body;
    pose->root = *root;
    pose->bones = posing->bones;
    do {
        const v8 first = v8_rough_along(offset, v8_load(turned), factor);
        const v8 second = v8_rough_along(offset, v8_load(turned + 3 * BVH_WIDTH), factor);
        int8_t *bytes = (int8_t *)line;
        f8_store_bytes(bytes, first.x, second.x, first.y, second.y);
        f8_store_bytes(bytes + 2 * BVH_SIFT_WIDTH, first.z, second.z, first.z, second.z);
        turned += 3 * BVH_SIFT_WIDTH;
        memcpy((char *)line++ + offsetof(bvh_quantised_bones, center), steps->endings[i],
               sizeof *steps->endings);
    } while (turned < end);
}

/* Fills the last group of eight up with posings that write only to the spare slot. */
BVH_INLINE void fill_up(bvh_pose_batch *batch, pose_steps *steps)
{
    for (size_t i = batch->count; i % 8 != 0; i++) {
        batch->posings[i] = (bvh_posing){.slot = batch->spare_slot};
        f8_store(steps->reaches[i], f8_all(0));
    }
}

static uint32_t KERNEL(pose_characters)(bvh_pose_batch *batch)
{
    const size_t count = batch->count;
    pose_steps steps;
    clear_bytes(steps.sways, sizeof steps.sways);
    fill_up(batch, &steps);
    uint32_t bad = 0;
    for (size_t first = 0; first < count; first += 8)
        bad |= take_roots(batch, first, &steps) << first;
    bad = batch->has_valid_roots ? 0 : bad;
    const uint32_t in_doubt = measure_bones(batch, &steps);
    for (uint32_t left = in_doubt & ~bad; left; left &= left - 1) {
        bvh_posing *posing = &batch->posings[bits_lowest(left)];
        posing->bad_bone = KERNEL(mend_bones)(posing_draft(batch, posing)->set, posing->bones);
        if (posing->bad_bone != UINT32_MAX)
            bad |= 1u << bits_lowest(left);
        else
            KERNEL(measure_any_bones)(batch, bits_lowest(left), NULL, &steps);
    }
    for (uint32_t left = bad; left; left &= left - 1)
        batch->posings[bits_lowest(left)].slot = batch->spare_slot;
    for (size_t first = 0; first < count; first += 8)
        bound_poses(batch, first, &steps);
    const rsv_transform *roots = batch->roots;
    const float *turned = batch->work;
    const size_t work_stride = batch->work_stride;
    for (size_t i = 0; i < count; i++, turned += work_stride)
        if (!(bad >> i & 1))
            finish_pose(&batch->posings[i], posing_draft(batch, &batch->posings[i]), &roots[i],
                        &steps, i, turned);
    if (batch->streams != BVH_STREAMS_NONE)
        finish_streams();
    batch->has_mended = in_doubt != 0;
    return bad;
}

#endif
