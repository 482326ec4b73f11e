/* The eight-wide tree, over a mesh's triangles or over bodies. */
#ifndef RSV_BVH_TREE_H
#define RSV_BVH_TREE_H

#include <assert.h>
#include <stdalign.h>

#include <raysalvo/base.h>

#include "bvh/box.h"

enum {
    BVH_WIDTH = 8,
    /* Builders split by geometry down to the first depth and then in half by count, which reaches
     * any allowed number of items by the second. A walk's stack is sized from that. */
    BVH_FREE_DEPTH = 40,
    BVH_MAX_DEPTH = 64
};

/* A tree's boxes are grown by this share of their largest coordinate, and a probe by the same share
 * of its origin's. A shape test reports a point within a few roundings of its shape, even after the
 * ray was turned into a body's frame, so no box that is culled can hold the answer. */
#define BVH_SLACK       0x1p-18f
#define BVH_LEAST_SLACK 0x1p-100f

/* A link is a number and, in its low two bits, what that number is: where a node or a leaf lies,
 * in steps of 32 bytes from the root, or, in a tree of bodies, the caller's own number. Zero links
 * nothing.
 */
typedef uint32_t bvh_link;
enum { BVH_LINK_NODE = 1, BVH_LINK_LEAF = 2, BVH_LINK_STEP = 32 };

/* An unused slot has an empty box and no link. */
typedef struct bvh_node {
    alignas(32) float bounds[3][2][BVH_WIDTH]; /* axis, lower or upper, slot */
    bvh_link links[BVH_WIDTH];
} bvh_node;

/* An unused slot has NaN for corners. */
typedef struct bvh_leaf {
    alignas(32) float corners[3][3][BVH_WIDTH]; /* axis, corner, slot */
    uint32_t primitives[BVH_WIDTH];
} bvh_leaf;

static_assert(sizeof(bvh_node) == 224, "a node lies within four cache lines");
static_assert(sizeof(bvh_leaf) == 320, "a leaf is five cache lines");

/* One triangle of a leaf, as the address of its first coordinate. */
typedef struct bvh_triangle {
    const float *first;
} bvh_triangle;

BVH_INLINE bvh_triangle leaf_triangle(const bvh_leaf *leaf, uint32_t slot)
{
    return (bvh_triangle){(const float *)leaf + slot};
}

BVH_INLINE rsv_vec3 triangle_corner(bvh_triangle triangle, size_t corner)
{
    const float *x = triangle.first + corner * BVH_WIDTH;
    const size_t axis = (size_t)3 * BVH_WIDTH;
    return (rsv_vec3){x[0], x[axis], x[2 * axis]};
}

BVH_INLINE bvh_link link_to_node(size_t index)
{
    return (bvh_link)(index * (sizeof(bvh_node) / BVH_LINK_STEP)) << 2 | BVH_LINK_NODE;
}

BVH_INLINE bvh_link link_to_leaf(size_t number)
{
    return (bvh_link)number << 2 | BVH_LINK_LEAF;
}

BVH_INLINE uint32_t link_number(bvh_link link)
{
    return link >> 2;
}

BVH_INLINE size_t link_node_index(bvh_link link)
{
    return link_number(link) / (sizeof(bvh_node) / BVH_LINK_STEP);
}

BVH_INLINE const void *link_follow(const bvh_node *root, bvh_link link)
{
    return (const char *)root + (size_t)(link & ~3u) * (BVH_LINK_STEP / 4);
}

BVH_INLINE bvh_box box_with_slack(const bvh_box *box)
{
    return box_grown(box, box_extent(box) * BVH_SLACK);
}

/* Where a body is in the world, and how far from its root any part is that turns with the root. */
typedef struct bvh_bounds {
    bvh_box box;
    float arm;
} bvh_bounds;

/* A body's box for a tree, grown further by `turn` times its arm. Rounding in the body's own frame
 * goes by its size there, which the box need not show. */
BVH_INLINE bvh_box bounds_box(const bvh_bounds *bounds, float turn)
{
    return box_grown(&bounds->box,
                     box_extent(&bounds->box) * BVH_SLACK + bounds->arm * (turn + BVH_SLACK));
}

BVH_INLINE void node_set(bvh_node *node, uint32_t slot, const bvh_box *box, bvh_link link)
{
    for (int axis = 0; axis < 3; axis++) {
        node->bounds[axis][0][slot] = box->lower[axis];
        node->bounds[axis][1][slot] = box->upper[axis];
    }
    node->links[slot] = link;
}

BVH_INLINE bvh_box node_box(const bvh_node *node, uint32_t slot)
{
    return box_of(
        quad_of(node->bounds[0][0][slot], node->bounds[1][0][slot], node->bounds[2][0][slot]),
        quad_of(node->bounds[0][1][slot], node->bounds[1][1][slot], node->bounds[2][1][slot]));
}

BVH_INLINE void node_clear(bvh_node *node)
{
    const bvh_box empty = box_empty();
    for (uint32_t slot = 0; slot < BVH_WIDTH; slot++)
        node_set(node, slot, &empty, 0);
}

#endif
