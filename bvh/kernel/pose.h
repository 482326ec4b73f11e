/* Storing a character's pose, and bounding it. */
#ifndef RSV_BVH_KERNEL_POSE_H
#define RSV_BVH_KERNEL_POSE_H

#include "bvh/kernel/sketch.h"
#include "bvh/kernels.h"

BVH_INLINE m8 is_unit(q8 rotation)
{
    const v8 a =
        rotation.axis; /* summed as quad_dot does, so that roots and bones are judged alike */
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

/* Eight roots' rotations as matrices: matrices[row][column][root]. */
BVH_INLINE void store_matrices(q8 q, float matrices[3][3][BVH_WIDTH])
{
    const v8 twice = v8_scale(q.axis, f8_div(f8_all(2), q8_dot(q, q))), skew = v8_scale(twice, q.w);
    const f8 xx = f8_mul(twice.x, q.axis.x), yy = f8_mul(twice.y, q.axis.y),
             zz = f8_mul(twice.z, q.axis.z);
    const f8 xy = f8_mul(twice.x, q.axis.y), yz = f8_mul(twice.y, q.axis.z),
             zx = f8_mul(twice.z, q.axis.x);
    const f8 one = f8_all(1);
    v8_store((float *)matrices[0],
             (v8){f8_sub(one, f8_add(yy, zz)), f8_sub(xy, skew.z), f8_add(zx, skew.y)});
    v8_store((float *)matrices[1],
             (v8){f8_add(xy, skew.z), f8_sub(one, f8_add(xx, zz)), f8_sub(yz, skew.x)});
    v8_store((float *)matrices[2],
             (v8){f8_sub(zx, skew.y), f8_add(yz, skew.x), f8_sub(one, f8_add(xx, yy))});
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

/* How far the bone spheres, which hold the hitboxes however their bones turn, reach from the root.
 */
typedef struct reaches {
    f8 below[3], above[3], arm_squared;
} reaches;

/* The root's matrix has its entries BVH_WIDTH floats apart. */
BVH_INLINE void reach_further(reaches *all, v8 bones, const bvh_hitbox_block *block,
                              const float *matrix)
{
    const f8 bound = f8_load(block->bound);
    all->arm_squared = f8_max(all->arm_squared, v8_rough_dot(bones, bones));
    for (size_t axis = 0; axis < 3; axis++) {
        const float *row = matrix + axis * 3 * BVH_WIDTH;
        f8 turned = v8_rough_dot(
            (v8){f8_all(row[0]), f8_all(row[BVH_WIDTH]), f8_all(row[2 * BVH_WIDTH])}, bones);
        all->below[axis] = f8_max(all->below[axis], f8_sub(bound, turned));
        all->above[axis] = f8_max(all->above[axis], f8_add(bound, turned));
    }
}

/* Returns whether the pose needs no mending. */
BVH_INLINE bool store_pose(const bvh_posing *posing, const size_t *offsets, const float *matrix,
                           reaches *all)
{
    const bvh_figure *figure = posing->figure;
    const char *bones = (const char *)posing->bones;
    const bvh_hitbox_block *block = figure->blocks, *end = block + figure->block_count;
    float *sketch = posing->store, *lines = sketch + pose_offset(figure, 0);
    uint32_t sound = 0xff;
    do {
        const bone_rows rows = load_bones(block, bones, offsets);
        for (size_t i = 0; i < 4; i++) {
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

BVH_INLINE void pose_figure(bvh_posing *posing, const size_t *offsets, const float *matrix)
{
    const f8 nothing = f8_all(-INFINITY);
    reaches all = {{nothing, nothing, nothing}, {nothing, nothing, nothing}, nothing};
    bool sound = true;
    if (posing->store)
        sound = store_pose(posing, offsets, matrix, &all);
    else
        read_pose(posing, matrix, &all);
    float up[4];
    quad_store(up, f8_greatest(all.above[0], all.above[1], all.above[2], all.arm_squared));
    const quad root = quad_load(&posing->root),
               down = f8_greatest(all.below[0], all.below[1], all.below[2], all.below[2]);
    posing->bounds =
        (bvh_bounds){box_of(quad_sub(root, down), quad_add(root, quad_load(up))), sqrtf(up[3])};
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
    bone_map map;
    map.figure = NULL;
    for (uint32_t i = 0; i < count; i++) {
        if (posings[i].figure != map.figure)
            map_bones(&map, posings[i].figure, stride);
        pose_figure(&posings[i], map.offsets, (const float *)matrices[i / 8] + i % 8);
    }
}

#endif
