/* A heightfield. It has a mesh's tree, but a leaf of that is a block of 8 x 4 cells, whose
 * triangles are made only when a ray comes by. */
#ifndef RSV_BVH_HEIGHTFIELD_H
#define RSV_BVH_HEIGHTFIELD_H

#include <raysalvo/mesh.h>

#include "bvh/mesh_tree.h"

enum {
    BLOCK_COLUMNS = 8,
    BLOCK_ROWS = 4,
    BLOCK_COLUMN_BITS = 12,
    STRIP_SAMPLES = BLOCK_COLUMNS + 1 /* in each of a strip's rows */
};

/* Samples and holes are kept in strips that are one block wide, so that a block's lie together.
 * Past the last row and column, samples repeat those. */
typedef struct bvh_heightfield {
    uint32_t columns, rows;
    int32_t first_column, first_row;
    float spacing_x, spacing_z, height_scale, height_offset;
    rsv_diagonal diagonal;
    bool has_floats;
    const void *samples;  /* floats, or else uint16_ts */
    const uint8_t *holes; /* a bit for each cell of a strip's row; or NULL */
} bvh_heightfield;

BVH_INLINE uint32_t heightfield_strips(const bvh_heightfield *field)
{
    return (field->columns - 1 + BLOCK_COLUMNS - 1) / BLOCK_COLUMNS;
}

BVH_INLINE uint32_t strip_blocks(const bvh_heightfield *field)
{
    return (field->rows - 1 + BLOCK_ROWS - 1) / BLOCK_ROWS;
}

/* Counted through all strips. */
BVH_INLINE size_t strip_row(const bvh_heightfield *field, size_t strip, size_t row)
{
    return strip * (strip_blocks(field) * BLOCK_ROWS + 1) + row;
}

BVH_INLINE size_t heightfield_rows_stored(const bvh_heightfield *field)
{
    return strip_row(field, heightfield_strips(field), 0);
}

/* The first cell of a block. */
typedef struct bvh_block {
    uint32_t column, row;
} bvh_block;

BVH_INLINE bvh_link block_link(uint32_t strip, uint32_t block)
{
    return (block << BLOCK_COLUMN_BITS | strip) << 1 | BVH_LINK_LEAF;
}

BVH_INLINE bvh_block block_at(bvh_link link)
{
    return (bvh_block){(link >> 1) % (1u << BLOCK_COLUMN_BITS) * BLOCK_COLUMNS,
                       (link >> (BLOCK_COLUMN_BITS + 1)) * BLOCK_ROWS};
}

/* A bit for each cell of a block, row by row, that is a hole or lies outside the field. */
BVH_INLINE uint32_t block_gaps(const bvh_heightfield *field, bvh_block block)
{
    const uint32_t rows = field->rows - 1 - block.row;
    uint32_t gaps = (bits_for(field->columns - 1 - block.column) ^ 0xff) * 0x01010101;
    gaps |= rows < BLOCK_ROWS ? UINT32_MAX << 8 * rows : 0;
    const size_t first = strip_row(field, block.column / BLOCK_COLUMNS, block.row);
    for (size_t i = 0; field->holes && i < BLOCK_ROWS; i++)
        gaps |= (uint32_t)field->holes[first + i] << 8 * i;
    return gaps;
}

BVH_INLINE bool has_anti_diagonal(const bvh_heightfield *field, uint32_t column, uint32_t row)
{
    const uint32_t sum = (uint32_t)field->first_column + column + (uint32_t)field->first_row + row;
    return (field->diagonal ^ (field->diagonal >> 1 & sum)) & 1;
}

BVH_INLINE rsv_vec3 heightfield_point(const bvh_heightfield *field, uint32_t column, uint32_t row,
                                      float sample)
{
    return (rsv_vec3){(float)(field->first_column + (int32_t)column) * field->spacing_x,
                      sample * field->height_scale + field->height_offset,
                      (float)(field->first_row + (int32_t)row) * field->spacing_z};
}

BVH_INLINE float heightfield_sample(const bvh_heightfield *field, size_t index)
{
    return field->has_floats ? ((const float *)field->samples)[index]
                             : (float)((const uint16_t *)field->samples)[index];
}

/* A heightfield's triangle is named by its primitive alone. */
BVH_INLINE bvh_triangle_place heightfield_place(uint32_t primitive)
{
    return (bvh_triangle_place){0, primitive};
}

static inline bvh_triangle heightfield_triangle(const bvh_heightfield *field, uint32_t primitive)
{
    /* Each corner's column, and twice its row, within the cell. */
    static const uint8_t corners[2][2][3] = {{{0, 2, 3}, {0, 3, 1}}, {{0, 2, 1}, {1, 2, 3}}};
    const uint32_t column = primitive / 2 % (field->columns - 1),
                   row = primitive / 2 / (field->columns - 1);
    const size_t first =
        strip_row(field, column / BLOCK_COLUMNS, row) * STRIP_SAMPLES + column % BLOCK_COLUMNS;
    bvh_triangle triangle;
    for (size_t i = 0; i < 3; i++) {
        const uint32_t corner = corners[has_anti_diagonal(field, column, row)][primitive % 2][i];
        const size_t index = first + corner % 2 + (size_t)(corner / 2) * STRIP_SAMPLES;
        triangle.corners[i] = heightfield_point(field, column + corner % 2, row + corner / 2,
                                                heightfield_sample(field, index));
    }
    return triangle;
}

#endif
