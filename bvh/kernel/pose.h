/* Checking and storing a character's pose. It is bounded while its bones are in registers. */
#ifndef RSV_BVH_KERNEL_POSE_H
#define RSV_BVH_KERNEL_POSE_H

#include "bvh/kernel/bounds.h"
#include "bvh/kernel/sketch.h"
#include "bvh/kernels.h"

/* Summed as quad_dot does, so that roots and bones are judged alike. */
BVH_INLINE m8 is_unit(q8 rotation)
{
    const v8 a = rotation.axis;
    const f8 squared = f8_add(f8_add(f8_mul(a.x, a.x), f8_mul(a.y, a.y)),
                              f8_add(f8_mul(a.z, a.z), f8_mul(rotation.w, rotation.w)));
    return f8_at_most(f8_abs(f8_sub(squared, f8_all(1))), f8_all(BVH_ROTATION_TOLERANCE));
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

BVH_INLINE q8 q8_select(m8 mask, q8 a, q8 b)
{
    return (q8){v8_select(mask, a.axis, b.axis), f8_select(mask, a.w, b.w)};
}

/* Eight bones, as a pose keeps them: row i has bones i and i + 4. */
typedef struct bone_rows {
    f8 positions[4], rotations[4];
} bone_rows;

BVH_INLINE v8 vectors_of(const f8 rows[4], f8 *fourth)
{
    f8 turned[4] = {rows[0], rows[1], rows[2], rows[3]};
    f8_transpose(turned);
    *fourth = turned[3];
    return (v8){turned[0], turned[1], turned[2]};
}

/* Where each hitbox's bone is among the caller's, in bytes. A crowd shares a few figures, so this
 * is worked out only when the figure changes. */
typedef struct bone_map {
    const bvh_figure *figure;
    size_t offsets[RSV_MAX_HITBOXES];
} bone_map;

BVH_INLINE void map_bones(bone_map *map, const bvh_figure *figure, size_t stride)
{
    map->figure = figure;
    for (size_t number = 0; number < figure->block_count; number++)
        for (size_t slot = 0; slot < BVH_WIDTH; slot++)
            map->offsets[number * BVH_WIDTH + slot] = figure->blocks[number].bone[slot] * stride;
}

BVH_INLINE bone_rows gather_bones(const void *const sources[8])
{
    bone_rows rows;
    f8_load_rows(sources, offsetof(rsv_transform, position), rows.positions);
    f8_load_rows(sources, offsetof(rsv_transform, rotation), rows.rotations);
    return rows;
}

BVH_INLINE bone_rows load_bones(const bvh_hitbox_block *block, const char *bones,
                                const size_t offsets[8])
{
    const void *sources[8];
    if (bones && block->moving_bits == 0xff) {
        for (int slot = 0; slot < 8; slot++)
            sources[slot] = bones + offsets[slot];
        return gather_bones(sources);
    }
    for (int slot = 0; slot < 8; slot++)
        sources[slot] = bones && (block->moving_bits >> slot & 1)
                            ? bones + offsets[slot]
                            : (const char *)&block->rest[slot];
    return gather_bones(sources);
}

BVH_INLINE m8 is_in_range(v8 position)
{
    const f8 limit = f8_all(RSV_MAX_COORDINATE);
    return m8_and(
        m8_and(f8_at_most(f8_abs(position.x), limit), f8_at_most(f8_abs(position.y), limit)),
        f8_at_most(f8_abs(position.z), limit));
}

BVH_INLINE void load_lines(const float *lines, f8 rows[4])
{
    for (size_t i = 0; i < 4; i++)
        rows[i] = f8_load(lines + i * POSE_LINE);
}

/* For the rare pose with a rotation to normalise, a bone beyond the sketch's range, or a bad one.
 * Returns the first that is bad. */
static uint32_t KERNEL(mend_pose)(const bvh_figure *figure, float *pose)
{
    for (size_t number = 0; number < figure->block_count; number++) {
        float *lines = pose + pose_offset(figure, number * BVH_WIDTH);
        f8 rows[4];
        q8 rotation;
        load_lines(lines, rows);
        const v8 position = vectors_of(rows, &rotation.w);
        load_lines(lines + POSE_ROTATION, rows);
        rotation.axis = vectors_of(rows, &rotation.w);
        rotation = q8_select(is_unit(rotation), rotation, normalised(rotation));
        const uint32_t bad = m8_bits(m8_and(is_unit(rotation), is_in_range(position))) ^ 0xff;
        if (bad)
            return figure->blocks[number].bone[bits_lowest(bad)];
        f8 mended[4] = {rotation.axis.x, rotation.axis.y, rotation.axis.z, rotation.w};
        f8_transpose(mended);
        for (size_t i = 0; i < 4; i++)
            f8_store(lines + i * POSE_LINE + POSE_ROTATION, mended[i]);
        f8_store(pose + number * BVH_WIDTH, sketch_with_gaps(figure, position));
    }
    return UINT32_MAX;
}

/* Returns whether the pose needs no mending. A ring's oldest row has long left the caches, so each
 * store also fetches the same line of a `later` pose. */
BVH_INLINE bool store_pose(const bvh_posing *posing, const float *later, const size_t *offsets,
                           const float *matrix, reaches *all)
{
    const bvh_figure *figure = posing->figure;
    const char *bones = (const char *)posing->bones;
    const bvh_hitbox_block *block = figure->blocks, *end = block + figure->block_count;
    float *pose = posing->store, *sketch = pose, *lines = sketch + pose_offset(figure, 0);
    uint32_t sound = 0xff;
    prefetch(later);
    do {
        const bone_rows rows = load_bones(block, bones, offsets);
        for (size_t i = 0; i < 4; i++) {
            prefetch(later + (lines - pose) + i * POSE_LINE);
            f8_store(lines + i * POSE_LINE, rows.positions[i]);
            f8_store(lines + i * POSE_LINE + POSE_ROTATION, rows.rotations[i]);
        }
        q8 rotation;
        const v8 position = vectors_of(rows.positions, &rotation.w);
        rotation.axis = vectors_of(rows.rotations, &rotation.w);
        sound &= m8_bits(m8_and(is_unit(rotation), sketch_covers(figure, position)));
        f8_store(sketch, sketch_of(figure, position));
        reach_further(all, position, block, matrix);
        sketch += BVH_WIDTH;
        offsets += BVH_WIDTH;
        lines += (size_t)4 * POSE_LINE;
    } while (++block < end);
    return sound == 0xff;
}

BVH_INLINE void read_pose(const bvh_posing *posing, const float *matrix, reaches *all)
{
    const bvh_figure *figure = posing->figure;
    for (size_t number = 0; number < figure->block_count; number++) {
        f8 rows[4], unused;
        load_lines(posing->pose + pose_offset(figure, number * BVH_WIDTH), rows);
        reach_further(all, vectors_of(rows, &unused), &figure->blocks[number], matrix);
    }
}

BVH_INLINE void pose_figure(bvh_posing *posing, const float *later, const size_t *offsets,
                            const float *matrix)
{
    reaches all = reach_nowhere();
    bool sound = true;
    if (posing->store)
        sound = store_pose(posing, later, offsets, matrix, &all);
    else
        read_pose(posing, matrix, &all);
    posing->bounds = bounds_of(&all, &posing->root);
    posing->bad_bone = sound ? UINT32_MAX : KERNEL(mend_pose)(posing->figure, posing->store);
}

static void KERNEL(pose_figures)(bvh_posing *posings, uint32_t count, size_t stride)
{
    alignas(32) float matrices[BVH_POSINGS / 8][3][3][BVH_WIDTH];
    for (uint32_t first = 0; first < count; first += 8) {
        const void *picked[8];
        for (uint32_t i = 0; i < 8; i++)
            picked[i] = &posings[first + i < count ? first + i : count - 1];
        store_matrices(q8_gather(picked, offsetof(bvh_posing, root.rotation)), matrices[first / 8]);
    }
    enum { POSES_AHEAD = 3 };
    bone_map map;
    map.figure = NULL;
    for (uint32_t i = 0; i < count; i++) {
        if (posings[i].figure != map.figure)
            map_bones(&map, posings[i].figure, stride);
        pose_figure(&posings[i], posings[i + POSES_AHEAD < count ? i + POSES_AHEAD : i].pose,
                    map.offsets, (const float *)matrices[i / 8] + i % 8);
    }
}

#endif
