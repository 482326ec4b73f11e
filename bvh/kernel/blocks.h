/* The blocks of a heightfield. Each is a node of its own that is never stored: its children are
 * eight leaves of 2 x 2 cells, whose boxes come from its samples. Those that are met are written
 * out, for the kernels of any other triangles. */
#ifndef RSV_BVH_KERNEL_BLOCKS_H
#define RSV_BVH_KERNEL_BLOCKS_H

#include "bvh/kernel/boxes.h"
#include "bvh/kernel/kernels.h"

enum { BLOCKS_AHEAD = 6, OPEN_ROW = 16 };

/* Leaf i starts at its column i - i % 2 and its row 2 * (i % 2). */
typedef struct open_block {
    const bvh_heightfield *field;
    bvh_block first;
    float samples[(BLOCK_ROWS + 1) * OPEN_ROW];
} open_block;

BVH_INLINE const void *block_samples(const bvh_heightfield *field, bvh_link link)
{
    const bvh_block block = block_at(link);
    const size_t index = strip_row(field, block.column / BLOCK_COLUMNS, block.row) * STRIP_SAMPLES;
    return (const void *)((uintptr_t)field->samples +
                          index * (field->has_floats ? sizeof(float) : sizeof(uint16_t)));
}

BVH_INLINE f8 load_samples(const void *samples, size_t index, bool has_floats)
{
    return has_floats ? f8_of_bits(i8_load((const uint32_t *)samples + index))
                      : f8_of(i8_load_halves((const uint16_t *)samples + index));
}

/* The samples that lie these many columns or rows from one. */
BVH_INLINE f8 place_samples(int32_t first, const uint32_t steps[8], float spacing)
{
    return f8_mul(f8_of(i8_add(i8_all((uint32_t)first), i8_load(steps))), f8_all(spacing));
}

/* Keeps a row of an open block's samples. Returns those at its cells' left corners, and gives
 * `right` the others. */
BVH_INLINE f8 open_row(open_block *block, const void *samples, size_t row, f8 *right)
{
    const bool has_floats = block->field->has_floats;
    const f8 left = load_samples(samples, row * STRIP_SAMPLES, has_floats);
    *right = load_samples(samples, row * STRIP_SAMPLES + 1, has_floats);
    i8_store((uint32_t *)block->samples + row * OPEN_ROW, f8_bits(left));
    i8_store((uint32_t *)block->samples + row * OPEN_ROW + 1, f8_bits(*right));
    return left;
}

/* Returns the boxes of its leaves. */
BVH_INLINE boxes open_block_at(const bvh_heightfield *field, bvh_link link, open_block *block)
{
    static const uint32_t middle_columns[8] = {1, 1, 3, 3, 5, 5, 7, 7},
                          middle_rows[8] = {1, 3, 1, 3, 1, 3, 1, 3};
    const void *samples = block_samples(field, link);
    block->field = field;
    block->first = block_at(link);
    f8 low[BLOCK_ROWS + 1], high[BLOCK_ROWS + 1];
    for (size_t row = 0; row <= BLOCK_ROWS; row++) {
        f8 right;
        const f8 left = open_row(block, samples, row, &right);
        low[row] = f8_min(left, right);
        high[row] = f8_max(left, right);
    }
    f8 by_column[4] = {f8_negate(f8_min(f8_min(low[0], low[1]), low[2])),
                       f8_negate(f8_min(f8_min(low[2], low[3]), low[4])),
                       f8_max(f8_max(high[0], high[1]), high[2]),
                       f8_max(f8_max(high[2], high[3]), high[4])};
    f8_transpose(by_column);
    const f8 left = f8_max(by_column[0], by_column[1]), right = f8_max(by_column[2], by_column[3]);
    const f8 below = f8_first_pairs(left, right), above = f8_last_pairs(left, right);
    const f8 half_scale = f8_all(field->height_scale / 2), offset = f8_all(field->height_offset);
    const v8 center = {
        place_samples(field->first_column + (int32_t)block->first.column, middle_columns,
                      field->spacing_x),
        f8_rough_mul_add(f8_sub(above, below), half_scale, offset),
        place_samples(field->first_row + (int32_t)block->first.row, middle_rows, field->spacing_z)};
    const v8 half = {f8_all(field->spacing_x), f8_mul(f8_add(above, below), f8_abs(half_scale)),
                     f8_all(field->spacing_z)};
    const f8 padding = f8_mul(f8_add(f8_add(v8_largest(center), v8_largest(half)), f8_abs(offset)),
                              f8_all(BVH_PADDING));
    return (boxes){{center.x, center.y, center.z},
                   {f8_add(half.x, padding), f8_add(half.y, padding), f8_add(half.z, padding)},
                   NULL};
}

