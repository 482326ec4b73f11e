/* Checking a character's bones and storing them, eight at a time. */
#ifndef RSV_BVH_KERNEL_BONES_H
#define RSV_BVH_KERNEL_BONES_H

#include "bvh/hitbox/pose.h"
#include "bvh/simd/lanes.h"

/* Eight bones, as a pose keeps them: row i has bones i and i + 4. */
typedef struct bone_rows {
    f8 positions[4], rotations[4];
} bone_rows;

BVH_INLINE q8 rows_transposed(const f8 rows[4])
{
    f8 turned[4] = {rows[0], rows[1], rows[2], rows[3]};
    f8_transpose(turned);
    return (q8){{turned[0], turned[1], turned[2]}, turned[3]};
}

/* `first` is a block's first position or rotation. */
BVH_INLINE q8 load_stored(const float *first)
{
    return rows_transposed((const f8[4]){f8_load(first), f8_load(first + BONE_LINE),
                                         f8_load(first + 2 * BONE_LINE),
                                         f8_load(first + 3 * BONE_LINE)});
}

BVH_INLINE bone_rows gather_bones(const void *const sources[8])
{
    bone_rows rows;
    f8_load_rows(sources, offsetof(rsv_transform, position), rows.positions);
    f8_load_rows(sources, offsetof(rsv_transform, rotation), rows.rotations);
    return rows;
}

BVH_INLINE bone_rows load_in_a_row(const void *first)
{
    void *sources[8];
    point_at_eight(first, sizeof(rsv_transform), sources);
    return gather_bones((const void *const *)sources);
}

/* The bones of a block's hitboxes, from among the caller's. */
BVH_INLINE bone_rows load_bones(const bvh_hitbox_block *block, const char *bones, size_t stride)
{
    const void *sources[8];
    if (block->moving_bits == 0xff) {
        for (int slot = 0; slot < 8; slot++)
            sources[slot] = bones + block->bone[slot] * stride;
        return gather_bones(sources);
    }
    for (int slot = 0; slot < 8; slot++)
        sources[slot] = block->moving_bits >> slot & 1 ? bones + block->bone[slot] * stride
                                                       : (const char *)&block->rest[slot];
    return gather_bones(sources);
}

/* Summed as quad_dot does, so that roots and bones are judged alike. */
BVH_INLINE m8 is_unit(q8 rotation)
{
    const v8 a = rotation.axis;
    const f8 squared = f8_add(f8_add(f8_mul(a.x, a.x), f8_mul(a.y, a.y)),
                              f8_add(f8_mul(a.z, a.z), f8_mul(rotation.w, rotation.w)));
    return f8_at_most(f8_abs(f8_sub(squared, f8_all(1))), f8_all(BVH_ROTATION_TOLERANCE));
}

/* How far a transform is from being sound. Where that is at most SURELY_SOUND, is_unit and
 * is_in_range hold. A far position adds to a rotation's error, and so may those of others. */
#define SURELY_SOUND (BVH_ROTATION_TOLERANCE * 0.9f)

BVH_INLINE f8 rotation_error(q8 rotation)
{
    const v8 a = rotation.axis;
    const f8 part = f8_rough_mul_add(a.x, a.x, f8_rough_mul_add(a.y, a.y, f8_all(-1)));
    return f8_abs(f8_rough_mul_add(a.z, a.z, f8_rough_mul_add(rotation.w, rotation.w, part)));
}

BVH_INLINE f8 add_position_error(f8 error, f8 squared_length)
{
    const f8 per_square = f8_all(BVH_ROTATION_TOLERANCE / RSV_MAX_COORDINATE / RSV_MAX_COORDINATE);
    return f8_rough_mul_add(squared_length, per_square, error);
}

/* Dividing by the largest part first keeps the squares in range. No length gives NaN. */
BVH_INLINE q8 normalised(q8 q)
{
    f8 largest = f8_max(v8_largest(q.axis), f8_abs(q.w));
    q = (q8){{f8_div(q.axis.x, largest), f8_div(q.axis.y, largest), f8_div(q.axis.z, largest)},
             f8_div(q.w, largest)};
    f8 factor = f8_div(f8_all(1), f8_sqrt(q8_dot(q, q)));
    return (q8){v8_scale(q.axis, factor), f8_mul(q.w, factor)};
}

BVH_INLINE m8 is_in_range(v8 position)
{
    const f8 limit = f8_all(RSV_MAX_COORDINATE);
    return m8_and(
        m8_and(f8_at_most(f8_abs(position.x), limit), f8_at_most(f8_abs(position.y), limit)),
        f8_at_most(f8_abs(position.z), limit));
}

/* For the rare pose with a rotation to normalise, or a bad bone. Returns the first that is bad, or
 * UINT32_MAX. */
static uint32_t KERNEL(mend_bones)(const bvh_hitbox_set *set, float *bones)
{
    for (size_t number = 0; number < set->block_count; number++, bones += BONE_BLOCK) {
        const q8 given = load_stored(bones + BONE_ROTATION), scaled = normalised(given);
        const m8 keep = is_unit(given);
        const q8 rotation = {v8_select(keep, given.axis, scaled.axis),
                             f8_select(keep, given.w, scaled.w)};
        const uint32_t bad =
            m8_bits(m8_and(is_unit(rotation), is_in_range(load_stored(bones).axis))) ^ 0xff;
        if (bad)
            return set->blocks[number].bone[bits_lowest(bad)];
        f8 mended[4] = {rotation.axis.x, rotation.axis.y, rotation.axis.z, rotation.w};
        f8_transpose(mended);
        for (size_t i = 0; i < 4; i++)
            f8_store(bones + i * BONE_LINE + BONE_ROTATION, mended[i]);
    }
    return UINT32_MAX;
}

#endif
