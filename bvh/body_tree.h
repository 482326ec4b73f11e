/* The eight-wide tree of bodies. */
#ifndef RSV_BVH_BODY_TREE_H
#define RSV_BVH_BODY_TREE_H

#include "bvh/link.h"

/* What all bodies under a node share, so that a filter can pass over the lot. Zero is nothing. */
typedef struct bvh_tags {
    uint64_t layers;
    uint32_t team, roles;
} bvh_tags;

/* Bodies are small and far apart, so their centres need all of a float. Their sizes do not. */
typedef struct bvh_body_node {
    alignas(64) float centers[3][BVH_WIDTH];
    uint32_t half_xy[BVH_WIDTH]; /* half of each box's size as bfloat16s, x above y */
    bvh_link links[BVH_WIDTH];
    uint16_t half_z[BVH_WIDTH];
    bvh_tags tags;
} bvh_body_node;

static_assert(sizeof(bvh_body_node) == 192, "a node is three cache lines");

/* The box of an unused slot. Unlike box_empty's, its centre is a number. */
#define BVH_VOID_EXTENT 1e30f

BVH_INLINE bvh_box box_void(void)
{
    return box_of(quad_all(BVH_VOID_EXTENT), quad_all(-BVH_VOID_EXTENT));
}

BVH_INLINE void body_node_set(bvh_body_node *node, uint32_t slot, const bvh_box *box, bvh_link link)
{
    uint32_t half[3];
    for (int axis = 0; axis < 3; axis++) {
        node->centers[axis][slot] = (box->lower[axis] + box->upper[axis]) * 0.5f;
        half[axis] = bfloat_beyond((box->upper[axis] - box->lower[axis]) * 0.5f);
    }
    node->half_xy[slot] = half[0] << 16 | half[1];
    node->half_z[slot] = (uint16_t)half[2];
    node->links[slot] = link;
}

/* An unused slot's is inside out. */
BVH_INLINE bvh_box body_node_box(const bvh_body_node *node, uint32_t slot)
{
    const quad center =
        quad_of(node->centers[0][slot], node->centers[1][slot], node->centers[2][slot]);
    const quad half = quad_of(bfloat_value(node->half_xy[slot] >> 16),
                              bfloat_value(node->half_xy[slot]), bfloat_value(node->half_z[slot]));
    return box_of(quad_sub(center, half), quad_add(center, half));
}

/* Where a body is in the world, and how far from its root any part is that turns with the root. */
typedef struct bvh_bounds {
    bvh_box box; /* the arm is in the spare lane of its upper corner */
} bvh_bounds;

BVH_INLINE bvh_bounds bounds_of(quad lower, quad upper, quad arm)
{
    return (bvh_bounds){box_of(lower, quad_with_last(upper, arm))};
}

/* How much a tree pads the bounds of a body whose root turns by `turn`. Rounding in the body's own
 * frame goes by its size there, which the box need not show. */
BVH_INLINE float bounds_padding(const bvh_bounds *bounds, float turn)
{
    return box_extent(&bounds->box) * BVH_PADDING + bounds->box.upper[3] * (turn + BVH_PADDING);
}

BVH_INLINE bvh_box bounds_box(const bvh_bounds *bounds)
{
    return box_grown(&bounds->box, bounds_padding(bounds, 0));
}

/* Without a turn of the root, each point of a body moves in a straight line between two ticks. A
 * turn by an angle a takes a point that is r from the root at most r * a / 2 off that line, and
 * a / 2 is at most this many times the distance between the two quaternions. */
#define BVH_TURN_FACTOR 1.12f

#endif