/* A leaf's corners, in columns and rows and among an open block's samples, and its triangles' names
 * within its first cell's row. */
typedef struct leaf_pattern {
    uint32_t columns[BVH_LEAF_CORNERS], rows[BVH_LEAF_CORNERS], samples[BVH_LEAF_CORNERS];
    uint32_t names[BVH_LEAF_TRIANGLES];
} leaf_pattern;

/* clang-format off */
#define MAIN_CORNERS(of, c, r) of(c, (r) + 1), of((c) + 1, (r) + 1), of(c, r), of((c) + 1, r)
#define ANTI_CORNERS(of, c, r) of(c, r), of(c, (r) + 1), of((c) + 1, r), of((c) + 1, (r) + 1)
#define MAIN_NAMES(c)          (2u << BVH_NAME_TURN_SHIFT) + 2 * (c), (1u << BVH_NAME_TURN_SHIFT) + 2 * (c) + 1
#define ANTI_NAMES(c)          2 * (c), (1u << BVH_NAME_TURN_SHIFT) + 2 * (c) + 1
#define COLUMN_OF(c, r)        (c)
#define ROW_OF(c, r)           (r)
#define SAMPLE_OF(c, r)        ((r) * OPEN_ROW + (c))
#define CORNERS(even, odd, of) {even##_CORNERS(of, 0, 0), odd##_CORNERS(of, 1, 0), odd##_CORNERS(of, 0, 1), even##_CORNERS(of, 1, 1)}
#define PATTERN(even, odd)     {CORNERS(even, odd, COLUMN_OF), CORNERS(even, odd, ROW_OF), CORNERS(even, odd, SAMPLE_OF), {even##_NAMES(0), odd##_NAMES(1), odd##_NAMES(0), even##_NAMES(1)}}
/* By whether a leaf's first cell has the anti-diagonal, and its second. */
static const leaf_pattern LEAF_PATTERNS[2][2] = {{PATTERN(MAIN, MAIN), PATTERN(MAIN, ANTI)}, {PATTERN(ANTI, MAIN), PATTERN(ANTI, ANTI)}};
/* clang-format on */

/* Writes the 2 x 2 cells that begin so far across and down a block. */
BVH_INLINE void write_cells(const open_block *block, uint32_t across, uint32_t down, bvh_leaf *leaf)
{
    static const uint32_t second_row[8] = {0,          0,          0,          0,
                                           UINT32_MAX, UINT32_MAX, UINT32_MAX, UINT32_MAX};
    const bvh_heightfield *field = block->field;
    const leaf_pattern *pattern = &LEAF_PATTERNS[has_anti_diagonal(field, across, down)]
                                                [has_anti_diagonal(field, across + 1, down)];
    const uint32_t column = block->first.column + across, row = block->first.row + down;
    const float *samples = block->samples + (size_t)down * OPEN_ROW + across;
    for (size_t first = 0; first < BVH_LEAF_CORNERS; first += 8) {
        f8_store(leaf->corners[0] + first,
                 place_samples(field->first_column + (int32_t)column, pattern->columns + first,
                               field->spacing_x));
        f8_store(leaf->corners[1] + first, f8_add(f8_mul(f8_pick(samples, pattern->samples + first),
                                                         f8_all(field->height_scale)),
                                                  f8_all(field->height_offset)));
        f8_store(leaf->corners[2] + first, place_samples(field->first_row + (int32_t)row,
                                                         pattern->rows + first, field->spacing_z));
    }
    const uint32_t in_a_row = 2 * (field->columns - 1);
    i8_store(leaf->names,
             i8_add(i8_add(i8_load(pattern->names), i8_all(row * in_a_row + 2 * column)),
                    i8_and(i8_load(second_row), i8_all(in_a_row))));
    for (uint32_t gaps = block_gaps(field, block->first) >> (BLOCK_COLUMNS * down + across) & 0x303;
         gaps; gaps &= gaps - 1) {
        const size_t cell = bits_lowest(gaps) % 2 + bits_lowest(gaps) / BLOCK_COLUMNS * 2;
        for (size_t axis = 0; axis < 3; axis++)
            quad_store(leaf->corners[axis] + 4 * cell, quad_all(NAN));
        leaf->names[2 * cell] = leaf->names[2 * cell + 1] = UINT32_MAX;
    }
}

