/* What the two kinds of tree, of triangles and of bodies, have in common. */
#ifndef RSV_BVH_LINK_H
#define RSV_BVH_LINK_H

#include <assert.h>
#include <stdalign.h>

#include "bvh/box.h"
#include "bvh/simd/bits.h"

enum {
    BVH_WIDTH = 8,
    /* Builders split by geometry down to the first depth and then in half by count, which reaches
     * any allowed number of items by the second. A traversal's lists keep room for that. */
    BVH_FREE_DEPTH = 40,
    BVH_MAX_DEPTH = 64
};

/* A tree's boxes are padded by this share of their largest coordinate, and a ray by the same share
 * of its origin's. A shape test reports a point within a few roundings of its shape, even after the
 * ray was turned into a body's frame, so no box that is culled can hold the answer. */
#define BVH_PADDING       0x1p-18f
#define BVH_LEAST_PADDING 0x1p-100f

BVH_INLINE bvh_box box_padded(const bvh_box *box)
{
    return box_grown(box, box_extent(box) * BVH_PADDING);
}

/* A node's child. Another node, or a leaf of triangles, is named by how far it lies from its tree's
 * base, in units of 8 bytes, which an address can be scaled by for free. A leaf's link is odd, and
 * in a tree of bodies it is whatever its owner likes. */
typedef uint32_t bvh_link;
enum { BVH_LINK_LEAF = 1, BVH_LINK_UNIT = 8 };

#define BVH_MAX_TREE_BYTES ((uint64_t)UINT32_MAX * BVH_LINK_UNIT)

BVH_INLINE bvh_link link_at(size_t byte_offset)
{
    return (bvh_link)(byte_offset / BVH_LINK_UNIT);
}

/* In whole numbers, since a prefetch may follow a link that is left over from another tree. */
BVH_INLINE const void *link_follow(const void *base, bvh_link link)
{
    return (const void *)((uintptr_t)base + (size_t)link * BVH_LINK_UNIT);
}

#endif
