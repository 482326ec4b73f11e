#include "bvh/build/heightfield.h"

#include "bvh/build/quantise.h"

/* How many strips and blocks a node at some height covers. Its children are 2 x 4 and 4 x 2 in
 * turn, which keeps them nearly square. Height zero is a block. */
static uint32_t strips_at(uint32_t height)
{
    return 1u << 3 * height / 2;
}

static uint32_t blocks_at(uint32_t height)
{
    return 1u << (3 * height + 1) / 2;
}

static size_t nodes_at(const bvh_heightfield *field, uint32_t height)
{
    return (size_t)((heightfield_strips(field) - 1) / strips_at(height) + 1) *
           ((strip_blocks(field) - 1) / blocks_at(height) + 1);
}

uint32_t rsv_bvh_heightfield_depth(const bvh_heightfield *field)
{
    uint32_t height = 1;
    while (nodes_at(field, height) > 1)
        height++;
    return height;
}

size_t rsv_bvh_heightfield_nodes(const bvh_heightfield *field)
{
    size_t count = 0;
    for (uint32_t height = rsv_bvh_heightfield_depth(field); height > 0; height--)
        count += nodes_at(field, height);
    return count;
}

/* Covers `columns` x `rows` cells of one strip. */
static void cover_cells(bvh_box *box, const bvh_heightfield *field, bvh_block first,
                        uint32_t columns, uint32_t rows)
{
    size_t index = strip_row(field, first.column / BLOCK_COLUMNS, first.row) * STRIP_SAMPLES +
                   first.column % BLOCK_COLUMNS;
    float lowest = INFINITY, highest = -INFINITY;
    for (uint32_t row = 0; row <= rows; row++, index += STRIP_SAMPLES) {
        for (uint32_t column = 0; column <= columns; column++) {
            const float sample = heightfield_sample(field, index + column);
            lowest = least(lowest, sample);
            highest = greatest(highest, sample);
        }
    }
    const rsv_vec3 a = heightfield_point(field, first.column, first.row, lowest);
    const rsv_vec3 b = heightfield_point(field, first.column + columns, first.row + rows, highest);
    const quad one = quad_of(a.x, a.y, a.z), other = quad_of(b.x, b.y, b.z);
    box_cover(box, quad_min(one, other), quad_max(one, other));
}

static bvh_box block_box(const bvh_heightfield *field, bvh_block block)
{
    const uint32_t gaps = block_gaps(field, block);
    bvh_box box = box_empty();
    if (gaps == 0)
        cover_cells(&box, field, block, BLOCK_COLUMNS, BLOCK_ROWS);
    for (uint32_t cells = gaps ? ~gaps : 0; cells; cells &= cells - 1) {
        const uint32_t cell = bits_lowest(cells);
        cover_cells(
            &box, field,
            (bvh_block){block.column + cell % BLOCK_COLUMNS, block.row + cell / BLOCK_COLUMNS}, 1,
            1);
    }
    return box;
}

typedef struct builder {
    const bvh_heightfield *field;
    bvh_mesh_node *nodes;
    size_t used;
} builder;

/* Writes the node whose first block is this one of this strip, and returns its box. A child that is
 * all holes gets no slot. */
static bvh_box build_node(builder *b, size_t index, uint32_t height, uint32_t strip, uint32_t block)
{
    const uint32_t wide = strips_at(height - 1), high = blocks_at(height - 1),
                   across = strips_at(height) / wide;
    uint32_t strips[BVH_WIDTH], blocks[BVH_WIDTH], count = 0, kept = 0;
    for (uint32_t i = 0; i < BVH_WIDTH; i++) {
        strips[count] = strip + i % across * wide;
        blocks[count] = block + i / across * high;
        count +=
            strips[count] < heightfield_strips(b->field) && blocks[count] < strip_blocks(b->field);
    }
    const size_t first = b->used;
    b->used += height > 1 ? count : 0;
    bvh_box boxes[BVH_WIDTH] = {{{0}, {0}}}, whole = box_empty();
    bvh_link links[BVH_WIDTH];
    for (uint32_t i = 0; i < count; i++) {
        links[kept] = height > 1 ? link_at((first + i) * sizeof(bvh_mesh_node))
                                 : block_link(strips[i], blocks[i]);
        const bvh_box box = height > 1 ? build_node(b, first + i, height - 1, strips[i], blocks[i])
                                       : block_box(b->field, block_at(links[kept]));
        if (box.lower[0] > box.upper[0])
            continue;
        box_merge(&whole, &box);
        boxes[kept++] = box_padded(&box);
    }
    bvh_mesh_node *node = &b->nodes[index];
    rsv_bvh_quantise_node(node, boxes, kept);
    node->first_link = kept > 0 ? links[0] : 0;
    for (uint32_t i = 0; i < kept; i++)
        node->link_offsets[i] = (uint16_t)(links[i] - links[0]);
    return whole;
}

bvh_box rsv_bvh_heightfield_build(const bvh_heightfield *field, bvh_mesh_node *nodes)
{
    return build_node(&(builder){field, nodes, 1}, 0, rsv_bvh_heightfield_depth(field), 0, 0);
}