BVH_INLINE void write_block_leaf(const open_block *block, uint32_t number, bvh_leaf *leaf)
{
    write_cells(block, number - number % 2, number % 2 * 2, leaf);
}

/* The bits of the eight columns or rows from `first` that a ray meets. It is one axis of
 * cross_slabs. */
BVH_INLINE uint32_t cells_met(const bvh_rays *rays, size_t ray, int axis, int32_t first,
                              float spacing)
{
    const f8 half_cell = f8_all(spacing / 2), inverse = f8_all(rays->inverse[axis][ray]);
    const f8 center = f8_rough_mul_add(f8_of(i8_add(i8_all((uint32_t)first), i8_lanes())),
                                       f8_all(spacing), half_cell);
    const f8 padded =
        f8_rough_mul_add(f8_add(f8_abs(center), half_cell), f8_all(BVH_PADDING), half_cell);
    const f8 middle = f8_rough_mul_add(center, inverse, f8_all(rays->offset[axis][ray]));
    const f8 half = f8_rough_mul_add(padded, f8_abs(inverse), f8_all(rays->padding[axis][ray]));
    return m8_bits(f8_at_most(f8_max(f8_sub(middle, half), f8_all(0)),
                              f8_min(f8_add(middle, half), f8_all(rays->limit[ray]))));
}

/* A player's move in one tick covers few cells, but as a rule those lie in several leaves. If all
 * that a shape covers of a block fit into one leaf of their own, this writes that. */
BVH_INLINE bool write_covered_cells(const bvh_rays *rays, size_t ray, bvh_link link, bvh_leaf *leaf)
{
    const bvh_heightfield *field = &rays->geometry[ray]->field;
    open_block block;
    block.field = field;
    block.first = block_at(link);
    const uint32_t columns = cells_met(
        rays, ray, 0, field->first_column + (int32_t)block.first.column, field->spacing_x);
    const uint32_t rows =
        cells_met(rays, ray, 2, field->first_row + (int32_t)block.first.row, field->spacing_z) &
        bits_for(BLOCK_ROWS);
    const uint32_t across = bits_lowest(columns | 1u << (BLOCK_COLUMNS - 2));
    const uint32_t down = bits_lowest(rows | 1u << (BLOCK_ROWS - 2));
    if ((columns >> across | rows >> down) > 3)
        return false;
    const void *samples = block_samples(field, link);
    f8 right;
    for (size_t row = 0; row < 3; row++)
        open_row(&block, samples, down + row, &right);
    write_cells(&block, across, down, leaf);
    return true;
}

BVH_INLINE bvh_link made_link(size_t number)
{
    return link_at(number * sizeof(bvh_leaf)) | BVH_LINK_LEAF;
}

static bvh_round KERNEL(open_blocks)(const bvh_rays *rays, const bvh_heightfield *shared,
                                     bool has_shapes, bvh_round blocks, size_t *next,
                                     bvh_workspace *work)
{
    size_t i = *next, count = 0, fetched = i;
    for (; i < blocks.count && count + BVH_WIDTH <= BVH_MADE_LEAVES; i++) {
        for (; fetched < blocks.count && fetched <= i + BLOCKS_AHEAD; fetched++) {
            const char *coming = block_samples(
                shared ? shared : &rays->geometry[key_ray(blocks.keys[fetched])]->field,
                blocks.links[fetched]);
            prefetch(coming);
            prefetch(coming + sizeof(uint16_t[BLOCK_ROWS + 1][STRIP_SAMPLES]) / 2);
            prefetch(coming + sizeof(uint16_t[BLOCK_ROWS + 1][STRIP_SAMPLES]) - 1);
        }
        const size_t ray = key_ray(blocks.keys[i]);
        if (has_shapes &&
            write_covered_cells(rays, ray, blocks.links[i], &work->made_leaves[count])) {
            work->made_keys[count] = blocks.keys[i];
            work->made_links[count] = made_link(count);
            count++;
            continue;
        }
        open_block block;
        const boxes eight =
            open_block_at(shared ? shared : &rays->geometry[ray]->field, blocks.links[i], &block);
        i8 distance;
        uint32_t bits = cross_boxes(rays, ray, eight, false, &distance);
        i8_compress(work->made_keys + count, i8_join(distance, i8_all_from(blocks.keys + i)), bits);
        for (; bits; bits &= bits - 1, count++) {
            write_block_leaf(&block, bits_lowest(bits), &work->made_leaves[count]);
            work->made_links[count] = made_link(count);
        }
    }
    *next = i;
    return (bvh_round){work->made_links, work->made_keys, count};
}

#endif
